import { lerp, ramp } from "../../math/numbers.ts";
import { STEP } from "../motor/input.ts";
import type { Motor } from "../motor/motor.ts";
import { hipHeightAt } from "../moveset/clip-feet.ts";
import type { JumpMove } from "../moveset/jumps.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { Tuning } from "../parameters/parameters.ts";
import type { Actions } from "./actions.ts";
import type { BlendSpace } from "./blend-space.ts";
import {
  FASTEST_WIND_UP,
  fitFlight,
  type JumpPlan,
  jumpKindAt,
  liftAt,
  movingAbove,
  planJump,
  TRIMMED_WIND_UP,
} from "./jump-plan.ts";
import { nextToStand, stanceOf } from "./stances.ts";

/** Seconds before touch-down at which a fall turns into a landing. */
const LANDING_LEAD = 0.12;

/** The least part of a set height that a jump keeps, however low its hips start. */
const LEAST_RISE = 0.25;

export type JumpStage = "none" | "wind-up" | "air" | "fall" | "recovery";

/** Runs jumps and falls: which clip plays, how fast, and who owns the height. */
export class Jumper {
  stage: JumpStage = "none";
  move: JumpMove;
  /** The latest jump, as it was planned at the press. */
  readonly plan: JumpPlan;
  /** The leg that the gait has best placed to push off. */
  pushes = 0;
  /** Seconds until it leaves the ground, and until it is back on it; 0 where that does not apply. */
  toLiftOff = 0;
  toLand = 0;
  /** Metres: the clip's own arc and the boost on it. It is zero outside the air window, so wind-up and landing are untouched. */
  lift = 0;
  /** Whether it has just left the ground for a set height, and waits for `aim`. */
  aiming = false;
  /** Seconds into the jump's clip, which go on counting after the clip has handed back. */
  private time = 0;
  /** Whether gravity, and not the clip, owns the height. */
  private physical = false;
  private buffered = -1;
  private jumped = false;
  /** Whether the gait has been set to land with the jump, and whether the clip has already given way to it. */
  private matched = false;
  private handedBack = false;

  constructor(
    private readonly moveset: Moveset,
    private readonly motor: Motor,
    private readonly gait: BlendSpace,
    private readonly actions: Actions,
    tuning: Tuning,
  ) {
    this.plan = planJump(moveset, tuning, "standing");
    this.move = moveset.jump;
  }

  get airborne(): boolean {
    return this.stage === "air" || this.stage === "fall";
  }

  /** Seconds of the jump's clip that have played since its feet left the ground. */
  get sinceLiftOff(): number {
    return this.time - this.move.from;
  }

  /** Whether it has yet to land, and so cannot be interrupted. */
  get committed(): boolean {
    return this.airborne || this.stage === "wind-up";
  }

  /** Call before the actions advance. `pressed` is the button, and `steered` whether there is any other input. */
  decide(pressed: boolean, steered: boolean, tuning: Tuning): void {
    const { motor, actions } = this;
    this.buffered = pressed ? tuning["jump.buffer"] : this.buffered - STEP;
    const coyote = motor.falling && !this.jumped && motor.airTime <= tuning["jump.coyote"];
    if (this.buffered >= 0 && (coyote || (!this.committed && !motor.falling))) this.start(coyote, tuning);
    else if (motor.falling && !this.committed && motor.airTime > tuning["jump.coyote"] / 2) this.drop(tuning);
    const action = actions.current;
    const onTheMove = this.onTheMove(steered, tuning);

    if (
      this.stage === "wind-up" &&
      onTheMove &&
      tuning["jump.trim"] &&
      this.move !== this.moveset.runningJump &&
      this.move !== this.moveset.runningJump?.mirrored
    ) {
      action.rate = Math.max(action.rate, this.move.from - action.time > TRIMMED_WIND_UP + STEP ? FASTEST_WIND_UP : 1);
    }
    if (this.airborne) this.fly(onTheMove, tuning);
    if (this.stage === "recovery") {
      const ends = action.time >= this.move.clip.duration - tuning["fade.fromJump"];
      if (ends || (onTheMove && tuning["jump.trim"])) actions.leave(tuning["fade.fromJump"], tuning);
      if (action.feet !== this.move) this.stage = "none";
    }
  }

  /** Call after the actions have advanced and the body has moved. */
  follow(tuning: Tuning): void {
    const { motor, move } = this;
    const action = this.actions.current;
    if (!this.handedBack) this.time = action.time;
    else this.time += STEP;
    if (this.stage === "wind-up" && this.time >= move.from) {
      this.stage = "air";
      action.rate = 1;
      // It leaves on this very step, so that the whole of the height comes after it.
      if (this.plan.wanted > 0) this.time = action.time = move.from;
      this.aiming = this.plan.wanted > 0;
      if (tuning["jump.style"] === "ballistic" || motor.falling) this.launch(tuning);
    }
    const arrived = this.physical ? !motor.falling : this.time >= move.to;
    if (this.airborne && arrived) {
      if (motor.falling) this.drop(tuning);
      else {
        if (this.stage === "fall") this.land(tuning);
        this.stage = "recovery";
        this.actions.current.rate = 1;
      }
    }
    if (!motor.falling && !this.committed) this.jumped = false;
    this.toLiftOff = this.stage === "wind-up" ? (move.from - this.time) / action.rate : 0;
    this.toLand = !this.airborne ? 0 : this.physical ? motor.timeToLand(tuning) : move.to - this.time;
    const flown = this.stage === "air" && !this.physical;
    this.lift = flown ? liftAt(this.plan, move, ramp(this.time, move.from, move.to)) : 0;
  }

  /** A fade that is still under way has the hips at `hips` metres over the body, and not where the clip takes off from. */
  aim(hips: number, tuning: Tuning): void {
    const { plan, move } = this;
    this.aiming = false;
    fitFlight(plan, Math.max(LEAST_RISE * plan.wanted, plan.wanted + hips - hipHeightAt(move, move.from)), tuning);
    if (this.physical) this.launch(tuning);
  }

  private start(coyote: boolean, tuning: Tuning): void {
    const kind = jumpKindAt(this.motor.speed, tuning);
    const { move, delay, start } = planJump(this.moveset, tuning, kind, this.plan);
    const windUp = coyote ? 0 : delay;
    this.pushes = nextToStand(this.gait, windUp);
    this.move = kind !== "standing" && move.mirrored && move.leavesOn !== this.pushes ? move.mirrored : move;
    this.actions.start(this.move, coyote ? move.from : start, tuning);
    this.actions.current.rate = windUp > 0 ? (move.from - start) / windUp : 1;
    this.stage = "wind-up";
    this.buffered = -1;
    this.jumped = true;
    this.physical = this.matched = this.handedBack = false;
  }

  private launch(tuning: Tuning): void {
    // A jump in the clip style is thrown too where it has no ground to push off, and must be as high as any other.
    const { height, rise, wanted } = this.plan;
    this.motor.launch(
      tuning["jump.style"] === "ballistic" ? height : wanted > 0 ? rise : tuning["jump.height"],
      tuning,
    );
    this.physical = true;
  }

  /** Off a ledge, or at the end of a jump that found no ground. Without a fall clip, the jump's second half serves. */
  private drop(tuning: Tuning): void {
    const { fall, jump } = this.moveset;
    this.move = jump;
    this.stage = fall ? "fall" : "air";
    this.actions.start(fall ?? jump, fall ? 0 : lerp(jump.from, jump.to, 0.6), tuning);
    this.physical = true;
    this.matched = this.handedBack = false;
    this.toLand = this.motor.timeToLand(tuning);
  }

  private land(tuning: Tuning): void {
    this.move = this.moveset.land ?? this.moveset.jump;
    this.actions.start(this.move, Math.max(this.move.from, this.move.to - this.toLand), tuning);
    this.stage = "air";
  }

  private fly(onTheMove: boolean, tuning: Tuning): void {
    const { actions, motor, gait, moveset } = this;
    if (this.stage === "fall" && this.toLand < LANDING_LEAD) this.land(tuning);
    const launchSpeed = motor.gravity(tuning) * tuning["jump.timeToApex"];
    const plunges = motor.vy < -launchSpeed * Math.sqrt(tuning["jump.fallGravity"]) && this.toLand > 2 * LANDING_LEAD;
    if (this.stage === "air" && this.physical && plunges && (moveset.fall || this.handedBack)) this.drop(tuning);
    if (this.stage !== "air" || this.handedBack) return;
    // The clip is stretched so that it touches down when the body does.
    if (this.physical)
      actions.current.rate = Math.max(0, this.move.to - actions.current.time) / Math.max(this.toLand, STEP);
    const lead = 0.75 * tuning["fade.fromJump"];
    if (!onTheMove || this.toLand > lead || this.matched || actions.current.weight < 0.9 || actions.remainder > 0)
      return;
    this.matched = true;
    // The gait is hidden just now, so it can be moved to land on the same foot as the jump.
    const stance = stanceOf(gait, this.move.landsOn);
    gait.phase = stance.middle - stance.length / 2 - gait.rate * this.toLand;
    if (!tuning["jump.trim"]) return;
    actions.leave(tuning["fade.fromJump"], tuning);
    this.handedBack = true;
  }

  private onTheMove(steered: boolean, tuning: Tuning): boolean {
    return steered && this.motor.speed > movingAbove(tuning);
  }
}
