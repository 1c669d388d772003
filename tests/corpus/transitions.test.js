import { describe, expect, test } from "vitest";
import { expectNear } from "../analysis/near.js";
import { percent } from "../support/accuracy.js";
import { loadCharacter, PACKS } from "../support/characters.js";
import { characterOf, framesOf, rowsOf, strippedOf } from "../support/twins.js";
import { assetOf, CORPUS, rowOf } from "./corpus.js";

/** Spans of long takes, in seconds. Their kinds are model-labelled, from the hips' paths. */
const CUTS = [
  ["06_02", 0, 3, "start"],
  ["06_02", 0.8, 2.6, "start"],
  ["06_02", 1, 4, "start"],
  ["131_01", 4.6, 7, "stop"],
  ["131_03", 6.9, 8.6, "stop"],
  ["131_01", 5.2, 7.4, "stop"],
  ["10_03", 0.7, 2.2, "stop"],
  ["01_01", 7.9, 10.2, "turn"],
  ["01_01", 15.6, 18, "turn"],
];

async function cutOf(take, from, to) {
  return formsOf(await assetOf(`cmu-bvh/${take}.bvh`), from, to);
}

function formsOf(asset, from, to) {
  const { takes, ...truth } = strippedOf(framesOf(asset, from, to), asset.rig);
  // Each keeps the take's name, which decides the kind where motion cannot.
  const named = Object.entries(takes).map(([form, take]) => [`${asset.name} ${form}`, take]);
  const rows = rowsOf(characterOf(asset, Object.fromEntries(named)));
  return {
    ...truth,
    rows: Object.fromEntries(Object.keys(takes).map((form) => [form, rows[`${asset.name} ${form}`]])),
  };
}

/** How far each form's distance and turn are from the hips' own. */
const errorsOf = ({ distance, turn, rows }) =>
  Object.entries(rows)
    .map(
      ([form, row]) =>
        `${form} ${row.kind} ${percent(row.distance_m / distance - 1)} ${(row.turn_deg - turn).toFixed(0)}°`,
    )
    .join(", ");

describe.skipIf(!CORPUS)("real transitions", () => {
  test.for(CUTS)("%s from %f s to %f s is a %s", async ([take, from, to, kind], { annotate }) => {
    const { distance, turn, rows } = await cutOf(take, from, to);
    await annotate(errorsOf({ distance, turn, rows }));
    for (const row of Object.values(rows)) expect(row).toMatchObject({ kind, loop: false, stance: "stand" });
    // The hips only wander in a turn, by some 40 cm, so there the chords that stand for the truth miss a few of those.
    expectNear(rows.travelling.distance_m, distance, kind === "turn" ? 0.04 : 0.05 * distance);
    for (const row of [rows.travelling, rows.still]) expectNear(row.turn_deg, turn, 10);
    if (kind === "turn") return expectNear(rows.unturned.turn_deg, turn, 0.15 * Math.abs(turn));
    expect(rows.still.speed_doubt).toBe("changing-speed");
  });

  // A known miss: this dancer stops by spinning on one foot, and reads 13% long.
  for (const [take, from, to] of CUTS.filter((cut) => cut[3] !== "turn"))
    test(`${take} from ${from} s has its distance in place`, { fails: take === "131_03" }, async () => {
      const { distance, rows } = await cutOf(take, from, to);
      expectNear(rows.still.distance_m, distance, 0.06 * distance);
    });

  test("a run with its hips pinned has a range that holds its true speed, and says why", async () => {
    const row = await rowOf("../cases/reported/hips-locked/run.glb");
    expect(row.speed_doubt).toBe("pinned-hips");
    expect([row.speed_low_mps < 5.019, row.speed_high_mps > 5.019]).toEqual([true, true]);
  });
});

for (const [name, path] of Object.entries(PACKS))
  test(`the transitions of ${name} keep their kind and their turn in place`, async ({ annotate }) => {
    const character = await loadCharacter(path);
    for (const [clip, { kind, root_motion }] of Object.entries(rowsOf(character))) {
      if (!["start", "stop", "pivot", "turn"].includes(kind) || !(root_motion || kind === "turn")) continue;
      const forms = formsOf(character.assets.find((asset) => asset.name === clip));
      await annotate(`${clip}: ${errorsOf(forms)}`);
      expect(forms.rows.still.kind, clip).toBe(kind);
      expect(Math.abs(forms.rows.still.turn_deg - forms.turn), clip).toBeLessThan(10);
    }
  });

test.skipIf(!CORPUS).for([
  ["kaykit-adventurers/Knight.glb", "Running_B"],
  ["kaykit-adventurers/Knight.glb", "Running_Strafe_Left"],
  ["blockbench/demon_knight.bbmodel", "run"],
])("in %s, %s paws at the floor and is level all the same", async ([file, clip]) => {
  expect((await rowOf(file, clip)).slope_deg).toBe(0);
});
