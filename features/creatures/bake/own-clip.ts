import { finishClip } from "../../../analysis/prepare/finish-clip.ts";
import type { Clip } from "../../../animation/clip.ts";
import { frameOf, JOINT, positionOf, rotationOf, setJoint, toLocal, worldOf } from "../../../animation/pose.ts";
import type { Rig } from "../../../animation/rig.ts";
import type { Motion } from "../../../loaders/bake/sample.ts";
import { add, centroid, IDENTITY, scale, subtract } from "../../../math/vector.ts";
import type { BoxScene } from "../boxes/box-model.ts";

/** One of a box model's own takes, on the rig that `puppetRig` made for it. */
export function ownClip({ name, fps, frames, world }: Motion, rig: Rig, { boxes, takes }: BoxScene): Clip {
  const { parents, rest } = rig.skeleton;
  const count = boxes.parts.length + 1;
  const standing = worldOf(rest, parents);
  // The added hips go with the legs, or with the first part where the legs are placeholders.
  const uppers = rig.legs.map(({ upper }) => upper).filter((joint) => joint < count);
  const leaders = uppers.length > 0 ? uppers : [1];
  const pose = new Float32Array(count * JOINT);
  const poses = new Float32Array(frames * rest.length);
  for (let frame = 0; frame < frames; frame++) {
    const sampled = frameOf(world, world.length / frames / JOINT, frame);
    for (let joint = 1; joint < count; joint++)
      setJoint(pose, joint, scale(positionOf(sampled, joint), boxes.texel), rotationOf(sampled, joint));
    const shift = centroid(leaders.map((joint) => subtract(positionOf(pose, joint), positionOf(standing, joint))));
    setJoint(pose, 0, add(positionOf(standing, 0), shift), IDENTITY);
    toLocal(pose, pose, parents.slice(0, count));
    poses.set(rest, frame * rest.length);
    poses.set(pose, frame * rest.length);
  }
  return finishClip({ name, fps, frames, poses, faced: true }, rig, takes.find((take) => take.name === name)?.loop);
}
