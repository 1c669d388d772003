import { DEGREES } from "../../math/vector.ts";
import { ownVelocity } from "../moveset/clip-feet.ts";
import { CAUSES, type Cause } from "./causes.ts";
import type { Probe } from "./probe.ts";

/** Below this many m/s there is nothing to explain. */
export const NEGLIGIBLE = 0.005;

/** What was going on in the step in which a foot slid fastest. */
export class WorstStep {
  slide = -1;
  step = 0;
  private leg = 0;
  private cause: Cause = "clip";
  private speed = 0;
  private carried = 0;
  private yawRate = 0;
  private turnTime: number | null = null;
  private first = "";
  private second = "";
  private change = "";
  private playing: string | null = null;
  private locked = false;

  constructor(private readonly probe: Probe) {}

  keep(step: number, leg: number, slide: number, byCause: Float64Array): void {
    const { request, lock, inertializer } = this.probe.poser;
    const { layers } = request;
    let most = 0;
    for (let cause = 1; cause < byCause.length; cause++) if (byCause[cause] > byCause[most]) most = cause;
    let heaviest = 0;
    let next = 0;
    let x = 0;
    let z = 0;
    for (let i = 0; i < layers.count; i++) {
      const { feet: playing, time, rate, weight } = layers.list[i];
      x += weight * rate * ownVelocity(playing, time, 0);
      z += weight * rate * ownVelocity(playing, time, 1);
      if (weight > layers.list[heaviest].weight) {
        next = heaviest;
        heaviest = i;
      } else if (next === heaviest || weight > layers.list[next].weight) next = i;
    }
    this.slide = slide;
    this.step = step;
    this.leg = leg;
    this.cause = CAUSES[most];
    this.speed = this.probe.speed;
    this.carried = Math.sqrt(x * x + z * z) * request.stride.scale;
    this.yawRate = request.root.yawRate;
    this.turnTime = request.turnTime;
    this.first = layers.list[heaviest].feet.clip.name;
    this.second = layers.list[next].feet.clip.name;
    const easing = request.gaitLag > 0 ? "setting off from the idle" : "settling into the idle";
    this.change = request.baseWeight < 1 || inertializer.active ? request.transition : easing;
    this.playing = request.playing;
    this.locked = lock.started;
  }

  /** In plain words. */
  describe(): string {
    if (this.slide < NEGLIGIBLE) return this.locked ? "No locked foot slides." : "No foot slides.";
    const { first, second, speed, carried, change, playing, turnTime } = this;
    const turning = Math.round(Math.abs(this.yawRate) * DEGREES);
    const reasons: Record<Cause, string> = {
      clip: `${first} itself moves it while it is on the ground`,
      speed: `the body moves at ${speed.toFixed(2)} m/s while ${first} carries the feet at ${carried.toFixed(2)} m/s`,
      blend: `${first === second ? "the gaits" : `${first} and ${second}`} are blended, and disagree on where it is`,
      turn:
        turning < 720 || turnTime === null
          ? `the body is turning at ${turning}° a second and drags it round`
          : `the body whips round over it, with a turn time of ${turnTime} s`,
      transition: playing
        ? `${playing} does not fit the way that the body moves`
        : `the pose changes under it while ${change}`,
      slope: "the ground falls away under it",
    };
    const foot = this.probe.poser.character.rig.legs[this.leg].name;
    const during = playing && this.cause !== "transition" ? ` in ${playing}` : "";
    return `The ${foot} foot ${this.locked ? "is pulled past the leg's reach" : "slides"}${during}: ${reasons[this.cause]}.`;
  }
}
