import { Box3, type Object3D, Spherical, Vector3 } from "three";
import type { Rig } from "../../../animation/rig.ts";
import type { StageCamera } from "../../../components/stage/camera.ts";
import { DEGREES } from "../../../math/vector.ts";
import { shownVertices } from "./meshes.ts";

/** Degrees round from the front, and above the level. */
const [AZIMUTH, PITCH] = [14, 4];
/** The camera's distance, in the head's longest side. */
const DISTANCE = 2.1;

/** Fills the picture with the head, and keeps it there as it moves. Returns false where the model shows none. */
export function frameHead(camera: StageCamera, model: Object3D, rig: Rig): boolean {
  let head: Object3D | undefined;
  model.traverse((node) => {
    if (node.userData.joint === (rig.spine.at(-1) ?? rig.hips)) head = node;
  });
  const box = head && boxAbout(head, model);
  if (!head || !box || box.isEmpty()) return false;
  const [joint, centre] = [head, box.getCenter(new Vector3())];
  const subject = (): Vector3 => joint.localToWorld(centre.clone());
  const radius = DISTANCE * Math.max(...box.getSize(new Vector3()));
  camera.vantage = { target: subject(), orbit: new Spherical(radius, (90 - PITCH) / DEGREES, AZIMUTH / DEGREES) };
  camera.subject = subject;
  return true;
}

/** Round what moves with a joint, in that joint's frame. */
function boxAbout(joint: Object3D, model: Object3D): Box3 {
  const carried = new Set<Object3D>();
  joint.traverse((node) => carried.add(node));
  const own = shownVertices(model).filter(({ carrier }) => carried.has(carrier));
  const toJoint = joint.matrixWorld.clone().invert();
  return new Box3().setFromPoints(own.map(({ point }) => point.applyMatrix4(toJoint)));
}
