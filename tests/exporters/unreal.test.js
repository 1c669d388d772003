import { beforeAll, describe, expect, test } from "vitest";
import { exportUnreal } from "../../exporters/engines/unreal.ts";
import { markedFeet } from "../../exporters/engines/unreal-markers.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { lerp, range } from "../../math/numbers.ts";
import { controllerFor, hold, press, until } from "../locomotion/drive.js";
import { percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { glbOf, readGlb } from "./gltf-support.js";
import { curveTable, jumpHeight, nextVelocity, playedSpeed } from "./unreal-model.js";

async function exported(character, settings = {}) {
  const files = await exportUnreal({ character, settings }, { mesh: false, clips: [] });
  const text = (ending) => Object.entries(files).find(([path]) => path.endsWith(ending))[1];
  return { glb: glbOf(files), data: JSON.parse(text(".json")), curve: curveTable(text(".csv")) };
}

const REAL = [
  "quaternius-ual",
  "viverse-mannequin",
  "kaykit-adventurers/Knight.glb",
  "khronos/Fox.glb",
  "cmu-bvh/12_01.bvh",
];

describe.each([["the demo"], ...REAL.map((path) => [path, path])])("%s", (_, path = undefined) => {
  test.skipIf(path && !CORPUS)(
    "plays within 2% of the ground's speed, from the full walk to beyond the run",
    async ({ annotate }) => {
      const character = await loadCharacter(path);
      const { glb, data, curve } = await exported(character);
      const animations = (await readGlb(glb)).listAnimations();
      const samples = data.gaits.map(({ clip, markers }, i) => {
        const [length] = animations
          .find((each) => each.getName() === clip)
          .listSamplers()[0]
          .getInput()
          .getMax([]);
        return {
          length,
          // As the script sets them, which tests/slow/engines/unreal.test.js holds it to.
          rateScale: length / data.cycle,
          markers: Object.entries(markers).map(([name, phase]) => ({ name, time: phase * length })),
          stride: 100 * character.moveset().gaits[i].forward.stride,
        };
      });
      const speeds = range(401).map((i) => lerp(0, 1.4 * data.constants.RUN_SPEED, i / 400));
      const ratios = speeds
        .filter((speed) => curve("Moving", speed) === 1)
        .map((speed) => playedSpeed(samples, curve("Pace", speed), curve("PlayRate", speed)) / speed);
      await annotate(`within ${percent(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1))), 2)}`);
      expect(ratios.length).toBeGreaterThan(200);
      expect(Math.min(...ratios)).toBeGreaterThan(0.98);
      expect(Math.max(...ratios)).toBeLessThan(1.02);
    },
  );
});

test("feet that land in another order in another gait, or together, get no marker", () => {
  const gait = (phases) => ({ footsteps: Object.entries(phases).map(([foot, fraction]) => ({ foot, fraction })) });
  const walk = gait({ a: 0.1, b: 0.35, c: 0.6, d: 0.85 });
  expect(markedFeet([walk, gait({ c: 0, d: 0.2, a: 0.5, b: 0.7 })])).toEqual(["a", "b", "c", "d"]);
  expect(markedFeet([walk, gait({ a: 0, c: 0.2, b: 0.5, d: 0.7 })])).toEqual(["a", "b", "d"]);
  expect(markedFeet([walk, gait({ a: 0, d: 0.02, b: 0.5, c: 0.52 })])).toEqual(["a", "b"]);
});

describe("Character Movement", () => {
  const settings = { "jump.airControl": 0.3, "jump.style": "ballistic", "jump.height": 0.9 };
  let pip, movement, constants, curve;
  beforeAll(async () => {
    pip = await loadCharacter();
    const files = await exported(pip, settings);
    ({ movement, constants } = files.data);
    curve = files.curve;
  });

  /** Seconds until a sprinting character's velocity, in m/s, is as `done` wants it. */
  function timeUntil(velocity, input, falling, done) {
    const sprinting = { ...movement, max_walk_speed: constants.RUN_SPEED };
    let steps = 0;
    for (let v = velocity; !done(v[0] / 100, v[1] / 100) && steps < 1e4; steps++)
      v = nextVelocity(sprinting, v, input, falling, STEP);
    return steps * STEP;
  }
  const running = () => hold(controllerFor(pip.moveset(), settings), 2, { z: 1, sprint: true });

  test("starts, stops and turns as the controller does", () => {
    const top = constants.RUN_SPEED;
    const fast = (_, z) => z > 0.0099 * top;
    const started = until(controllerFor(pip.moveset(), settings), { z: 1, sprint: true }, ({ motor }) =>
      fast(motor.vx, motor.vz),
    );
    expect(Math.abs(timeUntil([0, 0], [0, 1], false, fast) - started)).toBeLessThan(1.5 * STEP);
    const stopped = until(running(), {}, ({ motor }) => motor.speed < 1e-6);
    expect(Math.abs(timeUntil([0, top], null, false, (_, z) => z === 0) - stopped)).toBeLessThan(1.5 * STEP);
    const round = (x, z) => Math.atan2(x, z) > 0.9 * (Math.PI / 2);
    const turned = until(running(), { x: 1, sprint: true }, ({ motor }) => round(motor.vx, motor.vz));
    const back = (_, z) => z < -0.009 * top;
    const reversed = until(running(), { z: -1, sprint: true }, ({ motor }) => back(motor.vx, motor.vz));
    expect(Math.abs(timeUntil([0, top], [0, -1], false, back) / reversed - 1)).toBeLessThan(0.05);
    expect(Math.abs(timeUntil([0, top], [1, 0], false, round) / turned - 1)).toBeLessThan(0.05);
  });

  test("jumps as high, and steers and brakes as much in the air", () => {
    const airborne = (controller, input) => {
      until(press(controller, { ...input, jump: true }), input, ({ jumper }) => jumper.airborne);
      return controller;
    };
    expect(jumpHeight(movement)).toBeCloseTo(90, 0);
    const steered = hold(airborne(hold(controllerFor(pip.moveset(), settings), 0.2), {}), 6 * STEP, { z: 1 }).motor.vz;
    const inUnreal = range(6).reduce((v) => nextVelocity(movement, v, [0, 1], true, STEP), [0, 0]);
    expect(inUnreal[1]).toBeCloseTo(100 * steered, 2);
    const braked = hold(airborne(running(), { z: 1, sprint: true }), 6 * STEP, {}).motor.vz;
    const left = range(6).reduce((v) => nextVelocity(movement, v, null, true, STEP), [0, constants.RUN_SPEED]);
    expect(left[1]).toBeCloseTo(100 * braked, 2);
  });

  test("the curve table holds every constant", () => {
    expect(Object.keys(constants)).toEqual(expect.arrayContaining(["GRAVITY", "RUNNING_WIND_UP"]));
    for (const [name, value] of Object.entries(constants)) expect(curve(name, 0)).toBe(value);
  });
});
