import { Box3, Matrix4, Spherical, Vector3 } from "three";
import type { StageCamera, Vantage } from "../../../components/stage/camera.ts";
import { FLAT } from "../../../locomotion/motor/world.ts";
import { largest, lerp, range, smooth, wrapAngle } from "../../../math/numbers.ts";
import { DEGREES } from "../../../math/vector.ts";

/** Milliseconds that a move takes. */
const GLIDE = 600;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Degrees round from the creatures' front towards their left, and above the level. */
export type Angle = readonly [azimuth: number, pitch: number];

/** Carries a free camera from one subject to another. */
export class Dolly {
  private move?: { from: Vantage; to: Vantage; start: number };

  constructor(private readonly camera: StageCamera) {
    camera.follows = false;
  }

  /** Fits `boxes` in the picture, `margin` times over. With `cut`, it is there at once. */
  frame(boxes: readonly Box3[], [azimuth, pitch]: Angle, margin: number, cut: boolean): void {
    const { camera } = this;
    const orbit = new Spherical(1, (90 - pitch) / DEGREES, azimuth / DEGREES);
    const axes = new Matrix4().lookAt(new Vector3().setFromSpherical(orbit), new Vector3(), camera.up);
    const inverse = axes.clone().invert();
    const corners = boxes.flatMap(cornersOf).map((corner) => corner.applyMatrix4(inverse));
    const middle = new Box3().setFromPoints(corners).getCenter(new Vector3());
    const slope = Math.tan(camera.fov / 2 / DEGREES) / margin;
    const needed = corners
      .map((corner) => corner.sub(middle))
      .map(({ x, y, z }) => z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
    orbit.radius = largest(needed) / camera.setBack;
    const to = { target: middle.applyMatrix4(axes), orbit };
    this.move = { from: cut || still.matches ? to : camera.vantage, to, start: performance.now() };
  }

  /** Leaves the camera to the pointer. */
  stop(): void {
    this.move = undefined;
  }

  /** Call before each frame. */
  step(): void {
    if (this.move) {
      const { from, to, start } = this.move;
      const fraction = from === to ? 1 : smooth(Math.min(1, (performance.now() - start) / GLIDE));
      const orbit = new Spherical(
        lerp(from.orbit.radius, to.orbit.radius, fraction),
        lerp(from.orbit.phi, to.orbit.phi, fraction),
        from.orbit.theta + fraction * wrapAngle(to.orbit.theta - from.orbit.theta),
      );
      this.camera.vantage = { target: from.target.clone().lerp(to.target, fraction), orbit };
      if (fraction === 1) this.stop();
    }
    this.camera.track(0, 0, 0, 0, 0, FLAT);
    this.camera.updateMatrixWorld();
  }
}

const cornersOf = ({ min, max }: Box3): Vector3[] =>
  range(8).map((i) => new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z));
