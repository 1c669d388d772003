import { Box3, Group, Vector3 } from "three";
import { sampleClip } from "../../../animation/clip.ts";
import { createPose } from "../../../animation/pose.ts";
import { Model, release } from "../../../components/stage/model.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { FLAT } from "../../../locomotion/motor/world.ts";
import { hasModel } from "../../../project/site.ts";
import { GaitClock } from "./gait-clock.ts";
import { Belt, createPole, unitFor } from "./props.ts";

/** One creature on a belt that moves at its speed, beside a measuring pole. */
export class Lane extends Group {
  readonly clock = new GaitClock();
  /** The creature at rest, in the lane's own space. */
  readonly bounds = new Box3();
  /** Metres: the belt's width, and the side of its squares. */
  width = 0;
  unit = 1;
  readonly ready: Promise<void>;
  readonly model: Model;
  private readonly pose: Float64Array;
  private readonly joints: number[];
  private belt?: Belt;

  constructor(readonly body: BakedFile) {
    super();
    this.model = new Model(body);
    this.pose = createPose(body.rig.skeleton);
    this.joints = [...body.rig.skeleton.parents.keys()];
    this.ready = this.model.ready.then(() => this.furnish());
  }

  /** Poses it where its clock stands. */
  show(): void {
    const { clip, phase, covered } = this.clock;
    if (clip) sampleClip(this.pose, clip, phase * clip.duration, this.joints);
    this.model.show(this.pose, FLAT);
    this.belt?.roll(covered[0], covered[1]);
  }

  release(): void {
    this.model.release();
    release(this);
  }

  /** The model is measured before it joins the lane, while its world is still its own space. */
  private furnish(): void {
    const { bounds, model } = this;
    const { skeleton, height } = this.body.rig;
    model.show(skeleton.rest, FLAT);
    model.updateMatrixWorld(true);
    bounds.setFromObject(model.scene ?? model, true).expandByPoint(new Vector3());
    // A mannequin stops at its last joint, short of the boxes that it stands in for.
    if (!hasModel(this.body)) bounds.max.y = Math.max(bounds.max.y, height);
    const size = bounds.getSize(new Vector3());
    const longest = Math.max(size.x, size.y, size.z, 0.01);
    this.unit = unitFor(Math.max(size.y, longest / 2));
    const across = 2 * Math.max(bounds.max.x, -bounds.min.x) + 0.15 * longest;
    this.width = this.unit * Math.ceil(across / this.unit);
    this.belt = new Belt(this.width, 2 * this.unit * Math.ceil((1.1 * longest) / this.unit), this.unit);
    this.belt.position.z = (bounds.min.z + bounds.max.z) / 2;
    const pole = createPole(bounds.max.y, this.unit);
    pole.position.set(-this.width / 2, 0, bounds.max.z + 0.15 * longest);
    this.add(model, this.belt, pole);
  }
}
