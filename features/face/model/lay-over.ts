import { Box3, Matrix4, Vector3 } from "three";
import { best, median, range } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";

/** How a copy of a mesh lies on it. */
export interface Overlay {
  /** From the copy's space to the mesh's. */
  matrix: Matrix4;
  /** The median distance between their vertices then, as a fraction of the mesh's size. */
  gap: number;
  /** In the mesh's units. A vertex that moves less has only been rounded. */
  still: number;
  /** Whether the copy was saved away from where the mesh is. */
  moved: boolean;
}

const UNITS = [1, 0.01, 100, 0.1, 10, 0.001, 1000, 0.0254, 1 / 0.0254];
const TURNS = [0, Math.PI].flatMap((yaw) =>
  [0, -Math.PI / 2, Math.PI / 2].map((tilt) =>
    new Matrix4().makeRotationY(yaw).multiply(new Matrix4().makeRotationX(tilt)),
  ),
);
const [SAMPLES, TRIES] = [200, 60];
/** Fractions of the mesh's size: a rounding error, and a median gap that only vertices in another order leave. */
const [STILL, SHUFFLED] = [1e-4, 0.25];

/**
 * Finds the units, axes and place in which a sculpted copy was saved, from the vertices that the artist left alone.
 * `spaces` are likely ways from the copy's space to the mesh's. null means that the vertices do not correspond.
 */
export function layOver(
  mesh: readonly Vector3[],
  copy: readonly Vector3[],
  spaces: [Matrix4, Matrix4][],
): Overlay | null {
  const size =
    new Box3()
      .setFromPoints([...mesh])
      .getSize(new Vector3())
      .length() || 1;
  const random = seededRandom(1);
  const pick = (): number => Math.floor(random() * mesh.length);
  const samples = mesh.length > SAMPLES ? range(SAMPLES).map(pick) : range(mesh.length);
  const point = new Vector3();
  const judge = (matrix: Matrix4, moved = false) => {
    const gaps = samples.map((i) => point.copy(copy[i]).applyMatrix4(matrix).distanceTo(mesh[i]) / size);
    const unmoved = gaps.filter((gap) => gap < STILL).length / gaps.length;
    return { matrix, gap: median(gaps), still: STILL * size, moved, unmoved };
  };
  const conventions = spaces.flatMap(([before, after]) =>
    UNITS.map((unit) => new Vector3().setScalar(unit)).flatMap((scale) =>
      TURNS.map((turn) => judge(after.clone().multiply(turn).scale(scale).multiply(before))),
    ),
  );
  const inPlace = best(conventions, ({ unmoved, gap }) => unmoved - gap);
  if (inPlace && inPlace.unmoved > 0.25) return inPlace;

  // Copies are often set out in a row. Any three unmoved vertices say where this one stands.
  const fits = range(TRIES).flatMap(() => {
    const three = [pick(), pick(), pick()];
    const [to, from] = [mesh, copy].map((points) => frameOf(three.map((i) => points[i])));
    return to && from ? judge(to.multiply(from.invert()), true) : [];
  });
  const aside = best(fits, ({ unmoved }) => unmoved);
  const near = inPlace && inPlace.gap < SHUFFLED ? inPlace : null;
  // A loose part such as a brow may move as a whole, which a fit would undo.
  const rigid = (matrix: Matrix4): boolean =>
    mesh.every((vertex, i) => point.copy(copy[i]).applyMatrix4(matrix).distanceTo(vertex) < 10 * STILL * size);
  if (!aside || aside.unmoved < (near ? 0.6 : 0.25)) return near;
  return near && rigid(aside.matrix) ? near : aside;
}

/** A triangle's place, turn and size; null for a sliver, whose turn rounding would upset. */
function frameOf([a, b, c]: Vector3[]): Matrix4 | null {
  const x = b.clone().sub(a);
  const z = x.clone().cross(c.clone().sub(a));
  if (!(z.length() > 0.1 * Math.max(x.lengthSq(), c.distanceToSquared(a)))) return null;
  z.setLength(x.length());
  return new Matrix4().makeBasis(x, z.clone().cross(x).setLength(x.length()), z).setPosition(a);
}
