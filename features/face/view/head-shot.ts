import { Box3, type Object3D, Spherical, Vector3 } from "three";
import type { Rig } from "../../../animation/rig.ts";
import type { StageCamera } from "../../../components/stage/camera.ts";
import { DEGREES } from "../../../math/vector.ts";
import { carrierOf, meshesOf } from "./meshes.ts";

/** Degrees round from the front, and above the level. */
const [AZIMUTH, PITCH] = [14, 4];
/** The camera's distance, in the head's longest side. */
const DISTANCE = 2.1;
const MOST_SAMPLES = 2000;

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
  model.updateMatrixWorld(true);
  const [box, point, toJoint] = [new Box3(), new Vector3(), joint.matrixWorld.clone().invert()];
  const shown = new Set<Object3D>();
  model.traverseVisible((node) => shown.add(node));
  for (const mesh of meshesOf(model).filter((each) => shown.has(each))) {
    const { count } = mesh.geometry.attributes.position;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MOST_SAMPLES))
      if (carried.has(carrierOf(mesh, vertex)))
        box.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld).applyMatrix4(toJoint));
  }
  return box;
}
