import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { exportGodot } from "../../exporters/engines/godot.ts";
import { contentOf, isTemplate } from "../../exporters/output/files.ts";
import { mean, wrapAngle } from "../../math/numbers.ts";
import { NASTY, renamedDemo } from "../exporters/gltf-support.js";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { CHECKOUT, runCli } from "../support/cli.js";
import { GODOT, PROJECT, runGodot } from "../support/godot.js";
import { copyDemo, tempFolder } from "../support/temp.js";
import {
  bonesOf,
  cadenceOf,
  measureRun,
  PRESS,
  posesApart,
  recordController,
  recordGodot,
  stepAt,
} from "./godot/recordings.js";

const RATES = [50, 60];
const WALK = { at: 0, z: 1 };
const RUN = { at: 0, z: 1, sprint: true };
const JUMP = { at: PRESS, jump: true };
const JUMPS = {
  standing: [JUMP],
  walking: [WALK, { ...WALK, ...JUMP }],
  running: [RUN, { ...RUN, ...JUMP }],
  "setting off": [{ ...RUN, ...JUMP }],
};
const OTHERS = {
  walk: [WALK],
  run: [RUN],
  "turn and stop": [RUN, { at: 1, x: -1, sprint: true }, { at: 2, x: 1 }, { at: 3 }],
  twice: [JUMP, { at: 3, jump: true }],
  "let go": [{ ...JUMP, released: true }],
};
const EVENTS = { ...JUMPS, ...OTHERS };

const STYLES = { clip: {}, ballistic: { "jump.style": "ballistic" } };
const CHARACTERS = {
  demo: () => loadCharacter(),
  ...(CORPUS && {
    Knight: () => loadCharacter("kaykit-adventurers/Knight.glb"),
    quantized: () => loadCharacter("viverse-mannequin"),
  }),
};
/** Each folder holds several characters, and each character is in several folders. */
const EXPORTS = [
  ...Object.entries(CHARACTERS).flatMap(([name, load]) =>
    Object.entries(STYLES).map(([folder, settings]) => ({ name, load, folder, settings })),
  ),
  ...Object.entries(CHARACTERS).map(([name, load]) => ({
    name,
    load,
    folder: "set heights",
    settings: { "jump.rise": 0.6, "jump.runningRise": 0.8 },
  })),
  {
    name: "awkward names",
    load: () => renamedDemo(`1 "a" =SUM(1)\\\n.glb`, { walk: `walk ${NASTY}`, idle: "Idle_Loop" }),
    folder: "un trimmed",
    settings: { "jump.trim": false, "jump.mode": "running", "jump.windUp": 0.15, "move.speedScale": 1.3 },
  },
];

const helper = (name) => readFileSync(new URL(`./godot/${name}`, import.meta.url));
const newProject = (files) => tempFolder({ "project.godot": PROJECT, "addons/drive.gd": helper("drive.gd"), ...files });

const ownBody = (folder) => `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://${folder}/Pip.tscn" id="1"]
[ext_resource type="Script" path="res://addons/own-body.gd" id="2"]
[sub_resource type="SphereShape3D" id="ball"]
[node name="Player" type="CharacterBody3D"]
script = ExtResource("2")
[node name="Pip" parent="." instance=ExtResource("1")]
[node name="Shape" type="CollisionShape3D" parent="."]
position = Vector3(0, 0.5, 0)
shape = SubResource("ball")
`;

/** Within 3%, or `slack`. */
function expectNear(found, wanted, slack, what) {
  const allowed = Math.max(0.03 * Math.abs(wanted), slack + 1e-6);
  expect.soft(Math.abs(found - wanted), `${what}: ${found} for ${wanted}`).toBeLessThanOrEqual(allowed);
}

function expectSameRun(found, wanted, rate, keys = ["speed", "height", "delay", "air"]) {
  const [a, b] = [measureRun(found), measureRun(wanted)];
  for (const key of keys) expectNear(a[key], b[key], /delay|air/.test(key) ? 1 / rate : 0, `${key} at ${rate} Hz`);
}

describe.skipIf(!GODOT)("in Godot", () => {
  let project;
  const ours = {};
  const recordings = {};

  beforeAll(async () => {
    const files = { "addons/own-body.gd": helper("own-body.gd") };
    const runs = {};
    for (const each of EXPORTS) {
      const { name, folder, settings } = each;
      const character = await each.load();
      each.simulate = (events) => recordController(character, settings, events);
      each.legLength = character.rig.legLength;
      const exported = await exportGodot({ character, settings });
      for (const [path, file] of Object.entries(exported)) {
        files[`${folder}/${path}`] = contentOf(file);
        if (!isTemplate(file)) ours[`${folder}/${path}`] = file;
      }
      const scene = `res://${folder}/${Object.keys(exported).find((path) => path.endsWith("_controller.tscn"))}`;
      const bones = bonesOf(character).map((joint) => character.rig.skeleton.names[joint]);
      for (const [run, events] of Object.entries(EVENTS)) runs[`${name} ${folder} ${run}`] = { scene, bones, events };
    }
    for (const style of Object.keys(STYLES)) {
      files[`${style}.tscn`] = ownBody(style);
      runs[`own ${style}`] = { scene: `res://${style}.tscn`, bones: [], events: JUMPS.walking };
    }
    const events = ["Down", "Shift", "Space"].map((key) => ({ key, at: key === "Space" ? PRESS : 0 }));
    const scene = "res://ballistic/Pip_controller.tscn";
    runs.keys = { scene, bones: [], keys: true, events };
    runs.drop = { ...runs["demo ballistic standing"], y: 3, events: [] };
    runs.coyote = { scene, bones: [], y: 1, events: [{ at: 0, jump: true }] };
    runs.late = { scene, bones: [], y: 9, events: [{ at: 0.2, jump: true }] };
    project = newProject(files);
    await runGodot(project, ["--import"]);
    for (const rate of RATES) {
      const recorded = await recordGodot(project, Object.values(runs), rate);
      recordings[rate] = Object.fromEntries(Object.keys(runs).map((key, i) => [key, recorded[i]]));
    }
  });

  test("importing and playing change none of the files that an export must replace", () => {
    for (const [path, content] of Object.entries(ours))
      expect(readFileSync(join(project, path)).equals(Buffer.from(content)), path).toBe(true);
  });

  test("the largest differences from simulate, in either style of jump, are within 3% or a step", async ({
    annotate,
  }) => {
    const runs = EXPORTS.filter(({ folder }) => folder in STYLES).flatMap(({ name, folder, simulate }) =>
      Object.entries(EVENTS).map(([run, events]) => ({
        run,
        key: `${name} ${folder} ${run}`,
        wanted: simulate(events),
      })),
    );
    for (const rate of RATES) {
      const worst = (names, of, apart) =>
        Math.max(
          ...runs
            .filter(({ run }) => names.includes(run))
            .map(({ key, wanted }) => Math.abs(apart(of(recordings[rate][key]), of(wanted)))),
        );
      const [fraction, difference] = [(a, b) => a / b - 1, (a, b) => a - b];
      const jumps = [...Object.keys(JUMPS), "let go"];
      const [speed, cadence, height] = [
        worst(["walk", "run"], (steps) => measureRun(steps).speed, fraction),
        worst(["walk", "run"], cadenceOf, fraction),
        worst(jumps, (steps) => measureRun(steps).height, fraction),
      ];
      const [air, delay] = ["air", "delay"].map((key) => worst(jumps, (steps) => measureRun(steps)[key], difference));
      const ms = (seconds) => `${(1000 * seconds).toFixed(0)} ms`;
      const cells = {
        speed: percent(speed, 2),
        cadence: percent(cadence, 2),
        height: percent(height),
        air: ms(air),
        delay: ms(delay),
      };
      await annotate(`${rate} Hz: ${figures(cells)}`);
      expect(Math.max(speed, cadence, height)).toBeLessThanOrEqual(0.03);
      expect(Math.max(air, delay)).toBeLessThanOrEqual(1 / rate + 1e-6);
    }
  });

  describe.each(EXPORTS)("$name, $folder", (each) => {
    /** For each rate, Godot's recording of a run, and the controller's. */
    const pairs = (run) => {
      const wanted = each.simulate(EVENTS[run]);
      return RATES.map((rate) => [recordings[rate][`${each.name} ${each.folder} ${run}`], wanted, rate]);
    };

    test.each(Object.keys(JUMPS))("jumps as simulate does, %s", (run) => {
      for (const pair of pairs(run)) expectSameRun(...pair);
    });

    test.each(["standing", "twice"])("poses the hips and feet as simulate does in a jump, %s", (run) => {
      for (const [found, wanted] of pairs(run)) {
        const apart = found
          .filter(({ time }) => time > PRESS && time < 4)
          .map((step) => posesApart(step, stepAt(wanted, step.time)));
        expect(mean(apart) / each.legLength).toBeLessThan(0.05);
      }
    });

    test("is back in its run after a running jump", () => {
      for (const [found, wanted] of pairs("running"))
        expectNear(cadenceOf(found, 3.2), cadenceOf(wanted, 3.2), 0, "cadence");
    });

    test.each(["walk", "run"])("steps as often as simulate does in a %s", (run) => {
      for (const [found, wanted] of pairs(run)) expectNear(cadenceOf(found), cadenceOf(wanted), 0, "cadence");
    });

    test("speeds up, turns and stops as simulate does", () => {
      for (const [found, wanted, rate] of pairs("turn and stop")) {
        const top = measureRun(each.simulate(OTHERS.run)).speed;
        for (const time of [0.5, 1, 1.2, 1.5, 2, 3, 4]) {
          const [a, b] = [stepAt(found, time), stepAt(wanted, time)];
          expect.soft(Math.hypot(a.x - b.x, a.z - b.z), `place at ${time} s`).toBeLessThan(top / rate);
          expect.soft(Math.abs(wrapAngle(a.yaw - b.yaw)), `yaw at ${time} s`).toBeLessThan(0.05);
        }
      }
    });

    test("cuts a jump short as simulate does", () => {
      for (const pair of pairs("let go")) expectSameRun(...pair);
    });
  });

  test.each(Object.keys(STYLES))("a game's own body gets the tuned %s jump from the constants", (style) => {
    const wanted = EXPORTS.find(({ folder }) => folder === style).simulate(JUMPS.walking);
    for (const rate of RATES) expectSameRun(recordings[rate][`own ${style}`], wanted, rate, ["speed", "height", "air"]);
  });

  test("a body with no floor falls in the jump's pose, and may still jump for the coyote time", () => {
    const { drop, coyote, late } = recordings[60];
    const idle = recordings[60]["demo ballistic standing"];
    const { legLength } = EXPORTS[0];
    expect(posesApart(stepAt(drop, 0.4), stepAt(idle, 0.4)) / legLength).toBeGreaterThan(0.1);
    expect(posesApart(stepAt(drop, PRESS), stepAt(idle, PRESS)) / legLength).toBeLessThan(0.01);
    const rises = (steps) => steps.some((step, i) => step.y > steps[i - 1]?.y + 0.01);
    expect([coyote, late].map(rises)).toEqual([true, false]);
  });

  test("the keyboard plays it as it comes", () => {
    const wanted = EXPORTS.find(({ folder }) => folder === "ballistic").simulate(JUMPS.running);
    for (const rate of RATES) expectSameRun(recordings[rate].keys, wanted, rate, ["speed", "height", "air"]);
  });
});

test.skipIf(!GODOT)("new tuning plays in a game with edited files, and in one with the first release's", async () => {
  const project = newProject({
    "addons/edit.gd": helper("edit.gd"),
    "addons/own-body.gd": helper("own-body.gd"),
    "released.tscn": ownBody("released"),
  });
  const clips = copyDemo(tempFolder());
  const settings = { "move.walkSpeed": 0.8, "move.runSpeed": 2.6, "jump.style": "ballistic", "jump.height": 0.9 };
  const tuned = Object.entries(settings).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  async function exportTo(folder, args = []) {
    const { status, stderr } = await runCli([
      "export",
      clips,
      "--to",
      "godot",
      "--out",
      join(project, folder),
      ...args,
    ]);
    expect(status, stderr).toBe(0);
  }
  const release = join(CHECKOUT, "tests/release/version-1/godot");
  const restore = (name) => cpSync(join(release, name), join(project, "released", name), { recursive: true });
  restore(".");
  await Promise.all([exportTo("edited"), exportTo("released", [...tuned, "--force"])]);
  // Someone who had edited these puts them back.
  for (const name of ["Pip.tscn", "Pip_locomotion.tres"]) restore(name);

  await runGodot(project, ["--import"]);
  await runGodot(project, ["--script", "addons/edit.gd"]);
  appendFileSync(join(project, "edited/Pip_controller.gd"), "\n\nfunc _ready() -> void:\n\tposition.x = 7.0\n");
  const theirs = () =>
    ["Pip.tscn", "Pip_locomotion.tres", "Pip_controller.tscn", "Pip_controller.gd"].map((name) =>
      readFileSync(join(project, "edited", name), "utf8"),
    );
  const before = theirs();
  for (const text of before) expect(text).toMatch(/Sword|attack|7\.0/);
  await exportTo("edited", tuned);
  expect(theirs()).toEqual(before);

  const character = await loadCharacter();
  const bones = bonesOf(character).map((joint) => character.rig.skeleton.names[joint]);
  const runs = [
    ["edited/Pip_controller.tscn", JUMPS.running],
    ["edited/Pip_controller.tscn", OTHERS.run],
    ["released/Pip_controller.tscn", JUMPS.running],
    ["released.tscn", JUMPS.walking],
  ].map(([path, events]) => ({ scene: `res://${path}`, bones, events }));
  const found = await recordGodot(project, runs, 60);
  const wanted = runs.map(({ events }) => recordController(character, settings, events));
  expect(found[0][0].x).toBe(7);
  for (const i of [0, 2]) expectSameRun(found[i], wanted[i], 60);
  expectSameRun(found[3], wanted[3], 60, ["speed", "height", "air"]);
  for (const i of [1, 3]) expectNear(cadenceOf(found[i], 3.2), cadenceOf(wanted[i], 3.2), 0, "cadence");
  const reach = (steps) => Math.max(...steps.filter(({ time }) => time > 1).map(({ joints }) => joints[1][2]));
  expectNear(reach(found[1]), reach(wanted[1]), 0, "the run's reach");
});

test.skipIf(!GODOT)(
  "a character that strafes keeps its aim, and its feet keep up in all eight directions",
  async () => {
    const character = await loadCharacter(undefined, { moves: true });
    const exported = await exportGodot({ character, settings: { "move.facing": "aim" } }, { mesh: false });
    const project = newProject(
      Object.fromEntries(Object.entries(exported).map(([path, file]) => [path, contentOf(file)])),
    );
    const { legs, skeleton, legLength } = character.rig;
    const bones = legs.map(({ toe }) => skeleton.names[toe]);
    const runs = [false, true].flatMap((sprint) =>
      [0, 20, 45, 90, 135, 180, -135, -90, -45].map((degrees) => {
        const [x, z] = [Math.sin, Math.cos].map((part) => part((degrees * Math.PI) / 180));
        const events = [
          { at: 0, z: 1, sprint },
          { at: 1, x, z, sprint },
        ];
        return { scene: "res://Pip_controller.tscn", bones, events, name: `${degrees}° ${sprint ? "run" : "walk"}` };
      }),
    );
    await runGodot(project, ["--import"]);
    const { standing } = character.moveset();
    for (const [i, recording] of (await recordGodot(project, runs, 120)).entries()) {
      const steps = recording.filter(({ time }) => time > 2);
      const slips = steps.slice(1).flatMap((step, k) =>
        bones.flatMap((_, leg) => {
          const [a, b] = [steps[k], step].map(({ x, z, joints }) => [
            x + joints[leg][0],
            joints[leg][1],
            z + joints[leg][2],
          ]);
          const planted = Math.max(a[1], b[1]) < standing[leg] + 0.012 * legLength;
          return planted ? Math.hypot(b[0] - a[0], b[2] - a[2]) : [];
        }),
      );
      const moved = Math.hypot(steps[1].x - steps[0].x, steps[1].z - steps[0].z);
      expect.soft(mean(slips) / moved, runs[i].name).toBeLessThan(0.1);
      expect.soft(steps.at(-1).yaw).toBeCloseTo(0, 3);
    }
  },
);
