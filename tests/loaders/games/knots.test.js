import { test } from "vitest";
import { expectNamed, expectSound } from "../../support/games/expect-read.js";
import { GODOT, UNITY } from "../../support/games/full-games.js";
import { GODOT_KNOTS as godot, UNITY_KNOTS as unity } from "../../support/games/knots.js";

const DEPTH = /levels of nesting, over the limit of 200\./;
const POINTS = /motions in one blend, over the limit of 256\./;
const deep = (open, close, depth) => open.repeat(depth) + close.repeat(depth);

test.each([
  ["a prefab inside itself", unity.prefabInItself, UNITY.prefab, /instance of itself/],
  ["prefabs that multiply", () => unity.prefabs(3, 100, "Assets/Rock.fbx"), "Assets/3.prefab", /instances, over/],
  ["prefabs too deep", () => unity.prefabs(200, 1), "Assets/200.prefab", DEPTH],
  ["parents too deep", () => unity.parents(300), UNITY.scene, DEPTH],
  ["a blend tree inside itself", unity.treeInItself, UNITY.controller, /is inside itself/],
  ["blend trees too deep", () => unity.trees(201, 1), UNITY.controller, DEPTH],
  ["a blend tree too wide", () => unity.trees(1, 257), UNITY.controller, POINTS],
  ["too many conditions", () => unity.conditions(201), UNITY.controller, DEPTH],
  ["an override of itself", unity.overrideOfItself, UNITY.controller, /overrides itself/],
  ["YAML too deep", () => unity.field(deep("[", "]", 300)), UNITY.prefab, DEPTH],
  ["a scene inside itself", godot.sceneInItself, GODOT.player, /instance of itself/],
  ["scenes too deep", () => godot.scenes(201, 1), GODOT.level, DEPTH],
  ["nodes too deep", () => godot.parents(50_000), GODOT.player, DEPTH],
  ["a blend space inside itself", godot.spaceInItself, GODOT.player, /is inside itself/],
  ["blend spaces too deep", () => godot.spaces(201, 1), GODOT.player, DEPTH],
  ["a blend space too wide", () => godot.spaces(1, 257), GODOT.player, POINTS],
  ["a chain of nodes too long", () => godot.timeScales(201), GODOT.player, DEPTH],
  ["grouped machines that multiply", () => godot.groups(30, 8), GODOT.player, /ways between its states, over/],
  [
    "quotes that never close",
    () => godot.script(`var a = "${'\\"\n'.repeat(100_000)}`),
    GODOT.script,
    /could not be parsed/,
  ],
])("%s is named with its cause", (_, build, file, cause) => expectNamed(build(), file, cause));

test.each([
  ["prefabs 60 deep with a stale override", () => unity.prefabs(60, 1)],
  ["blend trees at the deepest", () => unity.trees(199, 1)],
  ["YAML aliases that stand for billions", () => unity.aliases(12)],
  ["a component that is its own object", unity.componentOnItself],
  ["a long run of blank lines", () => unity.field(`1${"\n".repeat(100_000)}`)],
  ["blend spaces at the deepest", () => godot.spaces(199, 1)],
  ["typed arrays inside each other", () => godot.field(deep("Array(", ")", 20_000))],
  ["a long run of digits", () => godot.field(`${"1".repeat(200_000)}x`)],
])("%s is read", (_, build) => expectSound(build()));
