import type { Rotation, Vector } from "@dimforge/rapier3d-compat";
import type { Quat, Vec3 } from "../../../math/vector.ts";

export const toVector = ([x, y, z]: Vec3): Vector => ({ x, y, z });
export const toRotation = ([x, y, z, w]: Quat): Rotation => ({ x, y, z, w });
export const fromVector = ({ x, y, z }: Vector): Vec3 => [x, y, z];
export const fromRotation = ({ x, y, z, w }: Rotation): Quat => [x, y, z, w];

/** Rapier's collision groups: what each belongs to, and then what it meets. Only balls meet anything. */
export const GROUPS = { part: 0x0001_0002, ball: 0x0002_0005, ground: 0x0004_0002 };
