import { PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { positionOf, worldOf } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import type { World } from "../../locomotion/motor/world.ts";
import { largest } from "../../math/numbers.ts";
import { DEGREES, length, reject, UP } from "../../math/vector.ts";

const FOLLOW_LAG = 0.12;
const PITCH = 16 / DEGREES;
/** How much further back it sits at a full sprint. */
const SPRINT_EASE = 0.2;

/** The point that a camera looks at, and where it stands from there. */
export interface Vantage {
  target: Vector3;
  orbit: Spherical;
}

/** Orbits the character. It follows position with a little lag and the pointer with none; set free, it stays put and pans. */
export class StageCamera extends PerspectiveCamera {
  follows = true;
  /** Gives a point to follow instead of the middle of the character. */
  subject?: () => Vector3;
  /** The pointer moves this one. The camera itself adds the easing and stays above the ground. */
  private readonly eye = new PerspectiveCamera(38);
  private readonly controls: OrbitControls;
  private readonly shift = new Vector3();
  private height = 1;
  private ease = 0;

  constructor(element: HTMLElement) {
    super(38);
    this.controls = new OrbitControls(this.eye, element);
    // A finger moving up or down still scrolls the page.
    element.style.touchAction = "pan-y";
  }

  /** Frames a character from `distance` times its size away, `azimuth` radians round from its front. */
  frame(rig: Rig, distance: number, azimuth: number): void {
    const { height, legs, skeleton } = rig;
    const rest = worldOf(skeleton.rest, skeleton.parents);
    // An animal may be much longer than it is tall.
    const reach =
      legs.length > 2 ? largest(skeleton.parents.map((_, joint) => length(reject(positionOf(rest, joint), UP)))) : 0;
    this.restore(rig, new Spherical(distance * Math.max(height, 1.7 * reach), Math.PI / 2 - PITCH, azimuth));
  }

  /** Goes back to a view of the whole character, after a closer one. */
  restore({ height }: Rig, orbit: Spherical): void {
    this.suit(height);
    this.eye.position.setFromSpherical(orbit).add(this.controls.target);
  }

  get vantage(): Vantage {
    const { target } = this.controls;
    return { target: target.clone(), orbit: new Spherical().setFromVector3(this.eye.position.clone().sub(target)) };
  }

  /** The clipping planes and the zoom's limits follow, to suit whatever fills the picture from there. */
  set vantage({ target, orbit }: Vantage) {
    this.suit(orbit.radius / 3);
    this.controls.target.copy(target);
    this.eye.position.setFromSpherical(orbit).add(target);
  }

  /** How many times further back than its vantage it stands. A tall, narrow pane would cut a stride off at the sides. */
  get setBack(): number {
    return Math.max(1, 1.1 / this.aspect);
  }

  /** Radians from +Z in which it looks. */
  get heading(): number {
    return this.controls.getAzimuthalAngle() + Math.PI;
  }

  turn(radians: number): void {
    this.controls.rotateLeft(radians);
  }

  /** `dt` is in the character's seconds; Infinity cuts straight to it. `sprint` runs from 0 to 1. */
  track(x: number, y: number, z: number, sprint: number, dt: number, world: World): void {
    const { controls, eye, shift } = this;
    controls.enablePan = !this.follows;
    if (this.follows) {
      shift.set(x, y + 0.52 * this.height, z);
      if (this.subject) shift.copy(this.subject());
      shift.sub(controls.target).multiplyScalar(1 - Math.exp(-dt / FOLLOW_LAG));
      controls.target.add(shift);
      eye.position.add(shift);
      this.ease += (sprint * SPRINT_EASE - this.ease) * (1 - Math.exp(-dt / 0.5));
    }
    controls.update();
    this.position.lerpVectors(controls.target, eye.position, (1 + this.ease) * this.setBack);
    const lowest = world.groundHeight(this.position.x, this.position.z) + 0.05 * this.height;
    this.position.y = Math.max(this.position.y, lowest);
    this.lookAt(controls.target);
  }

  private suit(height: number): void {
    this.height = height;
    Object.assign(this, { near: 0.02 * height, far: 2000 * height });
    Object.assign(this.controls, { minDistance: 0.4 * height, maxDistance: 40 * height });
    this.updateProjectionMatrix();
  }
}
