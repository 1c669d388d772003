import { describe, expect, test } from "vitest";
import { cruising } from "../../../../locomotion/game/clip-uses.ts";
import { evaluate } from "../../../../locomotion/game/formula.ts";
import { withAlong } from "../../../../project/game/game-fix.ts";
import { moveScript, PATHS } from "../../../support/games/godot-game.js";
import { GodotText } from "../../../support/games/godot-text.js";
import { clipsOf, lineOf, nodes, read, value } from "./read.js";

const AUTO = { advance_mode: 2 };
const graphOf = async (root, options) => (await read({ root, script: moveScript("pass"), ...options })).first.graph;
const namesIn = (graph) => clipsOf({ graph }).map(({ name }) => name);
const waysOf = ({ transitions }) => transitions.map(({ from, to }) => `${from} > ${to}`);

describe("a blend space", () => {
  test("has each position on its line, and its ends go along with the outermost", async () => {
    const { first, files } = await read();
    const [idle, walk, run] = first.graph.points.map(({ x }) => x.literal);
    expect(first.graph).toMatchObject({ method: "linear", clock: "paused" });
    expect(lineOf(files, walk)).toBe("blend_point_1/pos = 1");
    expect([idle.along, walk.along, run.along]).toMatchObject([
      [{ bound: "min", literal: { field: "min_space" } }],
      undefined,
      [{ bound: "max", literal: { field: "max_space", value: 3 } }],
    ]);
  });

  test("is widened for a position that would leave it, and never narrowed", async () => {
    const { literal } = (await read()).first.graph.points[2].x;
    const written = (to) => withAlong([{ literal, to, reason: "" }]).map((change) => [change.literal.field, change.to]);
    expect(written(2.1)).toEqual([["blend_point_2/pos", 2.1]]);
    expect(written(4)[1]).toEqual(["max_space", 4]);
  });

  const points = [
    ["idle", 0, 0],
    ["walk", 1, 1],
    ["run", 0, 2],
  ];

  test("in 2D tells the equal numbers of one line apart", async () => {
    const { first } = await read({
      root: (text) => text.space(points),
      tree: { "parameters/blend_position": "Vector2(0.5, 2)" },
    });
    const { x, y } = first.graph.points[1];
    expect([x.literal.earlier, y.literal.earlier, x.literal.id === y.literal.id]).toEqual([1, 2, false]);
    expect(first.parameters).toEqual({ "parameters/blend_position:x": 0.5, "parameters/blend_position:y": 2 });
  });

  test.each([
    [
      { sync: true, triangles: "PackedInt32Array(0, 1, 2)" },
      { method: "triangles", clock: "running" },
    ],
    [{ auto_triangles: false, triangles: "PackedInt32Array(0, 2, 1)" }, { triangles: [[0, 2, 1]] }],
    [{ blend_mode: 1 }, { method: "nearest", clock: "paused" }],
    [{ blend_mode: 2 }, { method: "nearest", clock: "normalized" }],
    [{ sync_mode: 2 }, { clock: "normalized" }],
  ])("with %j", async (properties, expected) => {
    const graph = await graphOf((text) => text.space(points, properties));
    expect(graph).toMatchObject(expected);
    expect(graph.triangles).toEqual(expected.triangles);
  });

  test("with a constant cycle gives each clip that length", async () => {
    const graph = await graphOf((text) => text.space(points, { sync_mode: 3, cyclic_length: 0.7 }));
    expect(graph.points.map(({ node }) => value(node.length))).toEqual([0.7, 0.7, 0.7]);
  });

  test("may be in a file of its own", async () => {
    const own = new GodotText();
    const files = {
      "move.tres": own.resource("AnimationNodeBlendSpace1D", {
        "blend_point_0/node": own.clip("walk"),
        "blend_point_0/pos": 0.5,
      }),
    };
    const { first } = await read({ root: (text) => text.link("AnimationNodeBlendSpace1D", "move.tres"), files });
    expect([first.graphFile, first.graph.points[0].x.literal.file]).toEqual(["move.tres", "move.tres"]);
  });
});

describe("an animation node", () => {
  const timeline = { use_custom_timeline: true, timeline_length: 0.5, start_offset: 0.1 };

  test("is stretched to its custom timeline, which has its own loop mode", async () => {
    const { length, cycleOffset, clip } = await graphOf((text) => text.clip("walk", timeline));
    expect([length.literal.text, value(cycleOffset), clip.loop]).toEqual(["0.5", 0.2, false]);
  });

  test("is cut by one that does not stretch", async () => {
    const graph = await graphOf((text) => text.clip("walk", { ...timeline, stretch_time_scale: false, loop_mode: 1 }));
    expect(graph.clip).toMatchObject({ cut: { from: 0.1, to: 0.6, unit: "seconds" }, loop: true });
    expect(graph.length).toBeUndefined();
  });

  test("plays backwards", async () => {
    expect(await graphOf((text) => text.clip("walk", { play_mode: 1 }))).toMatchObject({
      kind: "timeScale",
      scale: -1,
    });
  });
});

describe("a blend tree", () => {
  const rated = (text) => text.tree({ a: "walk", "My Rate": ["TimeScale", ["a"]] });
  const RATE = "parameters/My Rate/scale";

  test("has a time scale from the outermost scene that stores it", async () => {
    const main = new GodotText().node("Main", "Node3D").node("Player", PATHS.player);
    main.node("Player/AnimationTree", null, { [RATE]: 1.25 });
    const [inner, outer, unstored] = await Promise.all([
      read({ root: rated, tree: { [RATE]: 2 } }),
      read({ root: rated, tree: { [RATE]: 2 }, files: { [PATHS.level]: main.scene() } }),
      read({ root: rated }),
    ]);
    expect(inner.first.graph.scale).toEqual({ parameter: RATE });
    expect([inner, outer, unstored].map(({ first }) => first.parameters[RATE].literal)).toMatchObject([
      { file: PATHS.player, value: 2 },
      { file: PATHS.level, value: 1.25 },
      { value: 1, text: "" },
    ]);
  });

  const filter = (...bones) => ({
    filter_enabled: true,
    filters: JSON.stringify(bones.map((bone) => `Skeleton3D:${bone}`)),
  });

  test.each([
    ["Blend2", {}, ["walk", "run"]],
    ["Blend2", filter("hips", "leftUpperArm", "foot_IK"), ["walk"]],
    ["Blend2", filter("leftUpperLeg", "leftFoot"), ["walk", "run"]],
    ["Blend2", { ...filter("head"), filter_enabled: false }, ["walk", "run"]],
    ["OneShot", {}, ["walk"]],
    ["Add2", {}, ["walk"]],
    ["Add3", {}, ["run"]],
    ["TimeSeek", {}, ["walk"]],
  ])("keeps what moves the legs of %s with %j", async (type, properties, names) => {
    expect(
      namesIn(await graphOf((text) => text.tree({ a: "walk", b: "run", mix: [type, ["a", "b"], properties] }))),
    ).toEqual(names);
  });

  test("puts a Blend3's inputs at -1, 0 and 1", async () => {
    const graph = await graphOf((text) =>
      text.tree({ a: "idle", b: "walk", c: "run", mix: ["Blend3", ["a", "b", "c"], { sync: true }] }),
    );
    expect(graph).toMatchObject({ x: { parameter: "parameters/mix/blend_amount" }, clock: "running" });
    expect(graph.points.map(({ x }) => x)).toEqual([-1, 0, 1]);
  });

  test("takes the legs from what is added to an animation that has none, and tells of any other addition", async () => {
    const more = (text) =>
      text.node("Pip/AnimationPlayer", null, { "libraries/face": text.library({ blink: text.add("Animation") }) });
    const adding = (under) =>
      read({
        root: (text) => text.tree({ a: under, b: "walk", add: ["Add2", ["a", "b"]] }),
        tree: { "parameters/add/add_amount": 1 },
        more,
      });
    const [face, body] = [await adding("face/blink"), await adding("run")];
    expect([namesIn(face.first.graph), face.said]).toEqual([["walk"], []]);
    expect([namesIn(body.first.graph), body.said[0].text]).toEqual([
      ["run"],
      expect.stringMatching(/adds an animation/),
    ]);
  });

  test("has a Transition node as a machine that a script sends on, with its crossfade", async () => {
    const inputs = { "input_0/name": '"still"', "input_1/name": '"going"', xfade_time: 0.3 };
    const graph = await graphOf(
      (text) => text.tree({ a: "idle", b: "walk", state: ["Transition", ["a", "b"], inputs] }),
      {
        tree: { "parameters/state/current_state": '"going"' },
        script: moveScript('$AnimationTree["parameters/state/transition_request"] = "going" if stick else "still"'),
      },
    );
    expect(graph).toMatchObject({ kind: "machine", name: "parameters/state", start: "going" });
    expect(graph.transitions.find(({ from, to }) => from === "still" && to === "going").fade).toBe(0.3);
  });
});

describe("a state machine", () => {
  const states = { Idle: "idle", Walk: "walk", Run: "run" };
  const machine = (ways, options) =>
    graphOf((text) => text.machine(states, [["Start", "Idle", AUTO], ...ways]), options);

  test("waits at Start unless the way on is automatic", async () => {
    expect((await machine([])).start).toBe("Idle");
    expect((await graphOf((text) => text.machine(states, [["Start", "Idle"]]))).start).toBe("Start");
  });

  test("tries the lowest priority first, then the last, and never a disabled transition", async () => {
    const graph = await machine([
      ["Walk", "Idle", { ...AUTO, priority: 0 }],
      ["Idle", "Walk", { ...AUTO, advance_condition: '&"go"', xfade_time: 0.2, switch_mode: 1 }],
      ["Idle", "Run", { advance_condition: '&"ignored"' }],
      ["Run", "Idle", { advance_mode: 0 }],
    ]);
    expect(graph.transitions).toEqual([
      { from: "Walk", to: "Idle", when: 1, fade: 0 },
      { from: "Idle", to: "Run", when: 0, fade: 0 },
      { from: "Idle", to: "Walk", when: { parameter: "parameters/conditions/go" }, fade: 0.2, offset: "same" },
    ]);
  });

  test("reaches a loop's end only with Break Loop at End, or before 4.3", async () => {
    const old = { files: { "project.godot": '[application]\nconfig/features=PackedStringArray("4.2")\n' } };
    const atEnd = async (more, options) =>
      (await machine([["Idle", "Walk", { ...AUTO, switch_mode: 2, ...more }]], options)).transitions[0];
    expect((await atEnd()).when).toBe(0);
    expect([await atEnd({ break_loop_at_end: true }), await atEnd({}, old)]).toMatchObject([
      { when: 1, exitTime: 1 },
      { when: 1, exitTime: 1 },
    ]);
  });

  test("has its advance expressions worked out on their base node", async () => {
    const ways = [
      ["Idle", "Walk", { ...AUTO, advance_expression: '"is_on_floor() and velocity.length() > 0.1"' }],
      ["Walk", "Run", { ...AUTO, advance_expression: '"velocity.length() > walk_speed + 0.5"' }],
      ["Walk", "Idle", { ...AUTO, advance_expression: '"not velocity"' }],
    ];
    const { first } = await read({
      root: (text) => text.machine(states, [["Start", "Idle", AUTO], ...ways]),
      tree: { advance_expression_base_node: 'NodePath("..")' },
      script: moveScript("pass"),
    });
    const open = (pace) =>
      waysOf({ transitions: first.graph.transitions.filter(({ when }) => evaluate(when, cruising(first, pace))) });
    expect([open("walk"), open("run")]).toEqual([["Idle > Walk"], ["Walk > Run", "Idle > Walk"]]);
  });

  const outer = (type) => (text) => {
    const ways = [
      ["Start", "Walk", AUTO],
      ["Walk", "Run"],
      ["Run", "End", { ...AUTO, advance_condition: '&"done"' }],
    ];
    const inner = text.machine({ Walk: "walk", Run: "run" }, ways, { state_machine_type: type });
    return text.machine({ Idle: "idle", Move: inner }, [
      ["Start", "Idle", AUTO],
      ["Idle", "Move"],
      ["Move", "Idle", { ...AUTO, switch_mode: 2 }],
    ]);
  };

  test("leaves a nested one when that reaches its End", async () => {
    const graph = await graphOf(outer(1));
    expect(graph.states[1].node).toMatchObject({ kind: "machine", name: "parameters/Move", start: "Walk" });
    expect(graph.transitions[0]).toMatchObject({
      from: "Move",
      when: { parameter: "parameters/Move/conditions/done" },
    });
    expect(graph.transitions[0].exitTime).toBeUndefined();
  });

  test("has a grouped one made flat", async () => {
    expect(waysOf(await graphOf(outer(2)))).toEqual(["Move/Run > Idle", "Idle > Move/Walk", "Move/Walk > Move/Run"]);
  });
});

describe("root motion", () => {
  const tree = { root_motion_track: 'NodePath("Skeleton3D:hips")' };

  test("is taken out of the pose by a track, and moves the character only if a script asks for it", async () => {
    const script = moveScript().replace(
      /velocity = .*/,
      "velocity = $AnimationTree.get_root_motion_position() / _delta",
    );
    const [unused, used] = [(await read({ tree })).first, (await read({ tree, script })).first];
    expect([clipsOf(unused)[0].travel, unused.rootMotion, used.rootMotion]).toEqual(["extracted", false, true]);
  });
});

describe("an AnimationPlayer by itself", () => {
  const plays = '$Pip/AnimationPlayer.play("walk" if stick else "idle")';
  const stored = (properties) => (text) => text.node("Pip/AnimationPlayer", null, properties);

  test("has a state for each animation that a script names, with its blend times", async () => {
    const more = stored({ speed_scale: 1.5, playback_default_blend_time: 0.2, blend_times: '[&"walk", &"idle", 0.4]' });
    const { first } = await read({ root: null, script: moveScript(plays), more });
    const [{ transitions }] = nodes(first, "machine");
    expect([namesIn(first.graph), first.graph.scale.literal.text]).toEqual([["idle", "walk"], "1.5"]);
    const asked = transitions.filter(({ when }) => when !== 0).map(({ to, fade }) => [to, fade]);
    expect(Object.fromEntries(asked)).toEqual({ walk: 0.2, idle: 0.4 });
  });

  test("has a script's speed_scale in place of the stored one", async () => {
    const script = moveScript(`${plays}\n$Pip/AnimationPlayer.speed_scale = 2.0`);
    const { first } = await read({ root: null, script, more: stored({ speed_scale: 1.5 }) });
    expect(nodes(first, "timeScale").map(({ scale }) => value(scale))).toEqual([2]);
  });

  test("is found where no scene mentions it, and keeps a gait going", async () => {
    const { first } = await read({ root: null, script: moveScript(plays), settings: {} });
    expect(clipsOf(first)).toMatchObject([
      { name: "idle", loop: true },
      { name: "walk", loop: true },
    ]);
  });

  test("has no say in the speed of a tree that uses it", async () => {
    const { characters } = await read({ more: stored({ speed_scale: 3 }) });
    expect(characters.map(({ graph }) => graph.kind)).toEqual(["blend"]);
  });
});
