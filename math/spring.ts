/** A critically damped spring: it reaches its goal as fast as it can without overshooting, at any step size. */
export class Spring {
  value = 0;
  velocity = 0;
  /** The last step's decay with what gave it, since the exponential costs more than all the rest. */
  private exponent = 0;
  private decay = 1;

  reset(value: number, velocity = 0): void {
    this.value = value;
    this.velocity = velocity;
  }

  /** From rest it covers half the way in `halfLife` seconds. */
  step(goal: number, halfLife: number, dt: number): number {
    const rate = 1.678 / halfLife;
    const offset = this.value - goal;
    const push = this.velocity + rate * offset;
    if (this.exponent !== rate * dt) {
      this.exponent = rate * dt;
      this.decay = Math.exp(-this.exponent);
    }
    const { decay } = this;
    this.value = goal + (offset + push * dt) * decay;
    this.velocity = (this.velocity - rate * push * dt) * decay;
    return this.value;
  }
}

/** `Math.max` with its corner rounded over `width`, so that what follows it has no jolt. */
export function softMax(a: number, b: number, width: number): number {
  const overlap = Math.max(0, width - Math.abs(a - b));
  return Math.max(a, b) + (overlap * overlap) / (4 * width);
}
