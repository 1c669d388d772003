import { type BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import { range } from "../../../math/numbers.ts";
import type { Cover } from "./catalogue.ts";
import { merged, type Surface } from "./surfaces.ts";

/** In body heights: how far off the skin a garment may hang, and how far inside it one may sink. */
const REACH = 0.06;
const SINK = 0.012;
/** In body heights: enough for a ray to leave the triangles that it starts on. */
const CLEAR = 0.0001;
/** Rays this far from the normal must meet the garment too, which leaves a rim of skin inside each hem. */
const TILT = Math.tan(Math.PI / 3.6);
const TILTED_RAYS = 6;

/** A garment, as rays from the skin meet it. Its normals must point away from the body. */
export class Cloth {
  /** Refit it after moving the vertices. */
  readonly tree: MeshBVH;
  private readonly ray = new Ray();
  private readonly outward = new Vector3();

  constructor(
    readonly geometry: BufferGeometry,
    private readonly height: number,
  ) {
    this.tree = new MeshBVH(geometry);
  }

  /** Whether it is worn over a point of skin. A hand that hangs beside trousers is not under them. */
  liesOver(point: Vector3, normal: Vector3, direction = normal, sink = SINK): boolean {
    this.ray.set(point, direction).origin.addScaledVector(normal, -sink * this.height);
    return this.tree
      .raycast(this.ray, DoubleSide, 0, (REACH + sink) * this.height)
      .some(({ face }) => this.facing(face?.a, direction));
  }

  /** Metres by which a point of skin has come out through it; 0 while any of it still lies over the point. */
  depthOf(point: Vector3, normal: Vector3): number {
    if (this.tree.raycastFirst(this.ray.set(point, normal), DoubleSide, 0, REACH * this.height)) return 0;
    this.ray.direction.negate();
    const hit = this.tree.raycastFirst(this.ray, DoubleSide, 0, REACH * this.height);
    return hit && this.facing(hit.face?.a, normal) ? hit.distance : 0;
  }

  /** The vertices of `surfaces` that it keeps out of sight. Another garment may be the outer one, so it gets no `sink`. */
  coverOf(surfaces: readonly Surface[], sink = SINK): Cover {
    if (surfaces.length === 0) return {};
    const covered = this.covers(merged(surfaces.map(({ geometry }) => geometry)), sink);
    const cover: Cover = {};
    let first = 0;
    for (const { id, geometry } of surfaces) {
      const runs: number[] = [];
      const { count } = geometry.attributes.position;
      for (let vertex = 0; vertex < count; vertex++)
        if (covered[first + vertex] === (runs.length % 2 === 0)) runs.push(vertex);
      if (runs.length > 0) cover[id] = runs.length % 2 === 0 ? runs : [...runs, count];
      first += count;
    }
    return cover;
  }

  /** In an armpit or a crotch some rays run along inside the cloth, so skin there goes by its distance from any opening. */
  private covers(body: BufferGeometry, sink: number): boolean[] {
    const { position, normal: normals } = body.attributes;
    const [point, normal] = [new Vector3(), new Vector3()];
    const box = this.geometry.boundingBox?.clone().expandByScalar(REACH * this.height);
    let skin: MeshBVH | undefined;
    const meets = (tree: MeshBVH): boolean =>
      !!tree.raycastFirst(this.ray.set(point, normal), DoubleSide, CLEAR * this.height, REACH * this.height);
    const states = range(position.count).map((vertex) => {
      if (!box?.containsPoint(point.fromBufferAttribute(position, vertex))) return "open";
      const tilted = this.tiltedHits(point, normal.fromBufferAttribute(normals, vertex), sink);
      if (tilted < 2) return "open";
      if (this.liesOver(point, normal, normal, sink)) return tilted === TILTED_RAYS ? "covered" : "unsure";
      skin ??= new MeshBVH(body.clone());
      return meets(this.tree) || meets(skin) ? "unsure" : "open";
    });
    const corners = Array.from(body.index?.array ?? []);
    const open = corners.filter((_, at) => range(3).some((i) => states[corners[at - (at % 3) + i]] === "open"));
    const openings = open.length > 0 && states.includes("unsure") ? new MeshBVH(body.setIndex(open)) : undefined;
    return states.map((state, vertex) => {
      if (state !== "unsure") return state === "covered";
      const gap = this.tree.closestPointToPoint(point.fromBufferAttribute(position, vertex))?.distance ?? 0;
      return (openings?.closestPointToPoint(point)?.distance ?? Infinity) > TILT * gap + SINK * this.height;
    });
  }

  private tiltedHits(point: Vector3, normal: Vector3, sink: number): number {
    const across = new Vector3(normal.y, normal.z, -normal.x).cross(normal).setLength(TILT);
    const direction = new Vector3();
    return range(TILTED_RAYS).filter(() => {
      direction.addVectors(normal, across.applyAxisAngle(normal, (2 * Math.PI) / TILTED_RAYS)).normalize();
      return this.liesOver(point, normal, direction, sink);
    }).length;
  }

  private facing(vertex = 0, direction: Vector3): boolean {
    return this.outward.fromBufferAttribute(this.geometry.attributes.normal, vertex).dot(direction) > 0;
  }
}
