// Small games that stand for vast or endless ones. Each function takes how far to go, and gives a game's files.

import { range } from "../../../math/numbers.ts";
import { PATHS as GODOT, godotGame, moveScript } from "./godot-game.js";
import { GodotText } from "./godot-text.js";
import { clip, IDS, PATHS as UNITY, unityGame } from "./unity-game.js";
import * as unity from "./unity-yaml.js";

const STATS = "Assets/Stats.asset";

/** `count` files, each made by `write` from the path of the one before. The first's is `start`. */
const chained = (count, pathOf, start, write) =>
  Object.fromEntries(range(count).map((i) => [pathOf(i + 1), write(i ? pathOf(i) : start)]));

const playing = (motion, more = "") => {
  const text = unity.controller({ parameters: { Speed: 0 }, states: { Move: { motion } } });
  return unityGame({ files: { [UNITY.controller]: text + more } });
};
const tree = (id, motions) =>
  unity.stored(206, "BlendTree", id, {
    m_Childs: motions.map((m_Motion, m_Threshold) => ({ m_Motion, m_Threshold })),
    m_BlendParameter: "Speed",
  });

export const UNITY_KNOTS = {
  prefabs(depth, copies, innermost = UNITY.prefab) {
    const pathOf = (i) => `Assets/${i}.prefab`;
    const holding = (inner) => unity.unityFile(range(copies).map((i) => unity.instance(i + 1, inner)));
    // Its override leads nowhere, so it is looked for at every level.
    const scene = unity.unityFile(unity.instance(1, pathOf(depth), [[987654321, "m_Name", "Stale"]]));
    return unityGame({ files: { ...chained(depth, pathOf, innermost, holding), [UNITY.scene]: scene } });
  },
  prefabInItself() {
    const files = unityGame();
    return { ...files, [UNITY.prefab]: files[UNITY.prefab] + unity.instance(7, UNITY.prefab) };
  },
  parents(depth) {
    const objects = range(depth).map((i) => unity.gameObject(10 + 2 * i, "Group", { parent: i && 9 + 2 * i }));
    const scene = unity.unityFile(objects, unity.instance(1, UNITY.prefab, [], { parent: 9 + 2 * depth }));
    return unityGame({ files: { [UNITY.scene]: scene } });
  },
  trees(depth, copies) {
    const trees = range(depth).map((i) => tree(5001 + i, Array(copies).fill(i ? unity.ref(5000 + i) : clip("walk"))));
    return playing(unity.ref(5000 + depth), trees.join(""));
  },
  treeInItself: () => playing(unity.ref(5), tree(5, [clip("walk"), unity.ref(5)])),
  /** Every way into a machine leads to its Entry again. */
  entries(count) {
    const machines = { Round: { entry: Array(count).fill({ machine: "Round" }), states: { In: {} } } };
    const states = { Move: { motion: clip("walk"), to: [{ machine: "Round", exitTime: 1 }] } };
    return unityGame({ machine: { states, machines } });
  },
  conditions(count) {
    const to = [{ state: "Move", when: Array(count).fill(["Speed", ">", 1]) }];
    return unityGame({ machine: { parameters: { Speed: 0 }, states: { Move: { motion: clip("walk"), to } } } });
  },
  overrideOfItself: () =>
    unityGame({
      files: {
        [UNITY.controller]: unity.unityFile(
          unity.stored(221, "AnimatorOverrideController", 1, { m_Controller: unity.ref(1, UNITY.controller) }),
        ),
      },
    }),
  assetInItself(fields) {
    const own = Object.fromEntries(range(fields).map((i) => [`next${i}`, unity.ref(11400000)]));
    const files = { [STATS]: unity.unityFile(unity.script(11400000, 0, UNITY.script, own)) };
    return unityGame({ prefab: { walkSpeed: 1, stats: unity.ref(11400000, STATS) }, files });
  },
  /** More YAML among the fields of the player's script. */
  field: (yaml) => unityGame({ prefab: { walkSpeed: 1, runSpeed: 3, more: yaml } }),
  aliases: (depth) =>
    UNITY_KNOTS.field(
      range(depth)
        .map((i) => `\n  - &a${i} [${Array(9).fill(i ? `*a${i - 1}` : "x")}]`)
        .join(""),
    ),
  componentOnItself() {
    const files = unityGame();
    const own = unity.script(IDS.script + 50, IDS.script + 50, UNITY.script);
    return { ...files, [UNITY.prefab]: files[UNITY.prefab] + own };
  },
};

const nested = (depth, wrap) =>
  godotGame({ root: (text) => range(depth).reduce((inner) => wrap(text, inner), "walk") });

export const GODOT_KNOTS = {
  /** Scenes inside scenes, which the player carries. */
  scenes(depth, copies) {
    const pathOf = (i) => `props/${i}.tscn`;
    const holding = (inner) =>
      range(inner ? copies : 0)
        .reduce((text, i) => text.node(`Part${i}`, inner), new GodotText().node("Prop", "Node3D"))
        .scene();
    return godotGame({ more: (text) => text.node("Bag", pathOf(depth)), files: chained(depth, pathOf, null, holding) });
  },
  sceneInItself: () => godotGame({ more: (text) => text.node("Twin", GODOT.player) }),
  parents: (depth) => godotGame({ more: (text) => text.node(Array(depth).fill("a").join("/"), "Node3D") }),
  spaces: (depth, copies) => nested(depth, (text, inner) => text.space(range(copies).map((x) => [inner, x]))),
  spaceInItself: () =>
    godotGame({
      root: (text) => text.space(["walk", 'SubResource("AnimationNodeBlendSpace1D_1")'].map((node, x) => [node, x])),
    }),
  timeScales(count) {
    const nodes = range(count).map((i) => [`n${i + 1}`, ["TimeScale", [`n${i}`]]]);
    return godotGame({ root: (text) => text.tree({ n0: "walk", ...Object.fromEntries(nodes) }) });
  },
  /** Each group has several ways into the next. */
  groups: (depth, ways) =>
    nested(depth, (text, a) => text.machine({ a }, Array(ways).fill(["Start", "a", {}]), { state_machine_type: 2 })),
  resourceInItself(fields) {
    const text = new GodotText();
    const itself = text.link("Resource", "stats.tres");
    const own = Object.fromEntries(range(fields).map((i) => [`next${i}`, itself]));
    const stats = text.resource("Resource", { script: text.link("Script", GODOT.script), ...own });
    const more = (scene) =>
      scene.node("Holder", "Node", {
        script: scene.link("Script", "holder.gd"),
        stats: scene.link("Resource", "stats.tres"),
      });
    return godotGame({ more, files: { "stats.tres": stats, "holder.gd": "extends Node\n" } });
  },
  field: (value) => godotGame({ player: { run_speed: "3.0", more: value } }),
  script: (more) => godotGame({ script: moveScript() + more }),
};
