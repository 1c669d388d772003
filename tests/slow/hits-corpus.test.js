import { expect, test } from "vitest";
import { loadPhysics } from "../../features/ragdoll/physics/load.ts";
import { strikeEachLimb } from "../../features/ragdoll/physics/trials.ts";
import { BARRAGE, STANDARD } from "../../locomotion/course/course.ts";
import { figures } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";

const ON = { "hits.physicality": 1 };
const REAL = [
  "kaykit-adventurers/Knight.glb",
  "viverse-mannequin",
  "gdquest-mannequiny",
  "robot-expressive",
  "quaternius-animals/Horse.glb",
];

function spanOf(hits, column, digits) {
  const values = hits.map((hit) => hit[column]);
  return `${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)}`;
}

for (const path of [undefined, ...REAL])
  test.skipIf(path && !CORPUS)(`${path ?? "the demo"} follows its clips, gives and recovers`, async ({ annotate }) => {
    const character = await loadCharacter(path);
    const [moveset, physics] = [character.requireMoveset(ON), await loadPhysics(character.body)];
    const [calm, barrage] = [STANDARD, BARRAGE].map((course) => physics.simulate(moveset, ON, course).log);
    const [once, twice] = [1, 2].map((impulse) => strikeEachLimb(physics, moveset, { ...ON, "hits.impulse": impulse }));
    await annotate(
      figures({
        deflection: `${spanOf(once, "deflection_deg", 0)}°`,
        "at twice the impulse": `${spanOf(twice, "deflection_deg", 0)}°`,
        "back in": `${spanOf(once, "recovery_s", 2)} s`,
        "limbs struck": `${once.length} of ${physics.parts.length - 1}`,
        undisturbed: `${calm.error.toFixed(4)}°`,
        barrage: `${barrage.hits} of ${barrage.throws.length}, ${barrage.pastLimit.toFixed(1)}° past a limit`,
      }),
    );
    expect(calm.error).toBeLessThan(2);
    expect(barrage.pastLimit).toBeLessThan(5);
    for (const { part, recovery_s } of once) expect(recovery_s ?? Infinity, part).toBeLessThan(1);
  });
