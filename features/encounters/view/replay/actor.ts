import { addClip, type Clip } from "../../../../animation/clip.ts";
import { createPose } from "../../../../animation/pose.ts";
import type { Model } from "../../../../components/stage/model.ts";
import { FLAT } from "../../../../locomotion/motor/world.ts";
import { best, ramp } from "../../../../math/numbers.ts";
import type { Subject } from "../../../../project/library/subject.ts";
import type { Footing } from "./track.ts";

/** The fraction of its pace from which it is wholly in its gait. */
const UNDER_WAY = 0.4;

/** A character on a path that is already decided, so its gait follows the distance and no controller steers it. */
export class Actor {
  readonly height: number;
  private readonly idle?: Clip;
  private readonly gait?: { clip: Clip; speed: number };
  private readonly pose: Float64Array;
  private readonly joints: number[];

  /** It takes its walk or its run, whichever is nearer to `pace`, in m/s. */
  constructor(
    readonly model: Model,
    { character, settings }: Subject,
    private readonly pace: number,
  ) {
    const { walk, run, idle } = character.roles();
    const gaits = [walk, run].flatMap((asset) => {
      const speed = asset && character.measure(asset, settings).travel?.speed;
      return speed ? { clip: asset.retargeted(), speed } : [];
    });
    this.gait = best(gaits, ({ speed }) => -Math.abs(Math.log(speed / pace)));
    this.idle = character.moveset(settings)?.idle.clip ?? idle?.retargeted();
    this.height = character.rig.height;
    this.pose = createPose(character.rig.skeleton);
    this.joints = [...character.rig.skeleton.parents.keys()];
    model.rotation.order = "YXZ";
  }

  show({ at, yaw, distance, speed }: Footing, seconds: number): void {
    const { model, pose, joints, idle, gait } = this;
    const moving = gait && idle ? ramp(speed, 0, UNDER_WAY * this.pace) : Number(!idle);
    if (idle) addClip(pose, idle, seconds % idle.duration, 1 - moving, joints, true, !gait);
    if (gait) addClip(pose, gait.clip, (distance / gait.speed) % gait.clip.duration, moving, joints, !idle, true);
    model.show(pose, FLAT);
    model.position.copy(at);
    model.rotation.y = yaw;
  }
}
