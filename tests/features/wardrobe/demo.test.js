import { beforeAll, expect, test } from "vitest";
import { openProject } from "../../../cli/baking/open-project.ts";
import { locate } from "../../../cli/files/locate.ts";
import { catalogueOf } from "../../../features/wardrobe/fitting/catalogue.ts";
import { pokeMeter } from "../../../features/wardrobe/fitting/poke.ts";
import { wear } from "../../../features/wardrobe/fitting/wear.ts";
import { stockWardrobes } from "../../../features/wardrobe/node/wardrobes.ts";
import { pickCharacter } from "../../../project/library/library.ts";

let pip;
let stored;
let catalogue;

beforeAll(async () => {
  const location = locate();
  const opened = await openProject(location);
  pip = pickCharacter(opened.library, opened.project);
  await stockWardrobes(location, opened, [pip]);
  stored = opened.project.characters.Pip;
  catalogue = catalogueOf(pip.body, stored.parts);
});

const namesOf = (choices) => choices.map(({ name }) => name).sort();

test("every part finds its slot", () => {
  expect(Object.fromEntries(catalogue.slots.map(({ name, choices }) => [name, namesOf(choices)]))).toEqual({
    hair: ["Hair", "Pigtails", "Ponytail"],
    hat: ["hat"],
    scarf: ["Scarf"],
    top: ["sweater", "tunic"],
    wings: ["wings"],
    "right hand": ["sword"],
    bottom: ["shorts", "trousers"],
    shoes: ["Shoes", "boots"],
  });
  expect(namesOf(catalogue.hatHair)).toEqual(["HatHair"]);
});

test("the outfits wear everything between them, with no problem", () => {
  const worn = [stored.outfit, ...Object.values(stored.outfits)].map((outfit) => wear(catalogue, { outfit }));
  expect(worn.flatMap(({ problems }) => problems)).toEqual([]);
  expect(namesOf([...new Set(worn.flatMap(({ choices }) => choices))])).toEqual(
    namesOf([...catalogue.slots.flatMap(({ choices }) => choices), ...catalogue.hatHair]),
  );
});

test.each([
  ["sweater", "shorts"],
  ["sweater", "trousers"],
  ["tunic", "shorts"],
  ["tunic", "trousers"],
])("no skin comes through the %s and %s in a walk, a run or a jump", async (top, bottom) => {
  const measure = await pokeMeter(pip.body.mesh.glb, pip.rig, { outfit: { wear: { top, bottom } } });
  const rows = ["walk", "run", "jump"].flatMap((clip) =>
    measure(pip.assets.find(({ name }) => name === clip).retargeted()).map((row) => ({ clip, ...row })),
  );
  expect(rows).toHaveLength(6);
  expect(rows.filter((row) => row.poke_share > 0 || row.depth_m > 0)).toEqual([]);
  // A crouch does push skin through, so it is the hiding of that skin that passes the test.
  expect(rows.some((row) => row.bare_share > 0)).toBe(true);
});
