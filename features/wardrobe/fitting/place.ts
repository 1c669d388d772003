import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Guesses } from "../../../loaders/bake/baked-file.ts";
import { uprightRotation } from "../../../loaders/rig/up-axis.ts";
import { best } from "../../../math/numbers.ts";
import { axisAngle, DEGREES, multiply, UP } from "../../../math/vector.ts";
import type { Skin } from "./skin.ts";

const UNITS = [1, 0.01, 0.0254, 0.001, 0.1];
/** A less likely space must fit this many times better. */
const MARGIN = 1.6;
/** Of the body's height. */
const WINGSPAN = 1.1;
const HELD = { least: 0.05, most: 1.3, fitted: 0.5 };
/** Of the width of the part of the body that it is seated on. */
const SEATED = { least: 0.7, most: 2.2, fitted: 1.2 };

const scaling = (factor: number): Matrix4 => new Matrix4().makeScale(factor, factor, factor);
const shift = (by: Vector3): Matrix4 => new Matrix4().makeTranslation(by);
const sizeOf = (box: Box3): Vector3 => box.getSize(new Vector3());
export const centreOf = (box: Box3): Vector3 => box.getCenter(new Vector3());
export const moved = (points: readonly Vector3[], by: Matrix4): Vector3[] =>
  points.map((point) => point.clone().applyMatrix4(by));

/** The spaces that a part may have been exported in, likeliest first: the character's own, then what its file says. */
export function spacesFor(declared: Matrix4, { up, facing, unit }: Guesses, fromSource: Matrix4): Matrix4[] {
  const own = new Quaternion(...multiply(axisAngle(UP, -facing.value / DEGREES), uprightRotation(up.value)));
  const turns = [own, new Quaternion(), new Quaternion(...uprightRotation("z"))].map((turn) =>
    new Matrix4().makeRotationFromQuaternion(turn),
  );
  const spaces = [
    turns[0].clone().multiply(scaling(unit.value)),
    declared,
    ...UNITS.flatMap((metres) => turns.map((turn) => turn.clone().multiply(scaling(metres)))),
  ];
  // Baking stands the character on the floor, and a part that was modelled on it must move too.
  return [...spaces.map((space) => space.clone().copyPosition(fromSource)), fromSource, ...spaces].filter(
    (space, i, all) => all.findIndex((other) => other.equals(space)) === i,
  );
}

/** The space in which points lie best on the skin, and how far off it they then are: in metres, and over their own size. */
export function bestSpace(
  points: readonly Vector3[],
  spaces: readonly Matrix4[],
  skin: Skin,
): { space: Matrix4; metres: number; off: number } {
  const bounds = new Box3().setFromPoints(points as Vector3[]);
  const sample = points.filter((_, i) => i % Math.ceil(points.length / 120) === 0);
  const tried = spaces.map((space) => {
    const metres = skin.distanceOf(moved(sample, space));
    const size = sizeOf(bounds.clone().applyMatrix4(space)).length();
    // Shrunk to a speck, anything lies on a foot.
    return { space, metres, off: size < 0.03 * skin.height ? Infinity : metres / size };
  });
  const least = Math.min(...tried.map(({ off }) => off));
  return tried.find(({ off }) => off <= MARGIN * least + 0.005) ?? tried[0];
}

/** The first of metres, `unit` and centimetres that makes `size` a likely one, or else the one that makes it `fitted`. */
function likelyScale(size: number, unit: number, { least, most, fitted }: typeof HELD): Matrix4 {
  const likely = [1, unit, 0.01].find((scale) => size * scale >= least && size * scale <= most);
  return scaling(likely ?? fitted / (size || 1));
}

/** Puts a thing whose origin is its grip into `grip`. `unit` is that of the character's file. */
export function inHand(points: readonly Vector3[], grip: Matrix4, unit: number, height: number): Matrix4 {
  const length = sizeOf(new Box3().setFromPoints(points as Vector3[])).length();
  return grip.clone().multiply(likelyScale(length / height, unit, HELD));
}

/** Scales a pair of wings as one, and brings the point between their roots to `root`. */
export function onBack(points: readonly Vector3[], root: Vector3, height: number): Matrix4 {
  const box = new Box3().setFromPoints(points as Vector3[]);
  const [middle, span] = [centreOf(box).x, sizeOf(box).x || 1];
  const gap = Math.abs((best(points, ({ x }) => -Math.abs(x - middle))?.x ?? middle) - middle);
  const roots = new Box3().setFromPoints(points.filter(({ x }) => Math.abs(x - middle) <= gap + 0.01 * span));
  return shift(root)
    .multiply(scaling((WINGSPAN * height) / span))
    .multiply(shift(centreOf(roots).setX(middle).negate()));
}

/** Seats a thing that was modelled by itself on the part of the body that `target` bounds. `rise` is how far up that its underside goes. */
export function seated(points: readonly Vector3[], target: Box3, unit: number, rise?: number): Matrix4 {
  const box = new Box3().setFromPoints(points as Vector3[]);
  const across = ({ x, z }: Vector3): number => Math.max(x, z);
  const scale = likelyScale(across(sizeOf(box)) / across(sizeOf(target)), unit, SEATED);
  const [from, to] = [centreOf(box), centreOf(target)];
  if (rise !== undefined) [from.y, to.y] = [box.min.y, target.min.y + rise * sizeOf(target).y];
  return shift(to).multiply(scale).multiply(shift(from.negate()));
}
