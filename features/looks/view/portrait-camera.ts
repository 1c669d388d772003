import { Box3, type Object3D, PerspectiveCamera, type Quaternion, Vector3 } from "three";
import { DEGREES } from "../../../math/vector.ts";
import { shownVertices } from "../../face/view/meshes.ts";

const FIELD_OF_VIEW = 24;
/** The fraction of the picture that the model fills, across or up. */
const FILL = 0.88;

/** A camera turned by `facing` whose picture is filled by what shows of a model, as it is now posed. */
export function portraitCamera(model: Object3D, facing: Quaternion, aspect: number): PerspectiveCamera {
  const toView = facing.clone().invert();
  const points = shownVertices(model).map(({ point }) => point.applyQuaternion(toView));
  const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
  const slope = FILL * Math.tan(FIELD_OF_VIEW / 2 / DEGREES);
  const distance = points.reduce((most, point) => {
    const { x, y, z } = point.sub(centre);
    return Math.max(most, z + Math.max(Math.abs(x) / aspect, Math.abs(y)) / slope);
  }, 1e-3);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, aspect, distance / 20, distance * 4);
  camera.position.set(centre.x, centre.y, centre.z + distance).applyQuaternion(facing);
  camera.quaternion.copy(facing);
  return camera;
}
