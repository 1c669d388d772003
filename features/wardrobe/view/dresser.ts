import { type BufferGeometry, type Color, Mesh, type MeshStandardMaterial, type Object3D } from "three";
import type { Dressing } from "../../../components/stage/dressing.ts";
import { latest } from "../../../core/memo.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { range } from "../../../math/numbers.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import { catalogueOf, slotsGiven, surfaceId } from "../fitting/catalogue.ts";
import { coveredVertices, isHidden, wear } from "../fitting/wear.ts";

/** One primitive, with what it was before it was dressed. */
interface Sheet {
  geometry: BufferGeometry;
  corners?: Uint32Array;
  colour: Color;
  untinted: Color;
}

/** Puts outfits on a model from `loadModel`. It changes geometry and colours in place, since a look shares both. */
export function attachDresser(model: Object3D, body: BakedFile): Dressing {
  const nodes: { object: Object3D; sheets: Sheet[] }[] = [];
  const joints: Object3D[] = [];
  model.traverse((object) => {
    const { node, joint } = object.userData;
    if (joint !== undefined) joints[joint] = object;
    if (node === undefined) return;
    const meshes = [object, ...object.children.filter((child) => child.userData.node === undefined)];
    nodes[node] = { object, sheets: meshes.filter((each) => each instanceof Mesh).map(sheetOf) };
  });
  const catalogue = latest((slots: Appearance["parts"]) => catalogueOf(body, slots));
  const putOn = latest((appearance: Appearance) => {
    const { on, off, covers } = wear(catalogue(slotsGiven(appearance.parts)), appearance);
    nodes.forEach(({ object, sheets }, node) => {
      const piece = on.find((each) => each.node === node);
      object.visible = !off.some((each) => each.node === node);
      if (piece?.hung) {
        piece.hung.matrix.decompose(object.position, object.quaternion, object.scale);
        joints[piece.hung.joint].add(object);
      }
      sheets.forEach((sheet, i) => {
        sheet.colour.set((piece?.tinted[i] && piece.tint) || sheet.untinted);
        hideSkin(sheet, coveredVertices(covers, surfaceId(node, i), sheet.geometry.attributes.position.count));
      });
    });
  });
  return { appear: ({ outfit, parts }) => putOn({ outfit, parts }) };
}

function sheetOf(mesh: Mesh): Sheet {
  // A pack has one material for the character and all that it carries.
  const material = (mesh.material as MeshStandardMaterial).clone();
  mesh.material = material;
  const { geometry } = mesh;
  if (!geometry.index) geometry.setIndex(range(geometry.attributes.position.count));
  return { geometry, colour: material.color, untinted: material.color.clone() };
}

/** A hidden triangle shrinks to a point. */
function hideSkin(sheet: Sheet, covered: Uint8Array | null): void {
  const { index } = sheet.geometry;
  if (!index || !(covered || sheet.corners)) return;
  sheet.corners ??= Uint32Array.from(index.array);
  index.array.set(sheet.corners);
  for (let at = 0; at < index.count; at += 3) if (isHidden(covered, sheet.corners, at)) index.array.fill(0, at, at + 3);
  index.needsUpdate = true;
}
