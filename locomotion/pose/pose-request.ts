import type { Rig } from "../../animation/rig.ts";
import { createFootTiming, createRoot, type FootTiming, type Root } from "../foot-lock/inputs.ts";
import { createLayers, type Layers } from "./layers.ts";

/**
 * What to play in one step, apart from how to pose it. The controller's states fill one, and so can anything else.
 * Posing, the foot lock and the probe read only this. One record is filled over and over, so copy what is to be kept.
 */
export interface PoseRequest {
  readonly layers: Layers;
  /** Where the pose is put. The clips' root motion is already in it. */
  readonly root: Root;
  /** Metres that a clip's own arc carries the pose above `root.y`. */
  lift: number;
  /** Seconds over which to inertialize from the last step's layers to these; 0 where they follow on. */
  inertialize: number;
  /** Whether to lock the feet. `feet`, one to a leg, need be filled only then. */
  lock: boolean;
  readonly feet: readonly FootTiming[];

  // The rest moves nothing. The probe measures jumps by it, and tells the causes of slide apart.

  /** Whether it is in a jump or a fall, and the seconds since that left the ground. */
  airborne: boolean;
  sinceLiftOff: number;
  /** The weight that one-shots leave to the idle and the gaits. Between 0 and 1, a crossfade is under way. */
  baseWeight: number;
  /** How far the gaits' weight against the idle lags what the speed asks for: above 0 in a start, below in a stop. */
  gaitLag: number;
  /** For people: what a one-shot's fade is doing, to end "the pose changes under it while …". */
  transition: string;
  /** The value of `turn.time`, where that is what turns the root. */
  turnTime: number | null;
}

/** At rest at the origin, with no layer yet. */
export const createPoseRequest = ({ legs }: Rig): PoseRequest => ({
  layers: createLayers(),
  root: createRoot(),
  lift: 0,
  inertialize: 0,
  lock: false,
  feet: legs.map(createFootTiming),
  airborne: false,
  sinceLiftOff: 0,
  baseWeight: 1,
  gaitLag: 0,
  transition: "one clip gives way to another",
  turnTime: null,
});
