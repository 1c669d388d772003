import { type Matrix4, Vector3 } from "three";
import { frameOf, inFrameOf, type Pose, rotationOf } from "../../animation/pose.ts";
import { InputError } from "../../core/errors.ts";
import { range, sum } from "../../math/numbers.ts";
import { conjugate, multiply, type Quat, rotationAngle } from "../../math/vector.ts";
import type { Evidence } from "../rig/evidence.ts";
import { type Anatomy, findAnatomy } from "../rig/find-anatomy.ts";
import { AXES } from "../rig/up-axis.ts";
import type { RigOverride } from "../scene/bake-options.ts";
import type { Scene } from "../scene/scene.ts";
import { isSound, numberError, trimCalibration } from "./clean-takes.ts";
import { type Extents, meshExtents } from "./extents.ts";
import { addMissingKnees, addMissingTips } from "./missing-joints.ts";
import { type Motion, restMatrices, rigidPose, sampleTakes } from "./sample.ts";

/** Enough frames to show how a skeleton moves, however long its takes. */
const EVIDENCE_FRAMES = 64;

/** A scene sampled and looked over, still in its own units and axes. */
export interface Survey {
  motions: Motion[];
  /** Why each take that was left out could not be used. */
  errors: string[];
  /** The nodes' world matrices at rest, scale included. */
  matrices: Matrix4[];
  extents: Extents;
  evidence: Evidence;
  /** null for a skeleton without legs. */
  anatomy: Anatomy | null;
}

/** It adds nodes to `scene` where its legs lack a foot or a knee. */
export function surveyScene(scene: Scene, override: RigOverride): Survey {
  const broken = scene.nodes.find((node) => !node.local.every(isSound));
  if (broken)
    throw new InputError(
      `The rest pose of bone "${broken.name}" is not a number (NaN), or is vast. Fix it, and export again.`,
    );
  const survey = bestSurvey(scene, override);
  if (survey.anatomy) return survey;
  const axis = override.up ?? scene.up ?? "y";
  const up = new Vector3(...AXES[axis]);
  const bones = scene.nodes.length;
  if (addMissingTips(scene, survey.matrices, survey.extents, up) > 1) {
    const tipped = bestSurvey(scene, override);
    // Parts that were tipped for hanging along one axis are no legs along another.
    if (tipped.anatomy?.up.value === axis) return tipped;
  }
  scene.nodes.length = bones;
  const knees = addMissingKnees(scene, survey.matrices, up);
  const kneed = knees.size > 1 ? bestSurvey(scene, override, knees) : survey;
  if (!kneed.anatomy) scene.nodes.length = bones;
  return kneed.anatomy ? kneed : survey;
}

/** The default pose is whatever frame was showing at export. Where that does not stand evenly, the bind pose may. */
function bestSurvey(scene: Scene, override: RigOverride, knees: ReadonlyMap<number, number> = new Map()): Survey {
  const names = scene.nodes.map((node) => node.name);
  const sampled = sampleTakes(scene);
  const errors = sampled.map((motion) => numberError(motion, names));
  const motions = sampled.filter((_, i) => !errors[i]).map((motion) => trimCalibration(motion, names.length));
  const parents = scene.nodes.map(({ parent }, node) => knees.get(node) ?? parent);
  const [poses, nextPoses] = [0, 1].map((later) => spreadFrames(motions, names.length, later));
  const surveyAt = (bound: boolean): Survey => {
    const matrices = restMatrices(scene, bound);
    const extents = meshExtents(scene, matrices);
    const evidence = evidenceOf(scene, matrices, extents, { parents, poses, nextPoses });
    const anatomy = findAnatomy(evidence, scene, override);
    return { motions, errors: errors.flatMap((error) => error ?? []), matrices, extents, evidence, anatomy };
  };
  const posed = surveyAt(false);
  if (posed.anatomy?.restStands || !scene.nodes.some((node) => node.bind)) return posed;
  const bound = surveyAt(true);
  const agrees =
    !posed.anatomy ||
    (bound.anatomy?.up.value === posed.anatomy.up.value &&
      Math.abs(bound.anatomy.legLength / posed.anatomy.legLength - 1) < 0.1);
  return bound.anatomy?.restStands && agrees ? bound : posed;
}

function evidenceOf(
  { nodes, model }: Scene,
  matrices: Matrix4[],
  extents: Extents,
  known: Pick<Evidence, "parents" | "poses" | "nextPoses">,
): Evidence {
  const { parents, poses } = known;
  const rest = rigidPose(matrices);
  const parts = model?.parts ?? [];
  const skinned = new Set(parts.flatMap((part) => part.skin?.joints ?? []));
  const holdsOnlyMesh = (node: number): boolean =>
    !parents.includes(node) && !skinned.has(node) && (skinned.size > 0 || isFixed(node, parents[node], poses));
  const props = new Set(parts.map((part) => part.node).filter(holdsOnlyMesh));
  const deforms = [...extents.deforms];
  for (const prop of props) if (deforms[prop] && parents[prop] >= 0) deforms[parents[prop]] = true;
  return {
    names: nodes.map((node) => node.name),
    ...known,
    rest,
    middles: extents.boxes.map((box, node) =>
      box.isEmpty() ? null : inFrameOf(rest, node, box.getCenter(new Vector3()).toArray()),
    ),
    deforms: model ? deforms : null,
    props,
    humanoid: new Map(nodes.flatMap(({ humanoid }, node) => (humanoid ? [[humanoid, node]] : []))),
  };
}

function spreadFrames(motions: readonly Motion[], nodes: number, later: number): Pose[] {
  const fraction = EVIDENCE_FRAMES / sum(motions.map(({ frames }) => frames));
  return motions.flatMap(({ world, frames }) => {
    const count = Math.min(frames, Math.ceil(frames * fraction));
    return range(count).map((i) =>
      frameOf(world, nodes, Math.min(frames - 1, Math.floor(((i + 0.5) * frames) / count) + later)).slice(),
    );
  });
}

function isFixed(node: number, parent: number, poses: readonly Pose[]): boolean {
  if (parent < 0) return true;
  const relative = (pose: Pose): Quat => multiply(conjugate(rotationOf(pose, parent)), rotationOf(pose, node));
  return poses.length > 0 && poses.every((pose) => rotationAngle(relative(poses[0]), relative(pose)) < 1e-3);
}
