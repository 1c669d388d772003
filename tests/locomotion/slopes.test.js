import { beforeAll, describe, expect, test } from "vitest";
import { SLOPES, STANDARD } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { withSlopeClips } from "../support/slope-clips.js";
import { RADIANS } from "../support/twins.js";
import { controllerFor, hold, jointAt } from "./drive.js";

const hill = (degrees) => ({ ...FLAT, groundHeight: (_, z) => z * Math.tan(degrees * RADIANS) });

/** The weight of each clip that plays, by its name. */
function playing({ request: { layers } }) {
  const shown = layers.list.slice(0, layers.count).filter(({ weight }) => weight > 1e-3);
  return Object.fromEntries(shown.map(({ feet, weight }) => [feet.clip.name, weight]));
}

describe("on the demo", () => {
  let moveset;
  beforeAll(async () => {
    moveset = withSlopeClips(await loadCharacter(), [-15, 8, 15]).moveset();
  });

  test.each([
    [0, { z: 1 }, { walk: 1 }],
    [4, { z: 1 }, { walk: 0.5, "walk up 8": 0.5 }],
    [11.5, { z: 1 }, { "walk up 8": 0.5, "walk up 15": 0.5 }],
    [25, { z: 1 }, { "walk up 15": 1 }],
    [15, { z: -1 }, { "walk down 15": 1 }],
    [15, { x: 1 }, { walk: 1 }],
    [15, { z: 1, sprint: true }, { "run up 15": 1 }],
    [15, {}, { idle: 1 }],
  ])("a slope of %d° with %j plays %j", (degrees, input, weights) => {
    const controller = hold(controllerFor(moveset, {}, hill(degrees)), 2, input);
    const near = Object.entries(weights).map(([name, weight]) => [name, expect.closeTo(weight, 1)]);
    expect(playing(controller)).toEqual(Object.fromEntries(near));
  });

  test("a strafe uphill does not play the forward climb", () => {
    const controller = hold(controllerFor(moveset, {}, hill(15)), 2, { z: 1, strafe: true, aim: Math.PI / 2 });
    expect(Object.keys(playing(controller)).filter((name) => name.includes(" up "))).toEqual([]);
  });

  test("stairs are no slope", () => {
    const stairs = { ...FLAT, groundHeight: (_, z) => 0.07 * Math.floor(z / 0.3) };
    hold(controllerFor(moveset, {}, stairs), 4, { z: 1 }, (controller) =>
      expect(Object.keys(playing(controller)).filter((name) => name.includes(" up "))).toEqual([]),
    );
  });

  test.each([false, true])("with the lock %s, the feet meet an even slope that a clip was made for", (lock) => {
    const { rig, standing } = moveset;
    const world = hill(15);
    const controller = hold(controllerFor(moveset, { "feet.lock": lock }, world), 1.5, { z: 1 });
    hold(controller, 1, { z: 1 }, () => {
      const heights = rig.legs.map(({ toe }, leg) => {
        const [x, y, z] = jointAt(controller, toe);
        return y - world.groundHeight(x, z) - standing[leg];
      });
      expect(Math.abs(Math.min(...heights))).toBeLessThan(0.02 * rig.legLength);
    });
  });

  test("they change nothing on level ground, or when turned off", () => {
    const without = { ...moveset, slopes: [] };
    expect(simulate(moveset, {}, STANDARD)).toEqual(simulate(without, {}, STANDARD));
    expect(simulate(moveset, { "blend.slopes": false }, SLOPES)).toEqual(simulate(without, {}, SLOPES));
  });
});

for (const path of [undefined, "viverse-mannequin", "ozz-pab"]) {
  test.skipIf(path && !CORPUS)(
    `slope clips keep the feet of ${path ?? "the demo"} nearer the hills`,
    async ({ annotate }) => {
      const moveset = withSlopeClips(await loadCharacter(path), [-15, 15]).moveset();
      expect(moveset.slopes.map(({ pace }) => pace)).toEqual([0, 0, 1, 1]);
      // Under way, since a character at rest has only its level idle.
      const [stand, walk, sprint] = SLOPES.segments;
      const course = { ...SLOPES, segments: [stand, { ...walk, name: "start", duration_s: 0.75 }, walk, sprint] };
      const [[off, offWith], [on, onWith]] = [false, true].map((lock) =>
        [false, true].map((used) => simulate(moveset, { "feet.lock": lock, "blend.slopes": used }, course).slice(2)),
      );
      const legs = (metres) => percent(metres / moveset.rig.legLength);
      for (const i of [0, 1]) {
        const pair = (a, b, column) => `${legs(a[i][column])} → ${legs(b[i][column])}`;
        const cells = {
          float: pair(off, offWith, "float_m"),
          sink: pair(off, offWith, "sink_m"),
          "locked pelvis": pair(on, onWith, "lock_pelvis_m"),
        };
        await annotate(`${off[i].segment}: ${figures(cells)}`);
        const speed = on[i].travel_m / on[i].duration_s;
        expect(offWith[i].float_m).toBeLessThan(0.8 * off[i].float_m);
        expect(offWith[i].slide_mps).toBeLessThan(off[i].slide_mps + 0.01 * speed);
        expect(onWith[i].slide_mps).toBeLessThan(0.013 * speed);
      }
      expect(onWith[1].lock_pelvis_m).toBeLessThan(0.8 * on[1].lock_pelvis_m);
    },
  );
}
