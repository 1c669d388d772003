import type { Document } from "@gltf-transform/core";
import { Matrix4, Vector3 } from "three";
import { targetNames } from "../../../loaders/bake/name-targets.ts";
import { stemOf } from "../../../loaders/scene/file-types.ts";
import { best } from "../../../math/numbers.ts";
import { layOver, type Overlay } from "./lay-over.ts";
import { type Numbering, type Shape, shapesOf } from "./shapes.ts";

/** A base mesh that a sculpted copy may be of, with the two counted alike. */
interface Pairing {
  base: Shape;
  numbering: Numbering;
  points: Vector3[];
}

const NEUTRAL = /base|basis|neutral|default/i;

/**
 * Makes a morph target on `body`, a baked model, of each mesh in `files` that is a sculpted copy of one of its meshes.
 * It is named after its file, or after the mesh where a file has several. Returns what was left out, and why.
 */
export function addTargetMeshes(
  body: Document,
  files: readonly { file: string; document: Document }[],
): { file: string; message: string }[] {
  const bases = files.length > 0 ? shapesOf(body) : [];
  return files.flatMap(({ file, document }) => {
    const copies = shapesOf(document);
    const messages: string[] = [];
    let added = false;
    for (const copy of copies) {
      const subject = copies.length > 1 ? `Its mesh "${copy.name}"` : "It";
      const pairings = pairingsOf(bases, copy);
      const fits = pairings.flatMap((pairing) => {
        const overlay = layOver(pairing.numbering.points, pairing.points, spacesOf(pairing.base, copy));
        return overlay ? { ...pairing, ...overlay } : [];
      });
      // Twins such as eyes fit each other as well as themselves, so the name and then the place decide.
      const fit = best(fits, ({ base, gap, moved }) => Number(base.name === copy.name) - gap - Number(moved) / 2);
      if (!fit) {
        messages.push(`${subject} ${mismatch(bases, copy, pairings[0]?.base)}`);
        continue;
      }
      const offsets = offsetsOf(fit);
      if (!offsets.some(Boolean)) continue;
      // A whole character saved once for each expression has the base's mesh names in every file.
      const ownName = copies.length > 1 && copy.name && copy.name !== fit.base.name;
      addTarget(body, fit.base, ownName ? copy.name : stemOf(file), offsets);
      added = true;
    }
    if (copies.length === 0) messages.push("It has no mesh, so it makes no expression.");
    else if (!added && messages.length === 0 && !NEUTRAL.test(stemOf(file)))
      messages.push(
        "It has the same shape as the character, so it makes no expression. Export it with its sculpting applied.",
      );
    return messages.map((message) => ({ file, message }));
  });
}

function pairingsOf(bases: readonly Shape[], copy: Shape): Pairing[] {
  return bases.flatMap((base) =>
    base.numberings.flatMap((numbering, i) => {
      const { points } = copy.numberings.find((each) => each.points.length === numbering.points.length) ?? {};
      const repeats = i > 0 && numbering.points.length === numbering.pointOf.length;
      return points && !repeats ? { base, numbering, points } : [];
    }),
  );
}

/** Either of the two may have been saved in its own space or in its scene's. */
const spacesOf = (base: Shape, copy: Shape): [Matrix4, Matrix4][] =>
  [copy.matrix, new Matrix4()].flatMap((before) =>
    [base.matrix.clone().invert(), new Matrix4()].map((after): [Matrix4, Matrix4] => [before, after]),
  );

function mismatch(bases: readonly Shape[], copy: Shape, sameCount: Shape | undefined): string {
  if (sameCount)
    return `has as many vertices as "${sameCount.name}", but they do not lie near that mesh's, so it makes no expression. Export it with the vertex order kept.`;
  const count = copy.numberings[0].points.length;
  const counts = bases.flatMap(({ name, numberings }) =>
    numberings.map(({ points }) => ({ name, has: points.length })),
  );
  const closest = best(counts, ({ has }) => -Math.abs(has - count));
  const other = closest
    ? `the nearest of the character's meshes, "${closest.name}", has ${closest.has}`
    : "the character has no mesh";
  return `has ${count} vertices, and ${other}, so it makes no expression. Sculpt a copy of the mesh without adding or removing vertices.`;
}

/** Three numbers for each of the base's stored vertices. */
function offsetsOf({ numbering, points, matrix, still }: Pairing & Overlay): Float32Array<ArrayBuffer> {
  const offsets = new Float32Array(3 * numbering.pointOf.length);
  const offset = new Vector3();
  numbering.pointOf.forEach((point, vertex) => {
    offset.copy(points[point]).applyMatrix4(matrix).sub(numbering.points[point]);
    if (offset.length() > still) offset.toArray(offsets, 3 * vertex);
  });
  return offsets;
}

/** It takes the place of a target of the same name. */
function addTarget(body: Document, { mesh, accessors }: Shape, name: string, offsets: Float32Array<ArrayBuffer>): void {
  const [names, weights] = [targetNames(mesh), mesh.getWeights()];
  let from = 0;
  for (const positions of accessors) {
    const own = offsets.slice(from, from + 3 * positions.getCount());
    from += own.length;
    const accessor = body.createAccessor("", positions.getBuffer()).setType("VEC3").setArray(own).setSparse(true);
    for (const primitive of mesh.listPrimitives().filter((each) => each.getAttribute("POSITION") === positions)) {
      const target = primitive.listTargets()[names.indexOf(name)] ?? body.createPrimitiveTarget(name);
      target.setAttribute("POSITION", accessor).setAttribute("NORMAL", null).setAttribute("TANGENT", null);
      if (!names.includes(name)) primitive.addTarget(target);
    }
  }
  mesh.setWeights(targetNames(mesh).map((_, i) => weights[i] ?? 0));
}
