import { describe, expect, test } from "vitest";
import { planFor } from "../../exporters/engines/plan.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { controllerFor, hold, press, until } from "../locomotion/drive.js";
import { CORPUS, loadCharacter } from "../support/characters.js";

const PACES = { standing: {}, walking: { z: 1 }, running: { z: 1, sprint: true } };

describe.each([
  ["the demo", undefined, true],
  ["a character with no running jump", "kaykit-adventurers/Knight.glb", CORPUS],
  ["a character with one", "viverse-mannequin", CORPUS],
])("%s", (_, path, runs) => {
  test
    .skipIf(!runs)
    .each([{}, { "jump.trim": false }, { "jump.mode": "standing" }, { "jump.mode": "running", "jump.windUp": 0.05 }])(
    "exports the wind-up and the clip that it plays at each pace, with %j",
    async (settings) => {
      const character = await loadCharacter(path);
      const plan = planFor({ character, settings }, {}, ({ name }) => name);
      const constants = Object.fromEntries(plan.constants.map(({ name, value }) => [name, value]));
      for (const input of Object.values(PACES)) {
        const controller = hold(controllerFor(character.moveset(), settings), 2, input);
        const { speed } = controller.motor;
        const running = speed > constants.running_above;
        const pace = running ? "running_" : speed > constants.walking_above ? "walking_" : "";
        press(controller, { ...input, jump: true });
        const delay = STEP + until(controller, input, ({ jumper }) => jumper.airborne);
        expect(Math.abs(constants[`${pace}wind_up`] - delay)).toBeLessThan(1.01 * STEP);
        const { move } = controller.jumper;
        expect(constants[running ? "running_lift_off" : "lift_off"]).toBe(move.from);
        expect(plan.roles[running ? "running-jump" : "jump"].clip.duration).toBeCloseTo(move.clip.duration);
      }
    },
  );
});

test.each([{ "jump.boost": -1 }, { "jump.rise": 0.0001 }])(
  "a jump of next to no height, by %j, exports the gravity that a ledge has",
  async (settings) => {
    const character = await loadCharacter();
    const plan = planFor({ character, settings }, {}, ({ name }) => name);
    const constants = Object.fromEntries(plan.constants.map(({ name, value }) => [name, value]));
    const { motor, tuning } = controllerFor(character.moveset(), settings);
    expect(constants.fall_gravity).toBeCloseTo(motor.gravity(tuning) * tuning["jump.fallGravity"], 3);
    expect(constants.jump_velocity ** 2 / (2 * constants.gravity)).toBeLessThan(0.03);
  },
);
