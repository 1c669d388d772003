import { Box3, type Mesh, type Object3D, SkinnedMesh, type Sphere, Vector3 } from "three";
import { wordsOf } from "../../../core/words.ts";
import { namedSide } from "../../../loaders/rig/bone-names.ts";
import { best, median, range } from "../../../math/numbers.ts";
import { boneEye, type Eye, meshEye, type Patch } from "./eye.ts";
import { fitSphere } from "./fit-sphere.ts";
import { carrierOf, meshesOf, nameOf } from "./meshes.ts";

const EYE = /\b((left|right)?eye(ball)?s?|iris(es)?|pupils?|cornea|sclera)\b/;
const NEAR_EYE = /\b(lids?|lash(es)?|brows?|socket|shadow|occlusion|liner?|patch|glass(es)?|wear|upper|lower)\b/;
/** The largest radius that an eye has, as a fraction of the character's height. */
const LARGEST = 0.15;

/** The eye bones that move skin or, failing those, the eye meshes. The model must be at rest, at the origin. */
export function findEyes(model: Object3D, height: number): Eye[] {
  model.updateMatrixWorld(true);
  const meshes = meshesOf(model);
  const bones = eyeBones(meshes);
  if (bones.length > 0) return bones.map((bone) => boneEye(bone, bone.parent ?? model));

  const named = meshes.filter((mesh) => isEye(mesh) || (mesh.parent && isEye(mesh.parent)));
  const sided = named.filter((mesh) => sideOf(mesh));
  if (sided.length > 0) {
    const patches = unshared(sided, meshes).map(patchOf);
    return ["left", "right"].flatMap((side) => {
      const own = patches.filter(({ mesh }) => sideOf(mesh) === side);
      if (own.length === 0) return [];
      const centre = ballOf(own, height)?.center ?? boxOf(own).getCenter(new Vector3());
      return meshEye(own, centre);
    });
  }
  // A mesh of both eyes is split down the middle. Eyes that are drawn on the head fit its sphere, and cannot turn.
  const patches = unshared(named, meshes).map(patchOf);
  const middle = boxOf(patches).getCenter(new Vector3()).x;
  return [1, -1].flatMap((sign) => {
    const own = patches.flatMap((patch) => partOf(patch, (point) => sign * (point.x - middle) > 0));
    const ball = ballOf(own, height);
    return ball && sign * (ball.center.x - middle) > 0.8 * ball.radius ? meshEye(own, ball.center) : [];
  });
}

function isEye(node: Object3D): boolean {
  const words = wordsOf(nameOf(node)).join(" ");
  return EYE.test(words) && !NEAR_EYE.test(words);
}

const sideOf = (mesh: Mesh) => namedSide(nameOf(isEye(mesh) ? mesh : (mesh.parent ?? mesh)));

function eyeBones(meshes: readonly Mesh[]): Object3D[] {
  const found = new Set<Object3D>();
  for (const mesh of meshes) {
    const bones = new Set<Object3D>(mesh instanceof SkinnedMesh ? mesh.skeleton.bones : []);
    for (const bone of bones) if (!isEye(bone) || !namedSide(nameOf(bone))) bones.delete(bone);
    for (let vertex = 0; bones.size > 0 && vertex < mesh.geometry.attributes.position.count; vertex++) {
      const bone = carrierOf(mesh, vertex);
      if (bones.delete(bone)) found.add(bone);
    }
  }
  // An iris bone turns with its eye's.
  return [...found].filter(({ parent }) => !(parent && found.has(parent)));
}

/** Gives `eyes` vertices of their own, since one mesh often stands for both. */
function unshared(eyes: Mesh[], all: readonly Mesh[]): Mesh[] {
  for (const eye of eyes) {
    const { position } = eye.geometry.attributes;
    if (all.some((other) => other !== eye && other.geometry.attributes.position === position))
      eye.geometry = eye.geometry.clone();
  }
  return eyes;
}

function patchOf(mesh: Mesh): Patch {
  const { position } = mesh.geometry.attributes;
  const carrier = carrierOf(mesh, 0);
  const toRest = carrier.matrixWorld.clone();
  if (mesh instanceof SkinnedMesh && carrier !== mesh) {
    const { bones, boneInverses } = mesh.skeleton;
    toRest.multiply(boneInverses[(bones as Object3D[]).indexOf(carrier)]).multiply(mesh.bindMatrix);
  }
  const vertices = range(position.count);
  const points = vertices.map((vertex) => new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(toRest));
  return { mesh, vertices, points, carrier, toRest };
}

function partOf(patch: Patch, inside: (point: Vector3) => boolean): Patch[] {
  const vertices = patch.vertices.filter((_, i) => inside(patch.points[i]));
  return vertices.length > 0 ? [{ ...patch, vertices, points: patch.points.filter(inside) }] : [];
}

const boxOf = (patches: readonly Patch[]): Box3 => new Box3().setFromPoints(patches.flatMap(({ points }) => points));

/** The sphere of the widest patch that lies on one. Pupils and highlights float above it, and would skew a fit to all. */
function ballOf(patches: readonly Patch[], height: number): Sphere | undefined {
  const fits = patches.flatMap((patch) => {
    const ball = fitSphere(patch.points);
    if (!ball || ball.radius > LARGEST * height) return [];
    const error = median(patch.points.map((point) => Math.abs(ball.distanceToPoint(point))));
    return error < 0.2 * ball.radius ? { ball, width: boxOf([patch]).getSize(new Vector3()).length() } : [];
  });
  return best(fits, ({ width }) => width)?.ball;
}
