import { DEGREES } from "../../../math/vector.ts";
import type { RowOf } from "../../../tables/table.ts";
import type { Part } from "./parts.ts";

/** Degrees from the animation within which a limb counts as back. */
const RECOVERED = 2;

/** The `hits` table has a row for each throw. A miss has no `part`, and the trunk, which does not give, no deflection. */
export const HIT_COLUMNS = {
  segment: "text",
  thrown_s: "number",
  aimed_at: "text",
  part: "text",
  hit_s: "number",
  impulse_ns: "number",
  deflection_deg: "number",
  /** null if the limb was struck again, or the course ended, before it was back. */
  recovery_s: "number",
  past_limit_deg: "number",
} as const;

export type Hit = { -readonly [Name in keyof typeof HIT_COLUMNS]: RowOf<typeof HIT_COLUMNS>[Name] | null };

/** Follows each struck limb until it is back or is struck again. A limb is as far off as the worst of its parts. */
export class HitLog {
  readonly throws: Hit[] = [];
  /** The most, in degrees, that any part has been off the animation, and that any joint has been past its limit. */
  error = 0;
  pastLimit = 0;
  /** By the first part of each limb. */
  private readonly open = new Map<number, { hit: Hit; from: number; lastOff: number }>();
  /** The first part of each part's limb. */
  private readonly limbs: number[] = [];

  constructor(private readonly parts: readonly Part[]) {
    for (const [i, { parent }] of parts.entries()) this.limbs.push(parent > 0 ? this.limbs[parent] : i);
  }

  get hits(): number {
    return this.throws.filter(({ part }) => part !== null).length;
  }

  summary(): string {
    const balls = this.throws.length > 0 ? `${this.hits} of ${this.throws.length} balls hit; ` : "";
    return `${balls}the ragdoll was at most ${this.error.toFixed(2)}° off the animation, and ${this.pastLimit.toFixed(2)}° past a joint's limit`;
  }

  thrown(time: number, segment: string | null, aimedAt: string | null): Hit {
    const unknown = { part: null, hit_s: null, impulse_ns: null, deflection_deg: null, recovery_s: null };
    const hit = { segment, thrown_s: time, aimed_at: aimedAt, ...unknown, past_limit_deg: null };
    this.throws.push(hit);
    return hit;
  }

  struck(hit: Hit, part: number, time: number): void {
    Object.assign(hit, { part: this.parts[part].name, hit_s: time });
    if (part > 0) this.open.set(this.limbs[part], { hit, from: time, lastOff: time });
  }

  /**
   * Call after each step, with the radians that each part is off, and that the worst joint is past its limit. A limb is
   * back once it has stayed within `RECOVERED` for the springs' `period`, so a swing through the pose does not count.
   */
  observe(time: number, errors: readonly number[], past: number, period: number): void {
    this.error = Math.max(this.error, ...errors.map((error) => error * DEGREES));
    this.pastLimit = Math.max(this.pastLimit, past * DEGREES);
    for (const [limb, each] of this.open) {
      const { hit, from } = each;
      const off = Math.max(...errors.filter((_, part) => this.limbs[part] === limb)) * DEGREES;
      if (off > RECOVERED) each.lastOff = time;
      hit.deflection_deg = Math.max(hit.deflection_deg ?? 0, off);
      hit.past_limit_deg = Math.max(hit.past_limit_deg ?? 0, past * DEGREES);
      if (time - each.lastOff < period) continue;
      hit.recovery_s = each.lastOff - from;
      this.open.delete(limb);
    }
  }
}
