/** Where the clips have one foot in this step, in world space. */
export class AnimatedFoot {
  x = 0;
  z = 0;
  /** Metres of the toe above its standing height. */
  height = 0;
  /** Radians from +Z in which it points. */
  heading = 0;
  /** From the heel to the toe, horizontally. */
  soleX = 0;
  soleZ = 0;
  /** Whether the leg is about to run out of reach of where the foot is held. */
  strained = false;
  /** Whether the body is whipping round, and needs something to push against. */
  spinning = false;

  copy(other: AnimatedFoot): void {
    this.x = other.x;
    this.z = other.z;
    this.height = other.height;
    this.soleX = other.soleX;
    this.soleZ = other.soleZ;
  }
}
