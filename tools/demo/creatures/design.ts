import { isPartRole, type PartRole } from "../../../features/creatures/animator/puppet.ts";
import type { Side } from "../../../features/creatures/boxes/cube.ts";
import type { Vec3 } from "../../../math/vector.ts";

/** A place on a box, in whole texels: `x` from its left, `y` from its top and `z` from its front. */
export interface Spot {
  side: Side;
  x: number;
  y: number;
  z: number;
  /** From 0 to 1, and the same all the way down a column, for ragged hems and hanging moss. */
  streak: number;
}

/**
 * A box's size and its paint, in letters of the palette. Boxes that share a skin share a place on the sheet.
 *
 * A drawing has a word to each row, and lies over the coat from the top left. In it `.` shows the coat, and `_` is a
 * hole. The top and the bottom have the front at their foot. `side` is the right one, with the front at its right; the
 * left is its reflection unless it is drawn too.
 */
export interface Skin {
  size: Vec3;
  coat: string | ((spot: Spot) => string);
  art?: Partial<Record<"top" | "bottom" | "side" | "left" | "front" | "back", string>>;
}

export interface Box {
  origin: Vec3;
  skin: Skin;
  mirror?: boolean;
  inflate?: number;
}

export interface Part {
  name: string;
  parent?: string;
  pivot: Vec3;
  /** See `roleOf`. */
  role?: PartRole;
  rotation?: Vec3;
  /** A comment for the table. */
  note?: string;
  boxes: Box[];
}

export interface Design {
  name: string;
  /** The comment at the head of the table. */
  note: string;
  sheet: readonly [width: number, height: number];
  /** Clear texels between boxes on the sheet, which keep a neighbour from showing along a cut-out edge. */
  gutter?: number;
  texelScale: number;
  cutout: boolean;
  tint: string;
  seed: number;
  /** Each letter's `#RRGGBB`. Further colours after the first are flecks in it. */
  palette: Record<string, string>;
  parts: Part[];
}

export const box = (skin: Skin, origin: Vec3): Box => ({ origin, skin });

/** Unless it is given one, a part has the role that it is named for, or else is static. */
export const roleOf = ({ name, role }: Part): PartRole => role ?? (isPartRole(name) ? name : "static");

/** A part on the creature's right, and its mirror image on the left. */
export function pair(right: Part): Part[] {
  const leftOf = (name: string): string => name.replace(/_([fb]?)r$/, "_$1l");
  const { pivot, rotation } = right;
  const left: Part = {
    name: leftOf(right.name),
    parent: leftOf(right.parent ?? ""),
    pivot: [-pivot[0], pivot[1], pivot[2]],
    role: leftOf(roleOf(right)) as PartRole,
    rotation: rotation && [rotation[0], -rotation[1], -rotation[2]],
    boxes: right.boxes.map(reflected),
  };
  return [right, left];
}

/** A box on the right of its part, and its mirror image. */
export const both = (right: Box): Box[] => [right, reflected(right)];

function reflected(right: Box): Box {
  const [x, y, z] = right.origin;
  return { ...right, origin: [-x - right.skin.size[0], y, z], mirror: !right.mirror };
}
