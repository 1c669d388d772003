import { clamp, lerp, ramp, smooth, wrapAngle } from "../../math/numbers.ts";
import { Spring, softMax } from "../../math/spring.ts";
import { RATE, STEP } from "../motor/input.ts";
import { AnimatedFoot } from "./animated-foot.ts";
import * as C from "./constants.ts";
import { FootPlan } from "./plan.ts";

/**
 * Decides where one toe goes. It is pinned while planted, rises straight up before it is let go, follows its clip
 * through the swing, and comes to rest over its next place before it is set down.
 */
export class Foot {
  readonly plan = new FootPlan();
  readonly animated = new AnimatedFoot();
  state: "planted" | "lifting" | "swinging" = "planted";
  /** The toe's goal: its place in the world, metres above its standing height, and radians added to its heading. */
  x = 0;
  z = 0;
  height = 0;
  twist = 0;
  /** From 0 to 1: how much the pelvis should help the leg to that goal. */
  grip = 1;
  private readonly lift = new Spring();
  private readonly offsetX = new Spring();
  private readonly offsetZ = new Spring();
  private readonly offsetHeading = new Spring();
  private readonly last = new AnimatedFoot();
  private vx = 0;
  private vz = 0;
  private heading = 0;
  /** From 0 to 1 as it brakes towards its next place. */
  private landing = 0;
  private placeX = 0;
  private placeZ = 0;
  /** Seconds left of a step that it takes by itself, and whether that is a pivot's hop. */
  private stepLeft = 0;
  private hopping = false;
  private onHeel = false;

  /** `leg` is thigh plus shin, in metres. */
  constructor(private readonly leg: number) {}

  /** From 0 to 1: how exactly the goal must be reached. Clear of the floor, falling a little short is no slide. */
  get firmness(): number {
    return 1 - smooth(ramp(this.height, C.CLEAR * this.leg, 2.1 * C.CLEAR * this.leg));
  }

  /** Whether it is planted, and has been set all the way down. */
  get settled(): boolean {
    return this.state === "planted" && this.lift.value < 0.3 * C.CLEAR * this.leg;
  }

  /** Starts from wherever the clips have it. */
  reset(): void {
    const { animated } = this;
    this.x = animated.x;
    this.z = animated.z;
    this.heading = animated.heading;
    this.height = animated.height;
    this.state = this.plan.toDown > 0 ? "swinging" : "planted";
    this.vx = this.vz = this.twist = this.landing = this.stepLeft = 0;
    for (const spring of [this.lift, this.offsetX, this.offsetZ, this.offsetHeading]) spring.reset(0);
    this.last.copy(animated);
  }

  /** `mayStep` says that the other feet can bear the body while this one puts itself right. */
  step(mayStep: boolean): void {
    const { animated, x, z } = this;
    this.stepLeft = Math.max(0, this.stepLeft - STEP);
    if (this.state === "planted") this.stand(mayStep);
    if (this.state === "lifting" && this.height > C.CLEAR * this.leg) this.letGo();
    if (this.state === "swinging") this.swing();
    else {
      const twist = wrapAngle(this.heading - animated.heading);
      const strain = Math.tanh(twist / C.WRENCHED);
      this.twist = twist - C.YIELD * strain * strain * strain;
    }
    this.clearFloor();
    this.grip = this.state === "swinging" ? Math.max(smooth(this.landing), this.grip - STEP / C.GRIP_FADE) : 1;
    this.vx = (this.x - x) * RATE;
    this.vz = (this.z - z) * RATE;
    this.last.copy(animated);
  }

  private stand(mayStep: boolean): void {
    const { animated, last, plan, leg } = this;
    // Until the toe is down it is the heel that stays put, and the toe rolls forward over it.
    this.onHeel &&= this.height > 1.3 * C.CLEAR * leg && animated.height <= last.height;
    if (this.onHeel) {
      this.x += animated.soleX - last.soleX;
      this.z += animated.soleZ - last.soleZ;
    }
    const offset = animated.spinning ? 0 : this.distanceTo(animated);
    const wrenched = animated.strained || Math.abs(this.twist) > C.WRENCHED || offset > C.TORN * leg;
    const due = plan.toLift < C.LIFT_LEAD || plan.toDown > C.LATE_LANDING;
    const climb = animated.height - last.height;
    const rising = climb >= 0 && animated.height + climb * C.LIFT_LEAD * RATE > 0.72 * C.CLEAR * leg;
    const misplaced = Math.abs(this.twist) > C.TWISTED || this.distanceTo(plan) > C.MISPLACED * leg;
    const tidies = plan.resting && misplaced && mayStep && !animated.spinning && plan.toLift > 2 * C.STEP_TIME;
    if (due && (rising || (!wrenched && offset > C.DRAGGED * leg))) this.state = "lifting";
    else if (wrenched || tidies) {
      this.state = "lifting";
      this.hopping = animated.spinning;
      this.stepLeft = this.hopping ? C.HOP_TIME : C.STEP_TIME;
    }
  }

  /** Goes on from where it is, at the velocity that it has, and lets the difference from its clip die away. */
  private letGo(): void {
    const { animated, last } = this;
    this.state = "swinging";
    this.landing = 0;
    this.offsetX.reset(this.x - last.x, this.vx - (animated.x - last.x) * RATE);
    this.offsetZ.reset(this.z - last.z, this.vz - (animated.z - last.z) * RATE);
    this.offsetHeading.reset(this.twist);
  }

  private swing(): void {
    const { animated, plan } = this;
    // After a hop it comes straight down again, for as long as its clip keeps it on the floor.
    this.hopping &&= animated.height < 0.5 * C.CLEAR * this.leg;
    const toDown = this.hopping ? this.stepLeft : this.timeToDown();
    if (this.landing > 0 && toDown > 2 * C.LANDING + this.stepLeft) this.letGo();
    const halfLife = this.stepLeft > 0 && plan.resting ? 0.3 * C.STEP_TIME : C.RELEASE;
    const x = animated.x + this.offsetX.step(0, halfLife, STEP);
    const z = animated.z + this.offsetZ.step(0, halfLife, STEP);
    this.twist = this.offsetHeading.step(0, halfLife, STEP);

    if (toDown < C.LANDING || this.landing > 0) {
      // Its place follows the plan less and less, so that it is still by the time that the foot is.
      const place = this.hopping ? animated : plan;
      this.placeX = lerp(this.placeX, place.x, (1 - this.landing) ** 2);
      this.placeZ = lerp(this.placeZ, place.z, (1 - this.landing) ** 2);
      const quickest = this.hopping ? C.HOP_TIME : plan.resting ? C.LANDING : C.LATE_LANDING;
      this.landing = Math.min(
        1,
        this.landing + Math.min(((1 - this.landing) * STEP) / Math.max(toDown, STEP), STEP / quickest),
      );
    }
    // It keeps to its clip for as long as it can, since running ahead of that would take it out of reach.
    const fraction = smooth(this.landing * Math.sqrt(this.landing));
    this.x = lerp(x, this.placeX, fraction);
    this.z = lerp(z, this.placeZ, fraction);
    if (this.landing < 1) return;
    this.state = "planted";
    this.heading = animated.heading + this.twist;
    this.landing = this.stepLeft = 0;
    this.hopping = false;
    this.onHeel = true;
  }

  private timeToDown(): number {
    const { animated, plan } = this;
    const sinking = (this.last.height - animated.height) * RATE;
    const toFloor = sinking > 0 ? (animated.height - C.CLEAR * this.leg) / sinking : Infinity;
    // It aims to be still by the time that its clip brings it near the floor, so that it need not be held up.
    const soonest = Math.max(clamp(toFloor, plan.toDown - C.EARLY_LANDING, plan.toDown), this.stepLeft);
    const missed = plan.toLift < soonest + (this.landing === 0 && plan.toDown === 0 ? C.SHORTEST_STANCE : 0);
    return missed ? plan.toNextDown : soonest;
  }

  /** Keeps the toe above a floor of its own, which is raised while it moves and lowered once it is still. */
  private clearFloor(): void {
    const { leg, landing } = this;
    const high = this.stepLeft > 0.4 * C.STEP_TIME && this.plan.resting;
    // A foot that is already still over its place, as in a jump on the spot, needs no holding up.
    const arrived =
      landing > 0 &&
      this.stepLeft === 0 &&
      Math.abs(this.x - this.placeX) + Math.abs(this.z - this.placeZ) < 0.002 * leg;
    const down = this.state === "planted" || arrived;
    const lift = down ? 0 : lerp(high ? C.STEP_LIFT : C.SWING_LIFT, 1.05 * C.CLEAR, smooth(ramp(landing, 0.2, 0.8)));
    const floor = this.lift.step(lift * leg, down ? C.LIFT_DOWN : high ? C.STEP_UP : C.LIFT_UP, STEP);
    // At rest the floor sits a little low, so that rounding its corner does not raise a standing foot.
    const rounding = C.FLOOR_ROUNDING * leg;
    this.height = softMax(this.animated.height, floor - 0.5 * rounding * (1 - ramp(floor, 0, C.CLEAR * leg)), rounding);
  }

  private distanceTo(place: { x: number; z: number }): number {
    return Math.sqrt((this.x - place.x) ** 2 + (this.z - place.z) ** 2);
  }
}
