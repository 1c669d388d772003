// What the readers of box models have in common. Lengths are texels; +Y is up, the model faces −Z, and +X is its right.

import { Euler, Quaternion } from "three";
import type { Scene } from "../../../loaders/scene/scene.ts";
import { DEGREES, type Quat, type Vec3 } from "../../../math/vector.ts";
import type { Sheet } from "./creature.ts";

export type Texel = readonly [u: number, v: number];

/** One flat, convex face. */
export interface Polygon {
  /** From the part's pivot, in its own frame, anticlockwise as seen from outside. */
  corners: Vec3[];
  uv: Texel[];
  sheet: number;
  box: number;
  side: string;
}

export interface BoxPart {
  name: string;
  /** An earlier part, or −1. */
  parent: number;
  /** In the parent's frame. */
  pivot: Vec3;
  rotation: Quat;
  role: string;
  polygons: Polygon[];
}

/** A sheet with the alpha of the artist's image, a byte per pixel. That is null for a generated one. */
export interface LoadedSheet extends Sheet {
  alpha: Uint8Array | null;
}

export interface BoxModel {
  id: string;
  /** Metres to a texel. */
  texel: number;
  parts: BoxPart[];
  sheets: LoadedSheet[];
}

export interface BoxScene extends Scene {
  boxes: BoxModel;
}

/** Degrees about X, then Y, then Z, all the parent's: Blockbench's order. */
export const rotationFrom = ([x, y, z]: Vec3): Quat =>
  new Quaternion().setFromEuler(new Euler(x / DEGREES, y / DEGREES, z / DEGREES, "ZYX")).toArray();
