import { Matrix3, Sphere, Vector3 } from "three";
import { mean } from "../../../math/numbers.ts";

/**
 * The sphere that points lie nearest to, by least squares; null where they are flat. An iris is only a cap, so the
 * middle of its vertices is on the eye's surface and not at its centre.
 */
export function fitSphere(points: readonly Vector3[]): Sphere | null {
  const middle = points.reduce((total, point) => total.add(point), new Vector3()).divideScalar(points.length);
  const [scatter, moment, p] = [new Matrix3().multiplyScalar(0), new Vector3(), new Vector3()];
  for (const point of points) {
    p.subVectors(point, middle);
    for (let i = 0; i < 9; i++) scatter.elements[i] += p.getComponent(i % 3) * p.getComponent(Math.floor(i / 3));
    moment.addScaledVector(p, p.lengthSq() / 2);
  }
  const [xx, , , , yy, , , , zz] = scatter.elements;
  if (!(scatter.determinant() > 1e-6 * (xx + yy + zz) ** 3)) return null;
  const centre = moment.applyMatrix3(scatter.invert()).add(middle);
  return new Sphere(centre, mean(points.map((point) => point.distanceTo(centre))));
}
