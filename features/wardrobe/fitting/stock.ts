import type { Document, Node } from "@gltf-transform/core";
import { distinct } from "../../../core/distinct.ts";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { readScene } from "../../../loaders/formats/read-scene.ts";
import { stemOf } from "../../../loaders/scene/file-types.ts";
import type { Sidecars } from "../../../loaders/scene/scene.ts";
import { isTargetFile } from "../../face/model/target-files.ts";
import { addTargetMeshes } from "../../face/model/target-meshes.ts";
import { type Catalogue, type Label, readCatalogue, type WardrobeProblem } from "./catalogue.ts";
import { Cloth } from "./cloth.ts";
import { readObjPoints } from "./obj.ts";
import { isObj, itemsOf, readShapes } from "./shapes.ts";
import { Skin } from "./skin.ts";
import { GARMENT, isGarment, isSkinned, slotNamed } from "./slots.ts";
import { boundOf, merged, type Surface } from "./surfaces.ts";
import { Tailor } from "./tailor.ts";
import type { Parts } from "./wardrobe-schema.ts";
import { pieceWriter } from "./write-pieces.ts";

export interface WardrobeFile {
  /** From the project's folder. */
  file: string;
  /** It throws if the file cannot be opened. */
  read(): Uint8Array;
  sidecars: Sidecars;
}

/** What each may be worn over. */
const LAYERS: Record<string, string | undefined> = { top: "bottom", bottom: "socks", shoes: "socks" };

/**
 * A character's GLB with all of a wardrobe folder fitted to it, each mesh with a `Label`. Stages and exports then only
 * choose among its meshes. What cannot be worn is listed in its scene's extras, and the rest still goes in.
 */
export async function stockBody(
  { rig, guesses }: BakedFile,
  glb: Uint8Array,
  files: readonly WardrobeFile[],
  parts: Parts,
): Promise<Uint8Array> {
  const io = await createIO();
  const document = await io.readBinary(glb);
  const problems: WardrobeProblem[] = [];
  const attempt = async (file: string, work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      const message = error instanceof InputError ? error.message : `It could not be read (${messageOf(error)}).`;
      problems.push({ file, message });
    }
  };

  const targets: { file: string; document: Document }[] = [];
  for (const { file, read, sidecars } of files.filter((each) => isTargetFile(each.file)))
    await attempt(file, async () => {
      const found = isObj(file) ? readObjPoints(read()) : (await readScene(read(), sidecars)).model?.document;
      if (!found?.getRoot().listMeshes().length) throw new InputError("It holds no mesh, so it gives no expression.");
      targets.push({ file, document: found });
    });
  problems.push(...addTargetMeshes(document, targets));

  const catalogue = readCatalogue(jsonOfGlb(glb), rig, parts);
  const skin = new Skin(boundOf(document), catalogue);
  const [tailor, write] = [new Tailor(skin, catalogue, guesses), pieceWriter(document, skin.bound)];
  const names = catalogue.slots.flatMap(({ choices }) => choices.map(({ name }) => name));
  const added: Node[][] = [];
  for (const { file, read, sidecars } of files.filter((each) => !isTargetFile(each.file)))
    await attempt(file, async () => {
      const { shapes, declared, notices } = await readShapes(file, read(), sidecars);
      problems.push(...notices.map((message) => ({ file, message })));
      for (const item of itemsOf(file, shapes))
        await attempt(file, () => {
          const choice = distinct([...names, item.name])[names.length];
          const { slot: named = suggestedSlot(item.name, file), bone } = parts[choice] ?? {};
          const { slot, pieces } = tailor.fit(item, named, declared, bone);
          names.push(choice);
          added.push(pieces.map((piece) => write(piece, { choice, slot, file, mirrored: piece.mirrored })));
        });
    });
  addCovers(document, added, skin, catalogue);
  document.getRoot().getDefaultScene()?.setExtras({ problems });
  return io.writeBinary(document);
}

/** By its own name, its file's, or a folder's. Names say that it is a garment, but not which. */
function suggestedSlot(name: string, file: string): string | undefined {
  const folders = file
    .replace(/^(.*\/)?wardrobe\//i, "")
    .split("/")
    .slice(0, -1);
  const slot = [name, stemOf(file), ...folders.reverse()].map(slotNamed).find(Boolean);
  return slot && isGarment(slot) ? GARMENT : slot;
}

/** Notes on each garment and pair of shoes what it hides: skin, and garments that are worn under it. */
function addCovers(document: Document, choices: readonly Node[][], skin: Skin, own: Catalogue): void {
  const nodes = document.getRoot().listNodes();
  const labelOf = (node: Node): Label | undefined => node.getExtras().piece as Label | undefined;
  const ownSlots = new Map(
    own.slots.flatMap(({ name, choices }) => choices.flatMap(({ pieces }) => pieces.map(({ node }) => [node, name]))),
  );
  const slotOf = (node: number): string | undefined => labelOf(nodes[node])?.slot ?? ownSlots.get(node);
  const covers = (slot = ""): boolean => isSkinned(slot) || slot === "shoes";
  const surfaces = boundOf(document).surfaces.filter(({ node }) => slotOf(node) === undefined || covers(slotOf(node)));
  for (const { node, geometry } of surfaces) if (slotOf(node)) skin.lendNormals(geometry);
  const inSlot = (slot: string | undefined): Surface[] => surfaces.filter(({ node }) => slotOf(node) === slot);
  for (const pieces of choices) {
    const label = labelOf(pieces[0]);
    if (!label || !covers(label.slot)) continue;
    const worn = surfaces.filter(({ node }) => pieces.includes(nodes[node]));
    const cloth = new Cloth(merged(worn.map(({ geometry }) => geometry)), skin.height);
    const under = LAYERS[label.slot];
    label.cover = { ...cloth.coverOf(inSlot(undefined)), ...(under && cloth.coverOf(inSlot(under), 0)) };
  }
}
