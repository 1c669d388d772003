import type { Clip } from "../../animation/clip.ts";
import type { Rig } from "../../animation/rig.ts";
import { largest, mean, smallest } from "../../math/numbers.ts";
import { type AirWindow, findAir, findJump, type JumpMeasure } from "./air.ts";
import { type FootContacts, findContacts, THRESHOLD_RATIOS, type Thresholds } from "./contacts.ts";
import { type Cycle, findCycle } from "./cycle.ts";
import { findGait, type Gait } from "./gait.ts";
import { intrinsicSlide } from "./slide.ts";
import { type SoleMotion, soleMotions } from "./soles.ts";
import { findSteady } from "./steady.ts";
import { type Tracks, tracksOf } from "./tracks.ts";
import { onlyShifts, rootTravel, type Travel, turnOf } from "./travel.ts";
import { findTreadmill, staysPut } from "./treadmill.ts";

/** However well the feet agree, capture with its root motion removed reads up to about this fraction off. */
const LEAST_ERROR = 0.03;

/** What is known of a clip before any threshold is chosen. It is the costly part, so callers may keep it. */
export interface ClipMotion {
  tracks: Tracks;
  soles: SoleMotion[];
  /** null for a clip that goes nowhere. */
  travel: Travel | null;
  /** m/s either way, for a speed read from the feet; null for one from root motion. */
  speedError: number | null;
  /** x and z in m/s of the treadmill under an in-place clip; zero under root motion. */
  ground: number[];
  cycle: Cycle | null;
}

export interface Measure extends Pick<ClipMotion, "travel" | "speedError" | "ground" | "cycle"> {
  /** Per leg, in the rig's order. */
  contacts: FootContacts[];
  air: AirWindow[];
  gait: Gait | null;
  jump: JumpMeasure | null;
  slide: number | null;
  /** Metres travelled in one gait cycle; null without one. */
  stride: number | null;
  /** Whether it is known to go nowhere. A clip with neither this nor `travel` has a speed that cannot be told. */
  stays: boolean;
  /** The hips' mean height and their range, in metres. */
  hipHeight: number;
  hipRange: number;
  /** The cosine of the pelvis's greatest tilt: 1 is upright, and below 0 upside down. */
  upright: number;
}

export function motionOf(clip: Clip, rig: Rig): ClipMotion {
  const tracks = tracksOf(clip, rig);
  const soles = soleMotions(tracks.feet, tracks, rig.legLength);
  const still: ClipMotion = { tracks, soles, travel: null, speedError: null, ground: [0, 0], cycle: null };
  const cycleOf = ({ heading, turn }: Travel): Cycle | null =>
    findCycle(tracks, heading, Math.abs(turn) > 0.5, rig.legLength);
  if (clip.rootMotion) {
    const travel = rootTravel(clip, tracks);
    const cycle = cycleOf(travel);
    return !cycle && onlyShifts(tracks) ? still : { ...still, travel, cycle };
  }
  const treadmill = findTreadmill(soles, tracks, rig.legLength);
  if (!treadmill) return still;
  const [x, z] = treadmill.velocity;
  const travel = { speed: Math.hypot(x, z), heading: Math.atan2(-x, -z), turn: turnOf(tracks) };
  const cycle = cycleOf(travel);
  return cycle || !treadmill.needsCycle
    ? { ...still, travel, speedError: treadmill.error, ground: treadmill.velocity, cycle }
    : still;
}

/**
 * Measures a clip on its rig.
 *
 * @example
 * const { travel, stride, gait } = measureClip(walk, rig);
 */
export function measureClip(
  clip: Clip,
  rig: Rig,
  thresholds: Thresholds = {
    contactHeight: THRESHOLD_RATIOS.contactHeight * rig.legLength,
    contactSpeed: THRESHOLD_RATIOS.contactSpeed * rig.legLength,
    airHeight: THRESHOLD_RATIOS.airHeight * rig.height,
  },
  motion: ClipMotion = motionOf(clip, rig),
): Measure {
  const { tracks, soles, travel, speedError, ground } = motion;
  const contacts = rig.footless
    ? soles.map(() => ({ heel: [], toe: [], spans: [] }))
    : findContacts(soles, tracks, ground, travel, thresholds);
  const air = findAir(soles, tracks, thresholds.airHeight);
  const jump = findJump(air, tracks, ground, rig.legLength);
  const upright = smallest(tracks.upright);
  // Legs swing in a jump or a tumble too, without that being a gait.
  const steps = jump || (upright < 0 && !clip.loop) ? null : motion.cycle;
  const steady = steps && travel && findSteady(tracks, steps, travel.speed, ground);
  const cycle = steady && steps;
  const slide = intrinsicSlide(soles, contacts, tracks, ground, rig.legLength);
  return {
    travel,
    // Feet that agree for an instant and slide for the rest of their stance leave the speed open too.
    speedError: speedError === null ? null : Math.max(speedError, (slide ?? 0) / 2, LEAST_ERROR * (travel?.speed ?? 0)),
    ground,
    cycle,
    contacts,
    air,
    gait: steady && cycle && findGait(contacts, air, cycle, tracks, steady.spans, rig.legLength),
    jump,
    slide,
    stride: steady?.stride ?? null,
    stays: !travel && !clip.rootMotion && staysPut(soles, tracks, rig.legLength),
    hipHeight: mean(tracks.hips.y),
    hipRange: largest(tracks.hips.y) - smallest(tracks.hips.y),
    upright,
  };
}

/** Metres travelled in one gait cycle; in the whole clip for a running jump; null for anything else. */
export function strideOf({ travel, stride, jump }: Measure, clip: Clip): number | null {
  return stride ?? (travel && jump ? travel.speed * clip.duration : null);
}
