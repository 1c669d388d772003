import { beforeAll, expect, test } from "vitest";
import { openProject } from "../../../cli/baking/open-project.ts";
import { locate } from "../../../cli/files/locate.ts";
import { publishedMesh } from "../../../cli/publish/mesh.ts";
import { writeGlb } from "../../../exporters/gltf/write-glb.ts";
import { catalogueOf, readCatalogue } from "../../../features/wardrobe/fitting/catalogue.ts";
import { wear, wornBy } from "../../../features/wardrobe/fitting/wear.ts";
import { stockWardrobes } from "../../../features/wardrobe/node/wardrobes.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { pickCharacter } from "../../../project/library/library.ts";
import { readGlb, reopen } from "../../exporters/gltf-support.js";
import { CORPUS, loadCharacter } from "../../support/characters.js";

let pip;
beforeAll(async () => {
  const location = locate();
  const opened = await openProject(location);
  pip = pickCharacter(opened.library, opened.project);
  await stockWardrobes(location, opened, [pip]);
});

const exported = (character, appearance) =>
  writeGlb(character, [{ name: "clip", clip: character.assets[0].retargeted() }], { appearance });
const meshesIn = async (glb) => (await readGlb(glb)).listMeshes().map((mesh) => mesh.getName());
const hidden = ({ body }) => wornBy(body, {}).off.map(({ name }) => name);
const HATTED = { outfit: { wear: { hat: "hat" } } };

test.each([
  ["hair under a hat", HATTED],
  [
    "two things in one hand",
    {
      outfit: { wear: { hat: "hat", "right hand": "sword" } },
      parts: { hat: { bone: "RightHand" }, wings: { slot: "body", bone: "RightHand" } },
    },
  ],
  [
    "everything",
    { outfit: { wear: { hair: "Pigtails", top: "tunic", shoes: "boots", wings: "wings", "right hand": "sword" } } },
  ],
])("an export with %s shows all of it when opened again, and exports the same", async (_, appearance) => {
  const glb = await exported(pip, appearance);
  const again = await reopen(glb);
  expect(hidden(again)).toEqual([]);
  expect((await meshesIn(await exported(again, {}))).sort()).toEqual((await meshesIn(glb)).sort());
});

test("hat hair is worn in any file that has no other hair, and can be taken off", async () => {
  const io = await createIO();
  const document = await io.readBinary(await exported(pip, HATTED));
  for (const mesh of document.getRoot().listMeshes()) mesh.setExtras({ ...mesh.getExtras(), worn: undefined });
  const again = await reopen(await io.writeBinary(document));
  expect(hidden(again)).toEqual([]);
  expect(wornBy(again.body, { outfit: { wear: { hair: null } } }).off.map(({ name }) => name)).toEqual(
    ["base", "bangs", "back", "sides"].map((piece) => `HatHair_${piece}`),
  );
});

test.skipIf(!CORPUS)("weapons that were given slots of their own stay in the hand", async () => {
  const knight = await loadCharacter("kaykit-adventurers/Knight.glb");
  const [first, second] = catalogueOf(knight.body).slots.find(({ name }) => name === "left hand").choices;
  const appearance = { outfit: { wear: { "left hand": first.name } }, parts: { [second.name]: { slot: "spare" } } };
  const glb = await exported(knight, appearance);
  const { body, rig } = await reopen(glb);
  const alone = { location: { root: ".", file: null }, project: {}, others: [] };
  const published = await publishedMesh({ ...alone, character: { name: "Knight", rig }, glb: body.mesh.glb });
  for (const each of [body.mesh.glb, published.glb])
    expect(wear(readCatalogue(jsonOfGlb(each), rig, {}), {}).off).toEqual([]);
});
