import { Box3, BufferAttribute, type BufferGeometry, Triangle, Vector3 } from "three";
import { type HitPointInfo, MeshBVH } from "three-mesh-bvh";
import { ancestry } from "../../../animation/pose.ts";
import { wordsOf } from "../../../core/words.ts";
import { median, range } from "../../../math/numbers.ts";
import type { Catalogue } from "./catalogue.ts";
import { isGarment } from "./slots.ts";
import { type Bound, merged } from "./surfaces.ts";

/** These lie against clothes without being inside them. */
const APPENDAGE = /^(tail|wing|hair|ear)s?$/;
const SAMPLES = 120;

/** The surface of a body in its bind pose, which parts are placed on and take their weights from. */
export class Skin {
  private readonly geometry: BufferGeometry;
  private readonly tree: MeshBVH;
  private readonly parents: readonly number[];
  readonly height: number;

  /** Clothes in the character's own file count, since artists delete the skin under them. */
  constructor(
    readonly bound: Bound,
    { rig, slots, hatHair }: Catalogue,
  ) {
    [this.height, this.parents] = [rig.height, rig.skeleton.parents];
    const parts = [
      ...hatHair,
      ...slots.flatMap(({ name, choices }) => choices.filter(({ file }) => file || !isGarment(name))),
    ];
    const nodes = new Set(parts.flatMap(({ pieces }) => pieces.map(({ node }) => node)));
    const own = bound.surfaces.filter(({ node }) => !nodes.has(node));
    this.geometry = merged((own.length > 0 ? own : bound.surfaces).map(({ geometry }) => geometry));
    const loose = rig.skeleton.names.map((name) => wordsOf(name).some((word) => APPENDAGE.test(word)));
    const corners = Array.from(this.geometry.index?.array ?? []);
    const kept = corners.filter((_, at) => !loose[this.jointOf(corners[at - (at % 3)])]);
    this.tree = new MeshBVH(this.geometry.setIndex(kept.length > 0 ? kept : corners));
  }

  /** The median distance of some points from it. */
  distanceOf(points: readonly Vector3[]): number {
    const step = Math.max(1, points.length / SAMPLES);
    const sample = range(Math.min(SAMPLES, points.length)).map((i) => points[Math.floor(i * step)]);
    return median(sample.map((point) => this.tree.closestPointToPoint(point)?.distance ?? Infinity));
  }

  /** The bounds of what a joint moves, alone or with all below it; about the joint, where that is nothing. */
  boxOf(joint: number, below = true): Box3 {
    const { parents } = this;
    const inside = parents.map((_, each) => each === joint || (below && ancestry(parents, each).includes(joint)));
    const [box, point] = [new Box3(), new Vector3()];
    for (const vertex of this.geometry.index?.array ?? [])
      if (inside[this.jointOf(vertex)])
        box.expandByPoint(point.fromBufferAttribute(this.geometry.attributes.position, vertex));
    const size = new Vector3().setScalar(0.08 * this.height);
    return box.isEmpty() ? box.setFromCenterAndSize(point.setFromMatrixPosition(this.bound.frames[joint]), size) : box;
  }

  /** Gives each vertex the weights at the nearest point: the four largest, summing to 1. */
  lendWeights(geometry: BufferGeometry): void {
    const { count } = geometry.attributes.position;
    const [joints, weights] = [new Float32Array(4 * count), new Float32Array(4 * count)];
    const { skinIndex, skinWeight } = this.geometry.attributes;
    this.nearestTo(geometry).forEach((corners, vertex) => {
      const byJoint = new Map<number, number>();
      for (const [corner, fraction] of corners)
        for (let at = 4 * corner; at < 4 * corner + 4; at++)
          byJoint.set(skinIndex.array[at], (byJoint.get(skinIndex.array[at]) ?? 0) + fraction * skinWeight.array[at]);
      const largest = [...byJoint]
        .filter(([, weight]) => weight > 1e-4)
        .sort((a, b) => b[1] - a[1])
        .slice(0, 4);
      if (largest.length === 0) largest.push([this.jointOf(corners[0][0]), 1]);
      const total = largest.reduce((all, [, weight]) => all + weight, 0);
      for (const [i, [joint, weight]] of largest.entries()) {
        joints[4 * vertex + i] = joint;
        weights[4 * vertex + i] = weight / total;
      }
    });
    geometry.setAttribute("skinIndex", new BufferAttribute(joints, 4));
    geometry.setAttribute("skinWeight", new BufferAttribute(weights, 4));
  }

  /** Points a garment's normals away from the body, so that its lining, or faces wound backwards, count as the rest does. */
  lendNormals(geometry: BufferGeometry): BufferGeometry {
    const [sum, normal] = [new Vector3(), new Vector3()];
    this.nearestTo(geometry).forEach((corners, vertex) => {
      sum.setScalar(0);
      for (const [corner, fraction] of corners)
        sum.addScaledVector(normal.fromBufferAttribute(this.geometry.attributes.normal, corner), fraction);
      sum.normalize().toArray(geometry.attributes.normal.array, 3 * vertex);
    });
    return geometry;
  }

  /** For each vertex, the corners of the nearest triangle, weighted by where on it the nearest point lies. */
  private nearestTo({ attributes: { position } }: BufferGeometry): [corner: number, fraction: number][][] {
    const [point, triangle, weights] = [new Vector3(), new Triangle(), new Vector3()];
    return range(position.count).map((vertex) => {
      const hit = this.tree.closestPointToPoint(point.fromBufferAttribute(position, vertex)) as HitPointInfo;
      const [a, b, c] = [0, 1, 2].map((i) => this.geometry.index?.getX(3 * hit.faceIndex + i) ?? 0);
      triangle.setFromAttributeAndIndices(this.geometry.attributes.position, a, b, c);
      if (!triangle.getBarycoord(hit.point, weights)) weights.set(1, 0, 0);
      return [a, b, c].map((corner, i) => [corner, weights.getComponent(i)]);
    });
  }

  /** The joint that moves a vertex most. */
  private jointOf(vertex: number): number {
    const { skinIndex, skinWeight } = this.geometry.attributes;
    let most = 4 * vertex;
    for (let at = most + 1; at < 4 * vertex + 4; at++) if (skinWeight.array[at] > skinWeight.array[most]) most = at;
    return skinIndex.array[most];
  }
}
