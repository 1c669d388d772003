import type { Point } from "../world/ray.ts";
import type { Trail } from "./trail.ts";

/** All that the director knows of a player. The point is their feet. */
export interface Player extends Point {
  readonly trail: Trail;
  /** Ticks spent below ground and moving. */
  counted: number;
  place: "cave" | "surface" | "elsewhere";
  /** Blocks a tick that they never exceed. */
  readonly topSpeed: number;
  /** Where they are at a tick does not depend on which earlier ticks were asked for. */
  advanceTo(tick: number): void;
}
