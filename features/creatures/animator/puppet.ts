export type { Puppet } from "../../../locomotion/controller/puppet.ts";

export const PART_ROLES = [
  "body",
  "head",
  "jaw",
  "arm_l",
  "arm_r",
  "leg_l",
  "leg_r",
  "leg_fl",
  "leg_fr",
  "leg_bl",
  "leg_br",
  "wing_l",
  "wing_r",
  "tail",
  "static",
] as const;

export type PartRole = (typeof PART_ROLES)[number];

export const isPartRole = (role: string): role is PartRole => (PART_ROLES as readonly string[]).includes(role);

declare module "../../../locomotion/controller/puppet.ts" {
  /** What the role animator needs to know of a baked skeleton. */
  interface Puppet {
    /** Per joint. */
    roles: PartRole[];
    /** The L of stride = 4 L sin θ: metres from the legs' pivots down to their soles. Without legs, half its height. */
    drop: number;
    /** Whether it has wings, and no legs that reach the floor. */
    hovers: boolean;
  }
}
