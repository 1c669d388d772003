import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { exportGodot } from "../../exporters/engines/godot.ts";
import { contentOf } from "../../exporters/output/files.ts";
import { crouchOf } from "../../locomotion/moveset/crouch.ts";
import { transitionsOf } from "../../locomotion/transitions/transition-set.ts";
import { mean, wrapAngle } from "../../math/numbers.ts";
import { figures, percent } from "../support/accuracy.js";
import { loadCharacter, PACKS } from "../support/characters.js";
import { GODOT, PROJECT, runGodot } from "../support/godot.js";
import { tempFolder } from "../support/temp.js";
import { judge, play } from "./godot/drawn-legs.js";
import { CHANGES, INTERRUPTED, judgeRun, STEADY, unturned } from "./godot/move-runs.js";
import { recordController, recordGodot, stepAt } from "./godot/recordings.js";

const SETTINGS = { "feet.lock": false };
const MOVING = [...CHANGES, ...INTERRUPTED];
const KEYS = { name: "keys", keys: true, events: ["C", "F", "Right"].map((key) => ({ key, at: 0 })) };
const OUTING = [
  { name: "stand", seconds: 1 },
  ...[1, 2].flatMap((pace) =>
    [1.5, 1.7, 1.9].flatMap((seconds) => [
      { name: "start", seconds, pace },
      { name: "stop", seconds: 1.5 },
    ]),
  ),
  { name: "start", seconds: 1.5, pace: 2 },
  { name: "pivot", seconds: 1.5, pace: 2, turn: Math.PI },
];
const each = (runs) => test.each(runs.map((run) => [run.name, run]));

/** A project that holds a character's export, with the lock on, and the name of its files. */
async function projectOf(character) {
  const exported = await exportGodot({ character, settings: { "feet.lock": true } }, { mesh: false });
  const project = tempFolder({
    "project.godot": PROJECT,
    "addons/drive.gd": readFileSync(new URL("./godot/drive.gd", import.meta.url)),
    ...Object.fromEntries(Object.entries(exported).map(([path, file]) => [path, contentOf(file)])),
  });
  await runGodot(project, ["--import"]);
  return {
    project,
    name: Object.keys(exported)
      .find((path) => path.endsWith(".glb"))
      .slice(0, -4),
  };
}

/** Takes the lock out of a project, and records every run. `plain` is with `plays_transitions` off. */
async function recordingsOf(character, { project, name }) {
  const tuning = join(project, `${name}_tuning.json`);
  writeFileSync(tuning, JSON.stringify({ ...JSON.parse(readFileSync(tuning, "utf8")), foot_lock: "" }));
  const { rig, standing } = character.moveset();
  const bones = [...rig.legs.map(({ toe }) => toe), ...rig.legs.map(({ lower }) => lower), rig.hips];
  const build = { standing, legLength: rig.legLength };
  const runs = [...STEADY, ...MOVING, KEYS, ...MOVING.map((run) => ({ ...run, plain: true }))].map((run) => ({
    ...run,
    scene: `res://${name}_controller.tscn`,
    bones: bones.map((joint) => rig.skeleton.names[joint].replaceAll(":", "_")),
  }));
  const [played, plain] = [{}, {}];
  for (const [i, steps] of (await recordGodot(project, runs, 60)).entries())
    (runs[i].plain ? plain : played)[runs[i].name] = unturned(steps);
  const judged = (recordings, run) => judgeRun(recordings[run.name], run, build);
  const inWorkbench = (run) => {
    const steps = recordController(character, SETTINGS, run.events, bones).filter((_, i) => i % 2 === 0);
    return judgeRun(steps, run, build);
  };
  /** The mean metres slid in a group of `CHANGES`, with the transitions and without. */
  const slidIn = (group) =>
    [played, plain].map((recordings) =>
      mean(CHANGES.filter((run) => run.group === group).map((run) => judged(recordings, run).slid)),
    );
  return { played, plain, judged, inWorkbench, slidIn };
}

const CHANGE_GROUPS = ["walk start", "run start", "walk stop", "run stop", "run pivot", "turn", "stance"];

async function expectLessSlide({ played, judged, inWorkbench, slidIn }, annotate) {
  for (const pace of ["walk", "run", "crouch"]) {
    const worst = (of) =>
      percent(Math.max(...STEADY.filter(({ group }) => group === pace).map((run) => of(run).slide)));
    await annotate(
      `${pace}: ${figures({ Godot: worst((run) => judged(played, run)), workbench: worst(inWorkbench) })}`,
    );
  }
  for (const group of CHANGE_GROUPS) {
    const [on, off] = slidIn(group);
    await annotate(`${group}: ${(100 * on).toFixed(1)} cm, and ${(100 * off).toFixed(1)} without`);
    expect(on, group).toBeLessThanOrEqual(off);
  }
}

for (const [name, path] of Object.entries(PACKS))
  test.skipIf(!GODOT)(`${name} slides no more in Godot for its transitions`, async ({ annotate, skip }) => {
    const character = await loadCharacter(path);
    const moveset = character.moveset();
    skip(!crouchOf(moveset) || transitionsOf(moveset).stop.length === 0);
    await expectLessSlide(await recordingsOf(character, await projectOf(character)), annotate);
  });

describe.skipIf(!GODOT)("the move set in Godot", () => {
  let locked, recordings, played, plain, judged, inWorkbench;
  const kindsIn = ({ name }) =>
    played[name].map(({ playing }) => playing).filter((kind, i, all) => kind && kind !== all[i - 1]);

  beforeAll(async () => {
    const character = await loadCharacter(undefined, { moves: true });
    const { legs, skeleton } = character.rig;
    const made = await projectOf(character);
    const outing = {
      scene: "res://Pip_controller.tscn",
      ground: { kind: "flat" },
      segments: OUTING,
      bones: legs
        .flatMap(({ upper, lower, foot, toe }) => [upper, lower, foot, toe])
        .map((joint) => skeleton.names[joint]),
    };
    const runs = [false, true].map((lock) => ({ ...outing, lock }));
    locked = judge(...(await play(made.project, runs, { fps: 60 })));
    recordings = await recordingsOf(character, made);
    ({ played, plain, judged, inWorkbench } = recordings);
  });

  test("slides no more for its transitions", ({ annotate }) => expectLessSlide(recordings, annotate));

  each(STEADY)("%s° keeps its aim, and slides about as in the workbench", (_, run) => {
    expect(judged(played, run).slide).toBeLessThan(inWorkbench(run).slide + 0.05);
    expect(played[run.name].at(-1).yaw).toBeCloseTo(0, 3);
  });

  test.each([
    ["walk start", "start", 0.6],
    ["run start", "start", 0.6],
    ["walk stop", "stop", 0.5],
    ["run stop", "stop", 0.5],
    ["run pivot", "pivot", 0.5],
    ["turn", "turn", 0.5],
    ["stance", "stance", 0.6],
  ])("a %s plays its %s, which leaves at most %d of the slide", (group, kind, left) => {
    const runs = CHANGES.filter((run) => run.group === group);
    for (const run of runs) expect(kindsIn(run).at(-1), run.name).toBe(kind);
    const [on, off] = recordings.slidIn(group);
    expect(on / off).toBeLessThan(left);
  });

  each(MOVING)("%s does not pop, and leaves the path and the last facing to the body", (_, run) => {
    const most = Math.max(inWorkbench(run).jolt, judged(plain, run).jolt, judged(played, STEADY[0]).jolt);
    expect(judged(played, run).jolt).toBeLessThan(1.75 * most);
    const [on, off] = [played, plain].map((all) => all[run.name]);
    expect(on.map(({ x, y, z }) => [x, y, z])).toEqual(off.map(({ x, y, z }) => [x, y, z]));
    expect(on.at(-1).playing).toBe("");
    // The hips face where they would have, so the toes are on the same sides.
    const across = ({ joints: [left, right] }) => Math.atan2(left[0] - right[0], left[2] - right[2]);
    const rests = Math.hypot(on.at(-1).x - on.at(-2).x, on.at(-1).z - on.at(-2).z) === 0;
    if (rests) expect(Math.abs(wrapAngle(across(on.at(-1)) - across(off.at(-1))))).toBeLessThan(0.05);
  });

  test.each([
    ["tap", 1.2, "start"],
    ["stop and go", 2.1, "stop"],
    ["pivot and back", 2.3, "pivot"],
    ["jump from a start", 1.2, "start"],
    ["turn and go", 1.2, "turn"],
  ])("%s: at %d s it leaves the %s in one step", (name, at, kind) => {
    const steps = played[`interrupted ${name}`];
    expect(stepAt(steps, at).playing).toBe(kind);
    expect(stepAt(steps, at + 1 / 60).playing).not.toBe(kind);
  });

  test.for(["start", "stop", "pivot"])("the foot lock has the contacts of a %s", async (name, { annotate }) => {
    const { slide, slideOff, planted, knee, toe } = locked[name];
    await annotate(percent(slide, 2));
    expect(slide).toBeLessThan(slideOff / 2);
    expect(planted).toBeGreaterThan(0.7);
    expect(Math.max(knee, toe)).toBeLessThan(2);
  });

  test("C crouches, and F keeps the facing", () => {
    const [keys, scripted, upright] = [played.keys, played["crouch 90"], played["walk 90"]];
    const hips = (steps) => mean(steps.slice(-120).map(({ joints }) => joints.at(-1)[1]));
    const speed = (steps) => steps.at(-1).x - steps.at(-61).x;
    expect(hips(keys)).toBeCloseTo(hips(scripted), 2);
    expect(hips(keys)).toBeLessThan(0.9 * hips(upright));
    expect(speed(keys)).toBeCloseTo(speed(scripted), 3);
    expect(keys.at(-1).yaw).toBeCloseTo(0, 3);
  });
});
