import { expect, test } from "vitest";
import { planJumps } from "../../locomotion/air/jump-plan.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { RATE } from "../../locomotion/motor/input.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { tune } from "../../locomotion/tuner/tune.ts";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { controllerFor, hold, jointAt, press, until } from "./drive.js";

const STICKS = { standing: {}, walking: { z: 1 }, running: { z: 1, sprint: true } };

/** Watches one jump, pressed `cycles` of a run later than usual. */
function watch(moveset, settings, kind, cycles = 0) {
  const stick = STICKS[kind];
  const controller = hold(controllerFor(moveset, settings), 1 + cycles * moveset.run.period, stick);
  const { jumper, motor } = press(controller, { ...stick, jump: true });
  const delay = 1 / RATE + until(controller, stick, () => jumper.airborne);
  const hips = () => jointAt(controller, moveset.rig.hips)[1];
  const takeOff = hips();
  let [rise, height] = [0, 0];
  const air = until(controller, stick, () => {
    [rise, height] = [Math.max(rise, hips() - takeOff), Math.max(height, motor.y + jumper.lift)];
    return !jumper.airborne;
  });
  return { delay, air, rise, height };
}

const STYLES = [{}, { "jump.style": "ballistic" }];
const REAL = [
  "robot-expressive",
  "kaykit-adventurers/Knight.glb",
  "quaternius-fbx/Male_Casual.fbx",
  "quaternius-fbx/Horse.fbx",
];
const PATHS = [undefined, ...(CORPUS ? REAL : [])].map((path) => [path ?? "the demo", path]);

test.for(PATHS)("on %s, a set height holds for every jump", { timeout: 60_000 }, async ([, path]) => {
  const moveset = (await loadCharacter(path)).moveset();
  const others = [
    {},
    { "fade.style": "inertial" },
    { "jump.windUp": 0 },
    { "feet.lock": true },
    { "jump.mode": "running" },
  ];
  for (const settings of STYLES.flatMap((style) => others.map((other) => ({ ...style, ...other, "jump.rise": 1.2 }))))
    for (const kind of Object.keys(STICKS))
      for (const cycles of [0, 0.5]) {
        const { rise } = watch(moveset, settings, kind, cycles);
        expect(Math.abs(rise / 1.2 - 1), `${kind} ${JSON.stringify(settings)}`).toBeLessThan(0.02);
      }
});

test.for(PATHS)(
  "on %s, the tuner meets a height in every jump of the course",
  { timeout: 60_000 },
  async ([, path]) => {
    const moveset = (await loadCharacter(path)).moveset();
    const tuned = tune(moveset, { settings: { "jump.boost": 0.6 }, targets: { rise_m: 1.2 }, tries: 10 });
    const rises = simulate(moveset, tuned.settings).flatMap(({ air_s, rise_m }) => (air_s ? rise_m : []));
    expect(rises.map((rise) => Math.abs(rise / 1.2 - 1) < 0.02)).toEqual([true, true, true]);
    expect(tuned).toMatchObject({ met: true, goals: { rise_m: 1.2, walking_rise_m: 1.2, running_rise_m: 1.2 } });
  },
);

test("a running jump that is set apart stays so", { timeout: 60_000 }, async () => {
  const moveset = (await loadCharacter()).moveset();
  const first = tune(moveset, { settings: {}, targets: { rise_m: 0.1, running_rise_m: 0.9 }, tries: 0 });
  const second = tune(moveset, { settings: first.settings, targets: { rise_m: 0.5 }, tries: 0 });
  const rises = ({ settings }) => Object.keys(STICKS).map((kind) => watch(moveset, settings, kind).rise);
  expect(rises(first)).toEqual([0.1, 0.1, 0.9].map((rise) => expect.closeTo(rise, 2)));
  expect(rises(second)).toEqual([0.5, 0.5, 0.9].map((rise) => expect.closeTo(rise, 2)));
  expect([first.met, second.met]).toEqual([true, true]);
});

test("the plan is what is played", async () => {
  const moveset = (await loadCharacter()).moveset();
  const others = [
    { "jump.boost": 0.6 },
    { "jump.rise": 0.7, "jump.trim": false },
    { "jump.mode": "standing", "jump.windUp": 0.2 },
  ];
  for (const settings of STYLES.flatMap((style) => others.map((other) => ({ ...style, ...other }))))
    for (const kind of Object.keys(STICKS)) {
      const plan = planJumps(moveset, resolveTuning(characterMetricsOf(moveset), settings))[kind];
      const played = watch(moveset, settings, kind);
      const label = `${kind} ${JSON.stringify(settings)}`;
      expect(Math.abs(played.delay - plan.delay), label).toBeLessThan(1.01 / RATE);
      expect(Math.abs(played.air - plan.air), label).toBeLessThan(2 / RATE);
      expect(played.height, label).toBeCloseTo(plan.height, 2);
    }
});
