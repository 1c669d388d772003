import { BlendArcs } from "../../animation/blend-arcs.ts";
import { ramp, smooth } from "../../math/numbers.ts";
import { STEP } from "../motor/input.ts";
import type { ClipFeet } from "../moveset/clip-feet.ts";

/** A jump, a fall or an emote playing over locomotion, with its fades. Times are in seconds. */
export class Action {
  feet: ClipFeet | null = null;
  /** Into the clip, and how much of it passes in a second. */
  time = 0;
  rate = 1;
  /** How much of the pose it has, from 0 to 1. */
  weight = 0;
  /** Whether it has begun to hand back. */
  leaving = false;
  readonly arcs: BlendArcs;
  private age = 0;
  private gone = 0;
  private fadeIn = 0;
  private fadeOut = 0;

  constructor(joints: number) {
    this.arcs = new BlendArcs(joints);
  }

  start(feet: ClipFeet, time: number, fadeIn: number): void {
    this.feet = feet;
    this.time = time;
    this.fadeIn = fadeIn;
    this.rate = 1;
    // Without a fade it shows at once, since inertia takes over from the step in which it starts.
    this.weight = fadeIn > 0 ? 0 : 1;
    this.age = this.gone = 0;
    this.leaving = false;
    this.arcs.reset();
  }

  /** Starts to hand back, if it has not already. */
  leave(fadeOut: number): void {
    if (this.leaving) return;
    this.leaving = true;
    this.fadeOut = fadeOut;
    // What it fades out to has had no part in the pose, so the fade can start the shorter way.
    if (this.weight === 1) this.arcs.reset();
  }

  advance(): void {
    if (!this.feet) return;
    this.time += this.rate * STEP;
    this.age += STEP;
    if (this.leaving) this.gone += STEP;
    const out = this.leaving ? ramp(this.gone, 0, this.fadeOut) : 0;
    this.weight = smooth(ramp(this.age, 0, this.fadeIn)) * (1 - smooth(out));
    if (out === 1) this.feet = null;
  }
}
