import type { BlendArcs } from "../../animation/blend-arcs.ts";
import { addClip } from "../../animation/clip.ts";
import { JOINT, type Pose } from "../../animation/pose.ts";
import { airHeightAt, type ClipFeet } from "../moveset/clip-feet.ts";

export interface Layer {
  feet: ClipFeet;
  /** Seconds into the clip, and how many of those pass in a second. */
  time: number;
  rate: number;
  weight: number;
  arcs: BlendArcs | null;
}

/** The clips that make up one step's pose, with weights that sum to 1. Its records are reused from step to step. */
export class Layers {
  count = 0;
  readonly list: Layer[] = [];

  constructor(private readonly roots: readonly number[]) {}

  add(feet: ClipFeet, time: number, rate: number, weight: number, arcs: BlendArcs | null = null): void {
    if (weight <= 0) return;
    if (this.count === this.list.length) this.list.push({ feet, time, rate, weight, arcs });
    const layer = this.list[this.count++];
    layer.feet = feet;
    layer.time = time;
    layer.rate = rate;
    layer.weight = weight;
    layer.arcs = arcs;
  }

  /**
   * Writes the blend as it would be `ahead` seconds on, were every layer to keep its rate and weight. The clips' own
   * height in the air is left out: the controller flies the body, so that no fade can cut an arc short.
   */
  sample(out: Pose, joints: readonly number[], ahead = 0, keepArcs = false): void {
    let air = 0;
    for (let i = 0; i < this.count; i++) {
      const { feet, time, rate, weight, arcs } = this.list[i];
      if (arcs) arcs.keeping = keepArcs;
      addClip(out, feet.clip, time + rate * ahead, weight, joints, i === 0, i === this.count - 1, arcs);
      air += weight * airHeightAt(feet, time + rate * ahead);
    }
    for (let i = 0; i < this.roots.length; i++) out[this.roots[i] * JOINT + 1] -= air;
  }
}
