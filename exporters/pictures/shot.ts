import type { Pose } from "../../animation/pose.ts";
import type { Vec3 } from "../../math/vector.ts";

/** A level view without perspective, so that the floor is a line and lengths can be read off it. */
export interface View {
  /** The direction over the ground that points right, as a yaw in radians. */
  heading: number;
  /** Metres along that and up, at the picture's bottom left. */
  left: number;
  bottom: number;
  metresPerPixel: number;
  /** In CSS pixels. */
  width: number;
  height: number;
}

/** What a picture is of. It is plain data. */
export interface Shot {
  /** Local poses, placed in the world. The last is drawn solid, and those before it as ghosts. */
  poses: Pose[];
  view: View;
}

/** Metres to the right, in a view with that heading. */
export const along = (heading: number, x: number, z: number): number => x * Math.sin(heading) + z * Math.cos(heading);

/** CSS pixels from the top left. */
export const pixelOf = (view: View, [x, y, z]: Vec3): [x: number, y: number] => [
  (along(view.heading, x, z) - view.left) / view.metresPerPixel,
  view.height - (y - view.bottom) / view.metresPerPixel,
];
