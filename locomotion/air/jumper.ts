import { ramp } from "../../math/numbers.ts";
import type { Actions } from "../blend/actions.ts";
import type { BlendSpace } from "../blend/blend-space.ts";
import { stanceOf } from "../blend/stances.ts";
import { type Input, isSteered, STEP } from "../motor/input.ts";
import type { Motor } from "../motor/motor.ts";
import type { JumpMove } from "../moveset/jumps.ts";
import type { SharedTuning } from "../shared-parameters.ts";
import { type JumpPlan, liftAt, movingAbove } from "./jump-plan.ts";

export type JumpStage = "none" | "wind-up" | "air" | "fall" | "recovery";

/** The flight and the landing that a jump and a fall have in common: how fast the clip plays, and who owns the height. */
export class Jumper {
  stage: JumpStage = "none";
  move: JumpMove;
  /** The leg that the gait had best placed to push off. */
  pushes = 0;
  /** Seconds into the move's clip, which go on counting after the clip has handed back. */
  time = 0;
  /** Seconds until it is back on the ground; 0 while it is. */
  toLand = 0;
  /** Metres: the clip's own arc and the boost on it. It is zero outside the air window, so wind-up and landing are untouched. */
  lift = 0;
  /** Whether gravity, and not the clip, owns the height. */
  physical = false;
  /** Whether the clip has already given way to the gait. */
  handedBack = false;
  /** Whether the gait has been set to land with the jump. */
  private matched = false;

  /** `plan` is the latest jump, as it was planned at the press. */
  constructor(
    readonly plan: JumpPlan,
    private readonly motor: Motor,
    private readonly gait: BlendSpace,
    private readonly actions: Actions,
  ) {
    this.move = plan.move;
  }

  get airborne(): boolean {
    return this.stage === "air" || this.stage === "fall";
  }

  /** Whether it has yet to land, and so cannot be interrupted. */
  get committed(): boolean {
    return this.airborne || this.stage === "wind-up";
  }

  get transition(): string | undefined {
    return this.stage === "wind-up" || this.stage === "air" ? "going into or out of the jump" : undefined;
  }

  begin(move: JumpMove, stage: JumpStage, physical: boolean): void {
    this.move = move;
    this.stage = stage;
    this.physical = physical;
    this.matched = this.handedBack = false;
  }

  end(): void {
    this.stage = "none";
    this.toLand = this.lift = 0;
  }

  onTheMove(input: Input, tuning: SharedTuning): boolean {
    return isSteered(input) && this.motor.speed > movingAbove(tuning);
  }

  /** Flies and recovers, before the clips advance. false once it is all over. */
  update(input: Input, tuning: SharedTuning): boolean {
    const { actions, move } = this;
    const onTheMove = this.onTheMove(input, tuning);
    if (this.stage === "air" && !this.handedBack) this.fly(onTheMove, tuning);
    if (this.stage !== "recovery") return true;
    const ends = actions.current.time >= move.clip.duration - tuning["fade.fromJump"];
    if (ends || (onTheMove && tuning["jump.trim"])) actions.leave(tuning["fade.fromJump"], tuning);
    return actions.current.feet === move;
  }

  /** Call after the clips have advanced. */
  advance(): void {
    this.time = this.handedBack ? this.time + STEP : this.actions.current.time;
  }

  touchDown(): void {
    this.stage = "recovery";
    this.actions.current.rate = 1;
  }

  /** Works out `toLand` and `lift`, once the step's stage is settled. */
  measure(tuning: SharedTuning): void {
    const { move, time, physical } = this;
    this.toLand = !this.airborne ? 0 : physical ? this.motor.timeToLand(tuning) : move.to - time;
    this.lift = this.stage === "air" && !physical ? liftAt(this.plan, move, ramp(time, move.from, move.to)) : 0;
  }

  private fly(onTheMove: boolean, tuning: SharedTuning): void {
    const { actions, gait, move, toLand } = this;
    // The clip is stretched so that it touches down when the body does.
    if (this.physical) actions.current.rate = Math.max(0, move.to - actions.current.time) / Math.max(toLand, STEP);
    const lead = 0.75 * tuning["fade.fromJump"];
    if (!onTheMove || toLand > lead || this.matched || actions.current.weight < 0.9 || actions.remainder > 0) return;
    this.matched = true;
    // The gait is hidden just now, so it can be moved to land on the same foot as the jump.
    const stance = stanceOf(gait, move.landsOn);
    gait.phase = stance.middle - stance.length / 2 - gait.rate * toLand;
    if (!tuning["jump.trim"]) return;
    actions.leave(tuning["fade.fromJump"], tuning);
    this.handedBack = true;
  }
}
