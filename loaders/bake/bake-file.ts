import { ancestry, type Pose } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import { largest, smallest, sum } from "../../math/numbers.ts";
import { axisAngle, DEGREES, multiply, UP } from "../../math/vector.ts";
import { readScene } from "../formats/read-scene.ts";
import { heightOf, legSpan, span, transformPoses } from "../rig/evidence.ts";
import type { Anatomy } from "../rig/find-anatomy.ts";
import { uprightRotation } from "../rig/up-axis.ts";
import type { BakeOptions } from "../scene/bake-options.ts";
import { stemOf } from "../scene/file-types.ts";
import type { Scene, Sidecars } from "../scene/scene.ts";
import { oneArmature } from "./armatures.ts";
import { bakeTake } from "./bake-take.ts";
import { type Bake, type BakedFile, failedBake, type Problem } from "./baked-file.ts";
import { heldEnds, moves, unsnapRoot } from "./clean-takes.ts";
import { heightRange } from "./extents.ts";
import { footingOf } from "./footing.ts";
import { formatOf } from "./formats.ts";
import { reachCuts } from "./reach-cuts.ts";
import { localPoses, selectJoints } from "./skeleton.ts";
import { findStance } from "./stance.ts";
import { type Survey, surveyScene } from "./survey.ts";

const TIPPED =
  "Its takes have another up axis than its rest pose. They are stood up here, but an engine will play them lying down: export both with the same axes.";

const DAMAGED_MESH =
  "Some of its mesh's vertices are not numbers (NaN), or are vast, so its size is taken from the rest. Export it again.";

const meshWriter = lazy(() => import("./write-mesh.ts"));

/** Turns one file's bytes into the baked form. It never throws: what goes wrong comes back as problems. */
export async function bakeFile(
  file: string,
  bytes: Uint8Array,
  sidecars: Sidecars,
  override: BakeOptions = {},
): Promise<Bake> {
  const format = formatOf(file);
  try {
    if (format) return await format.bake(file, bytes, sidecars, override);
    const scene = oneArmature(reachCuts(await readScene(bytes, sidecars), override.cuts), override);
    const survey = surveyScene(scene, override);
    const { anatomy, errors } = survey;
    if (!anatomy)
      return { files: [], problems: errors.length > 0 ? problemsOf(file, errors) : [{ file, ...withoutLegs(scene) }] };
    const baked = await bakeRigged(file, scene, survey, anatomy);
    return {
      files: [baked],
      problems: problemsOf(file, errors, [
        ...scene.notices,
        ...(anatomy.takesUp === "y" ? [] : [TIPPED]),
        ...(survey.extents.damaged ? [DAMAGED_MESH] : []),
      ]),
    };
  } catch (error) {
    if (error instanceof InputError) return failedBake(file, error.message);
    return failedBake(file, `Reading it failed unexpectedly (${messageOf(error)}). Try exporting it again, as glTF.`);
  }
}

export const problemsOf = (file: string, errors: string[], notices: string[] = []): Problem[] => [
  ...errors.map((message): Problem => ({ file, severity: "error", message })),
  ...notices.map((message): Problem => ({ file, severity: "notice", message })),
];

function withoutLegs({ takes, model, nodes }: Scene): Omit<Problem, "file"> {
  // Packs are full of swords and crates, which are nothing to complain of.
  if (takes.length === 0 && !model?.parts.some((part) => part.skin)) {
    return { severity: "notice", message: "It has no animation and no skeleton with legs, so it is left out." };
  }
  return {
    severity: "error",
    bones: nodes.map((node) => node.name),
    message:
      'No legs or feet were found in its skeleton, so there is no gait to measure. If it has legs, name their bones under "files" in gaitbench.json; if not, add it to "ignore" there.',
  };
}

export async function bakeRigged(file: string, scene: Scene, survey: Survey, anatomy: Anatomy): Promise<BakedFile> {
  const { evidence, extents, matrices } = survey;
  const metres = anatomy.unit.value;
  const upright = uprightRotation(anatomy.up.value);
  const forward = axisAngle(UP, -anatomy.facing.value);
  const rest = transformPoses(anatomy.reference.slice(), axisAngle(UP, -anatomy.referenceYaw), metres);
  const legLength = anatomy.legLength * metres;
  const parts = scene.model?.parts ?? [];
  const selection = selectJoints(anatomy, evidence, parts);
  const motions = survey.motions.filter((motion) => moves(motion, selection.nodes, anatomy.legLength));
  const takesUpright = multiply(uprightRotation(anatomy.takesUp), upright);
  for (const { world } of motions) transformPoses(world, multiply(forward, takesUpright), metres);
  const snaps = motions.map((motion) => unsnapRoot(motion, anatomy.hips.value, legLength));
  // Its name hints at what a take is, and Mixamo's have only their file's.
  const hints = motions.map(({ name }) => (motions.length === 1 ? `${stemOf(file)} ${name}` : name));
  const footings = motions.map((motion, i) => footingOf(motion, hints[i], anatomy.legs.value, legLength));

  const { restStands, parents } = anatomy;
  const meshRange = (nodes: number[]): number[] | null =>
    restStands ? (heightRange(extents, nodes, upright)?.map((y) => y * metres) ?? null) : null;
  const onLegs = selection.nodes.filter((node) =>
    anatomy.legs.value.some((leg) => ancestry(parents, node).includes(leg.upper)),
  );
  const meshBottom = meshRange(onLegs)?.[0] ?? null;
  const stance = findStance({ legs: anatomy.legs.value, legLength, rest, restStands, meshBottom, motions, footings });
  const top = meshRange(selection.nodes)?.[1];

  // A rigid part may have its origin anywhere, and often keeps the scene's.
  const bones = selection.nodes.filter((node) => !evidence.props.has(node));
  const joint = (node: number): number => selection.jointOf[node];
  const skeleton = {
    names: selection.nodes.map((node) => evidence.names[node]),
    parents: selection.parents,
    rest: localPoses(rest, selection, stance.restFloor),
  };
  const rig: Rig = {
    skeleton,
    hips: joint(anatomy.hips.value),
    legs: stance.legs.map((leg) => ({
      ...leg,
      upper: joint(leg.upper),
      lower: joint(leg.lower),
      foot: joint(leg.foot),
      toe: joint(leg.toe),
    })),
    arms: anatomy.arms.map((arm) => ({
      ...arm,
      upper: joint(arm.upper),
      lower: joint(arm.lower),
      hand: joint(arm.hand),
    })),
    spine: anatomy.spine.map(joint),
    height:
      top === undefined ? skeletonHeight(anatomy, bones, rest, stance.legs[0].ankleHeight) : top - stance.restFloor,
    legLength,
    restStands,
  };
  const kept = new Set(skeleton.names);
  const clips = motions.map((motion, i) => {
    const { name, fps, frames, world, flips = [], trimmed } = motion;
    const poses = localPoses(world, selection, stance.floor.value + stance.levels[i]);
    const faced = anatomy.facing.overridden === true;
    const { loop, start, timeline } = scene.takes.find((take) => take.name === name) ?? {};
    const held = heldEnds(motion, selection.nodes);
    const { mended, ...clip } = bakeTake({ name: hints[i], fps, frames, poses, faced }, rig, loop, held);
    // Control bones move no skin, so their keys do no harm.
    const harmful = flips.filter(({ bone }) => kept.has(bone));
    const found = { trimmed, snapped: snaps[i], lowered: stance.levels[i], flips: harmful };
    const counted = timeline && timeline.fps !== clip.fps && { timelineFps: timeline.fps };
    return { ...clip, name, ...(start && { start }), ...counted, mended: mended && { ...mended, ...found } };
  });
  const { unit, up, facing, hips, legs } = anatomy;
  const generated = /generated by gaitbench/i.test(scene.model?.document.getRoot().getAsset().copyright ?? "");
  const model = selection.nodes.some((node) => extents.deforms[node]) ? scene.model : null;
  const glb = model && (await (await meshWriter()).writeMesh(model, skeleton, selection, matrices, metres));
  return {
    file,
    rig,
    guesses: {
      unit,
      up,
      facing: { ...facing, value: facing.value * DEGREES },
      floor: stance.floor,
      hips: hips.reason,
      legs: legs.reason,
    },
    bones: evidence.names,
    clips,
    mesh: glb && { glb, vertices: extents.vertices },
    generated,
  };
}

/** Standing height from the bones alone, in whatever pose they rest. */
function skeletonHeight({ legs, spine, parents }: Anatomy, nodes: number[], rest: Pose, ankleHeight: number): number {
  const [leg] = legs.value;
  const heights = nodes.map((node) => heightOf(rest, node));
  const head = spine.at(-1);
  if (legs.value.length > 2 || head === undefined) return largest(heights) - smallest(heights);
  const legLength = legSpan(rest, leg);
  const trunk =
    sum(spine.slice(1).map((node, i) => span(rest, spine[i], node))) +
    heightOf(rest, spine[0]) -
    heightOf(rest, leg.upper);
  const crown = largest(
    nodes.filter((node) => ancestry(parents, node).includes(head)).map((node) => span(rest, head, node)),
  );
  return ankleHeight + legLength + trunk + Math.max(crown, 0.2 * legLength);
}
