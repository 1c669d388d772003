// The limits that take a second or more to reach.

import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openGame } from "../../cli/files/game-folder.ts";
import { locate } from "../../cli/files/locate.ts";
import { readRecording } from "../../loaders/recording/read-recording.ts";
import { range } from "../../math/numbers.ts";
import { expectNamed, saidOf } from "../support/games/expect-read.js";
import { fullGodotGame, fullUnityGame, GODOT, UNITY } from "../support/games/full-games.js";
import { GODOT_KNOTS as godot, UNITY_KNOTS as unity } from "../support/games/knots.js";
import { tempFolder } from "../support/temp.js";

const NODES = /states, blends and clips, over the limit of 10,000\./;
const VALUES = /behind one script's field, over the limit of 50,000\./;

test.each([
  ["a crowd", () => unity.prefabs(2, 71), UNITY.scene, /5,001 characters, over the limit of 5,000\./],
  ["blend trees that multiply", () => unity.trees(40, 2), UNITY.controller, NODES],
  ["entries that multiply", () => unity.entries(20), UNITY.controller, /ways between its states, over/],
  ["an asset inside itself", () => unity.assetInItself(1000), "Assets/Stats.asset", VALUES],
  ["YAML past any stack", () => unity.field("[".repeat(20_000)), UNITY.prefab, /not valid YAML|nesting/],
  [
    "a huge object",
    () => unity.field(`[${"1,".repeat(3e6)}]`),
    UNITY.prefab,
    /in one object, over the limit of 5,000,000/,
  ],
  ["scenes that multiply", () => godot.scenes(6, 100), GODOT.level, /200,001 nodes, over the limit of 200,000\./],
  ["blend spaces that multiply", () => godot.spaces(40, 2), GODOT.player, NODES],
  ["a resource inside itself", () => godot.resourceInItself(1000), "stats.tres", VALUES],
])("%s is named with its cause", (_, build, file, cause) => expectNamed(build(), file, cause));

test.each([
  [UNITY.scene, fullUnityGame],
  ["Assets/Scripts/PlayerMove.cs", fullUnityGame],
  [GODOT.player, fullGodotGame],
])("%s over the size limit is not read", async (file, build) => {
  const folder = tempFolder(build());
  // Sparse, so that it takes no room.
  truncateSync(join(folder, file), 501 * 2 ** 20);
  const { game, sources } = await openGame(locate(folder), []);
  const text = expect.stringMatching(/is 501 MB, over the limit of 500 MB\./);
  expect([sources.has(file), saidOf(game)]).toEqual([
    false,
    expect.arrayContaining([{ kind: "unsupported", file, text }]),
  ]);
});

test.each([
  [1_000_001, (i) => `${i},leftToes,0,0,0,`, /1,000,001 frames, over the limit of 1,000,000\./],
  [10_001, (i) => `${i / 1e5},leftToes,0,0,0,`, /10,001 frames in one second, over/],
  [5001, (i) => `0,bone${i},0,0,0,`, /5,001 joints, over/],
  [10_001, (i) => `${i / 60},leftToes,0,0,0,${i}`, /10,001 segments, over/],
])("a recording of %i rows that is over a limit (%#)", (count, row, cause) => {
  const csv = `time_s,joint,x,y,z,segment\n${range(count).map(row).join("\n")}\n`;
  expect(() => readRecording(Buffer.from(csv))).toThrow(cause);
});
