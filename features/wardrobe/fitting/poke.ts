import { type BufferGeometry, Triangle, Vector3 } from "three";
import { type Clip, sampleClip } from "../../../animation/clip.ts";
import { createPose, worldOf } from "../../../animation/pose.ts";
import type { Rig } from "../../../animation/rig.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { range, sum } from "../../../math/numbers.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import type { RowOf } from "../../../tables/table.ts";
import { readCatalogue } from "./catalogue.ts";
import { Cloth } from "./cloth.ts";
import { Skin } from "./skin.ts";
import { boundOf, deform, merged } from "./surfaces.ts";
import { coveredVertices, garmentsIn, isHidden, jointMatrix, wear } from "./wear.ts";

/** Fractions are of the skin under the garment, in the clip's worst frame. `bare_` is with none of that skin hidden. */
export const POKE_COLUMNS = {
  file: "text",
  clip: "text",
  garment: "text",
  poke_share: "number",
  depth_m: "number",
  time_s: "number",
  bare_share: "number",
  bare_depth_m: "number",
  bare_time_s: "number",
} as const;

/** A time is null where no skin is through. */
export type Poke = Omit<RowOf<typeof POKE_COLUMNS>, "file" | "clip" | Time> & Record<Time, number | null>;
type Time = "time_s" | "bare_time_s";

const NONE = { poke_share: 0, depth_m: 0, time_s: null, bare_share: 0, bare_depth_m: 0, bare_time_s: null };

/** A longer clip is sampled evenly. */
const MOST_FRAMES = 90;
/** In body heights. Less is within the thickness of a pixel. */
const SLACK = 0.0003;

/** A garment, and the skin that lies under it in the bind pose. */
interface Pairing {
  name: string;
  garment: BufferGeometry;
  cloth: Cloth;
  /** Each vertex with the area that it stands for, all of it and what is drawn. */
  under: { vertex: number; area: number; drawn: number }[];
}

/** Returns what measures, for a clip on the character's skeleton, how much skin comes through each garment worn. */
export async function pokeMeter(glb: Uint8Array, rig: Rig, appearance: Appearance): Promise<(clip: Clip) => Poke[]> {
  const catalogue = readCatalogue(jsonOfGlb(glb), rig, appearance.parts ?? {});
  const { choices, on, off, covers } = wear(catalogue, appearance);
  const bound = boundOf(await (await createIO()).readBinary(glb));
  const skin = new Skin(bound, catalogue);
  const surfaces = bound.surfaces.filter(({ node }) => ![...on, ...off].some((piece) => piece.node === node));
  const garments = garmentsIn(catalogue, choices);
  if (garments.length === 0 || surfaces.length === 0) return () => [];

  const body = merged(surfaces.map(({ geometry }) => geometry));
  const areas = surfaces.flatMap(({ id, geometry }) =>
    areasOf(geometry, coveredVertices(covers, id, geometry.attributes.position.count)),
  );
  const [point, normal] = [new Vector3(), new Vector3()];
  const read = ({ attributes }: BufferGeometry, vertex: number): [Vector3, Vector3] => [
    point.fromBufferAttribute(attributes.position, vertex),
    normal.fromBufferAttribute(attributes.normal, vertex),
  ];
  const pairings = garments.map(({ name, pieces }): Pairing => {
    const own = bound.surfaces.filter(({ node }) => pieces.some((piece) => piece.node === node));
    const garment = skin.lendNormals(merged(own.map(({ geometry }) => geometry)));
    const cloth = new Cloth(garment.clone(), rig.height);
    const under = areas.flatMap((fraction, vertex) =>
      fraction.area > 0 && cloth.liesOver(...read(body, vertex)) ? { vertex, ...fraction } : [],
    );
    return { name, garment, cloth, under };
  });

  const posed = body.clone();
  const clothed = [...new Set(pairings.flatMap(({ under }) => under.map(({ vertex }) => vertex)))];
  const inverses = bound.frames.map((frame) => frame.clone().invert());
  const [local, joints] = [createPose(rig.skeleton), [...rig.skeleton.parents.keys()]];
  return (clip) => {
    const worst = pairings.map(({ name }): Poke => ({ garment: name, ...NONE }));
    const frames = Math.min(clip.frames, MOST_FRAMES);
    for (const frame of range(frames)) {
      const time = Math.round((frame * (clip.frames - 1)) / (frames - 1)) / clip.fps;
      sampleClip(local, clip, time, joints);
      const world = worldOf(local, rig.skeleton.parents);
      const matrices = inverses.map((inverse, joint) => jointMatrix(world, joint).multiply(inverse));
      deform(posed, body, matrices, clothed);
      for (const { garment, cloth } of pairings) {
        deform(cloth.geometry, garment, matrices);
        cloth.tree.refit();
      }
      pairings.forEach(({ cloth, under }, i) => {
        const [row, total] = [worst[i], sum(under.map(({ area }) => area))];
        let [bare, seen] = [0, 0];
        for (const { vertex, area, drawn } of under) {
          const depth = cloth.depthOf(...read(posed, vertex));
          // Skin that is through one garment may still be under another.
          if (depth <= SLACK * rig.height || pairings.some((other) => other.cloth.liesOver(point, normal, normal, 0)))
            continue;
          [bare, seen] = [bare + area / total, seen + drawn / total];
          row.bare_depth_m = Math.max(row.bare_depth_m, depth);
          if (drawn > 0) row.depth_m = Math.max(row.depth_m, depth);
        }
        if (seen > row.poke_share) [row.poke_share, row.time_s] = [seen, time];
        if (bare > row.bare_share) [row.bare_share, row.bare_time_s] = [bare, time];
      });
    }
    return worst;
  };
}

/** For each vertex, a third of the area of its triangles. */
function areasOf({ index, attributes }: BufferGeometry, covered: Uint8Array | null): { area: number; drawn: number }[] {
  const { position } = attributes;
  const areas = range(position.count).map(() => ({ area: 0, drawn: 0 }));
  const [corners, triangle] = [index?.array ?? [], new Triangle()];
  for (let at = 0; at < corners.length; at += 3) {
    const third =
      triangle.setFromAttributeAndIndices(position, corners[at], corners[at + 1], corners[at + 2]).getArea() / 3;
    for (let corner = at; corner < at + 3; corner++) {
      areas[corners[corner]].area += third;
      if (!isHidden(covered, corners, at)) areas[corners[corner]].drawn += third;
    }
  }
  return areas;
}
