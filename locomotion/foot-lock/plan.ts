import { Vector } from "../../math/mutable.ts";
import { clamp, lerp, wrap } from "../../math/numbers.ts";
import type { Controller } from "../controller/controller.ts";
import { stanceOf } from "../controller/stances.ts";
import { type ClipFeet, readToe } from "../moveset/clip-feet.ts";

/** Seconds that a foot is on the ground before a trimmed jump. */
const PUSH_OFF = 0.05;
/** It is brought down for that only if the gait would land it within this long of lift-off anyway. */
const PUSH_OFF_WITHIN = 0.08;
/** How far, in leg lengths, a foot may land from where its clip does, to suit the rest of its stance. */
const MOST_CENTRING = 0.08;

const toe = new Vector();

/** What the playing clips mean one foot to do next, from their baked contacts. */
export class FootPlan {
  /** Seconds until it should be down (0 if it should be now), and until it should lift after that. */
  toDown = 0;
  toLift = Infinity;
  /** Seconds until it should be down again, were it to miss that. */
  toNextDown = Infinity;
  /** Where in the world its toe belongs when it is down. */
  x = 0;
  z = 0;
  /** Whether the character is at rest, so that a foot out of place has to step by itself. */
  resting = true;

  update(controller: Controller, leg: number, foot: { x: number; z: number }): void {
    const { actions, jumper, gait, motor } = controller;
    const { feet, leaving, weight } = actions.current;
    const trimmed = jumper.stage === "wind-up" && jumper.plan.trimmed;
    if (feet && !leaving && !trimmed && (weight > 0.5 || gait.wanted === 0)) this.fromClip(controller, leg, feet);
    else if (gait.wanted > 0) this.fromGait(controller, leg, foot);
    else this.fromIdle(controller, leg);
    if (trimmed) this.toLift = Math.min(this.toLift, jumper.toLiftOff);
    if (
      trimmed &&
      leg === jumper.pushes &&
      this.toDown > 0 &&
      this.toDown < jumper.toLiftOff + PUSH_OFF_WITHIN &&
      jumper.toLiftOff > 0.02
    ) {
      // A jump needs a foot to push off from, wherever in its cycle the gait has it.
      this.toDown = clamp(jumper.toLiftOff - PUSH_OFF, 0, this.toDown);
      this.toLift = jumper.toLiftOff;
      readToe(toe, jumper.move, leg, jumper.move.from);
      this.place(motor, toe.x, toe.z, (this.toDown + this.toLift) / 2);
    } else if (trimmed && this.toDown > 0) this.toDown = Infinity;
    const aloft = jumper.airborne ? jumper.toLand : motor.falling ? 0.2 : 0;
    if (aloft > this.toDown) this.toDown = this.toLift > aloft ? aloft : Math.max(aloft, this.toNextDown);
  }

  private fromIdle({ moveset, idleTime, motor }: Controller, leg: number): void {
    this.toDown = 0;
    this.toLift = this.toNextDown = Infinity;
    this.resting = true;
    readToe(toe, moveset.idle, leg, idleTime);
    this.place(motor, toe.x, toe.z, 0);
  }

  private fromGait({ gait, moveset, idleTime, motor }: Controller, leg: number, foot: { x: number; z: number }): void {
    const { middle, length, x, z, downX, downZ } = stanceOf(gait, leg);
    const cycle = 1 / Math.max(gait.rate, 1e-3);
    // Cycles since the middle of the stance that is under way, or else until that of the next.
    const since = wrap(gait.phase - middle - length / 2, 1) - 1 + length / 2;
    this.toDown = length > 0 ? Math.max(0, -since - length / 2) * cycle : Infinity;
    this.toLift = (length / 2 - since) * cycle;
    this.toNextDown = (1 - since - length / 2) * cycle;
    this.resting = false;
    if (this.toDown === 0) {
      // A foot that is late goes to where the clip has it.
      this.x = foot.x;
      this.z = foot.z;
      return;
    }
    const fraction = Math.max(gait.wanted, gait.moving);
    const { x: idleX, z: idleZ } = readToe(toe, moveset.idle, leg, idleTime);
    // Aiming for the middle of the stance shares the clip's own slide between the two ends of the leg's reach.
    this.place(motor, lerp(idleX, x, fraction), lerp(idleZ, z, fraction), Math.min(-since * cycle, 1));
    const middleX = this.x;
    const middleZ = this.z;
    this.place(motor, lerp(idleX, downX, fraction), lerp(idleZ, downZ, fraction), Math.min(this.toDown, 1));
    const part = Math.min(
      1,
      (MOST_CENTRING * moveset.rig.legLength) / (Math.sqrt((middleX - this.x) ** 2 + (middleZ - this.z) ** 2) || 1),
    );
    this.x = lerp(this.x, middleX, part);
    this.z = lerp(this.z, middleZ, part);
  }

  private fromClip({ actions, jumper, motor, gait }: Controller, leg: number, feet: ClipFeet): void {
    const { time, rate } = actions.current;
    const { spans } = feet.measure.contacts[leg];
    let i = 0;
    while (i < spans.length && spans[i].to <= time && spans[i].to < feet.clip.duration - 1e-6) i++;
    this.resting = gait.wanted === 0;
    if (i === spans.length || jumper.stage === "fall") {
      this.toDown = this.toLift = this.toNextDown = Infinity;
      return;
    }
    const { from, to } = spans[i];
    // In the air the clip may be stretched to the body's flight.
    const afterLanding = jumper.airborne && from >= jumper.move.from;
    this.toDown = Math.max(0, afterLanding ? jumper.toLand + from - jumper.move.to : (from - time) / (rate || 1));
    this.toLift =
      to < feet.clip.duration - 1e-6
        ? this.toDown + (to - Math.max(from, time)) / (afterLanding ? 1 : rate || 1)
        : Infinity;
    this.toNextDown = Infinity;
    const settled = clamp(Math.max(from, time) + 0.08, from, Math.max(time, (from + to) / 2));
    readToe(toe, feet, leg, settled);
    this.place(motor, toe.x, toe.z, this.toDown + settled - Math.max(from, time));
  }

  /** Puts a point of the character's space where it will be in `seconds`. */
  private place(motor: Controller["motor"], x: number, z: number, seconds: number): void {
    const { sine, cosine } = motor;
    const braking = Math.min(seconds, motor.speed / (motor.slowing || 1e-9));
    const carried = braking - (motor.slowing * braking * braking) / (2 * motor.speed || 1);
    this.x = motor.x + motor.vx * carried + x * cosine + z * sine;
    this.z = motor.z + motor.vz * carried + z * cosine - x * sine;
  }
}
