import { CapsuleGeometry, Group, Mesh, MeshLambertMaterial, Object3D, SphereGeometry, Vector3 } from "three";
import { pointOn } from "../../animation/outline.ts";
import { ancestry, inFrameOf, positionOf, rotationOf, worldOf } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { add, conjugate, distance, FORWARD, mix, rotate, scale, subtract, type Vec3 } from "../../math/vector.ts";
import { SIDE_COLOURS } from "./palette.ts";

const [BODY, DARK] = ["#e9e4da", "#3b4252"];

/** An adult's thigh and shin as a fraction of their height. */
const LEG_RATIO = 0.47;

/** A jointed model for a skeleton that came without a mesh. Its left limbs are blue and its right ones orange. */
export function createMannequin(rig: Rig): Object3D {
  const { skeleton, legs, arms, spine, hips } = rig;
  // Thickness follows the whole body, or a short-legged character would be all sticks.
  const girth = legs.length > 2 ? rig.legLength : Math.max(rig.legLength, LEG_RATIO * rig.height);
  const { parents } = skeleton;
  const world = worldOf(skeleton.rest, parents);
  const model = new Group();
  const joints = parents.map((_, joint) => Object.assign(new Object3D(), { userData: { joint } }));
  joints.forEach((node, joint) => void (joints[parents[joint]] ?? model).add(node));
  const at = (joint: number): Vec3 => positionOf(world, joint);

  const attach = (joint: number, mesh: Mesh, centre: Vec3): Mesh => {
    joints[joint].add(mesh);
    mesh.position.set(...inFrameOf(world, joint, centre));
    return mesh;
  };
  /** A capsule between two points of the rest pose, which moves with `joint`. */
  const limb = (joint: number, from: Vec3, to: Vec3, radius: number, color: string): Mesh => {
    const geometry = new CapsuleGeometry(radius * girth, Math.max(0, distance(from, to) - radius * girth), 5, 12);
    const mesh = attach(joint, new Mesh(geometry, new MeshLambertMaterial({ color })), mix(from, to, 0.5));
    const along = new Vector3(...rotate(conjugate(rotationOf(world, joint)), subtract(to, from)));
    if (along.lengthSq() > 0) mesh.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
    return mesh;
  };
  const ball = (joint: number, centre: Vec3, [x, y, z]: Vec3, color: string): void => {
    const mesh = attach(joint, new Mesh(new SphereGeometry(girth, 20, 14), new MeshLambertMaterial({ color })), centre);
    mesh.scale.set(x, y, z);
    mesh.quaternion.set(...conjugate(rotationOf(world, joint)));
  };
  const knuckle = (joint: number, radius: number): void => ball(joint, at(joint), [radius, radius, radius], DARK);

  for (const leg of legs) {
    const color = SIDE_COLOURS[leg.side];
    limb(leg.upper, at(leg.upper), at(leg.lower), 0.082, color);
    limb(leg.lower, at(leg.lower), at(leg.foot), 0.06, color);
    knuckle(leg.lower, 0.056);
    knuckle(leg.foot, 0.042);
    // The shoe lies along the sole, wherever the foot happens to point at rest.
    const [up, ahead] = [[0, 1, 0] as Vec3, FORWARD].map((way) =>
      scale(rotate(rotationOf(world, leg.foot), rotate(conjugate(leg.flatFoot), way)), girth),
    );
    const [heel, toe] = [pointOn(world, leg.foot, leg.heelPoint), pointOn(world, leg.toe, leg.toePoint)].map((point) =>
      add(point, scale(up, 0.045)),
    );
    limb(leg.foot, at(leg.foot), heel, 0.035, color);
    limb(leg.foot, add(heel, scale(ahead, -0.05)), toe, 0.045, color);
    limb(leg.toe, add(toe, scale(ahead, -0.02)), add(toe, scale(ahead, 0.07)), 0.04, color);
  }
  for (const arm of arms) {
    const color = SIDE_COLOURS[arm.side];
    limb(arm.upper, at(arm.upper), at(arm.lower), 0.052, color);
    limb(arm.lower, at(arm.lower), at(arm.hand), 0.043, color);
    limb(arm.hand, at(arm.hand), mix(at(arm.lower), at(arm.hand), 1.45), 0.04, BODY);
    knuckle(arm.upper, 0.062);
    knuckle(arm.lower, 0.042);
  }
  for (let i = 0; i < legs.length; i += 2)
    limb(Math.max(0, parents[legs[i].upper]), at(legs[i].upper), at(legs[i + 1].upper), 0.12, BODY);

  const chain = [hips, ...spine];
  const head = spine.at(-1);
  const chest = chain.findLast(
    (joint) => arms.length > 0 && arms.every((arm) => ancestry(parents, arm.upper).includes(joint)),
  );
  chain.slice(1).forEach((joint, i) => {
    const neck = joint === head || (chest !== undefined && i > chain.indexOf(chest));
    limb(chain[i], at(chain[i]), at(joint), neck ? 0.05 : 0.115, neck ? DARK : BODY);
  });
  if (chest !== undefined) {
    const shoulders = mix(at(arms[0].upper), at(arms[1].upper), 0.5);
    const halfWidth = (0.46 * distance(at(arms[0].upper), at(arms[1].upper))) / girth;
    ball(chest, mix(shoulders, at(hips), 0.24), [halfWidth, 0.21, 0.135], BODY);
  }
  if (head !== undefined) {
    const centre = add(at(head), [0, 0.07 * girth, 0.015 * girth]);
    ball(head, centre, [0.105, 0.135, 0.12], BODY);
    ball(head, add(centre, [0, 0.015 * girth, 0.065 * girth]), [0.088, 0.042, 0.07], DARK);
  }
  return model;
}
