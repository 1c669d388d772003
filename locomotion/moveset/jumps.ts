import type { Thresholds } from "../../analysis/measure/contacts.ts";
import type { Clip } from "../../animation/clip.ts";
import { mirrorClip } from "../../animation/mirror.ts";
import type { Rig } from "../../animation/rig.ts";
import { best, largest } from "../../math/numbers.ts";
import type { Span } from "../../math/spans.ts";
import { type ClipFeet, clipFeet, toeAt } from "./clip-feet.ts";

/** A one-shot with its air window in seconds, and the hips' rise in that window in metres. */
export interface Flight extends Span {
  clip: Clip;
  rise: number;
}

export interface JumpMove extends Flight, ClipFeet {
  /** The leg that pushes off last, and the one that lands first. */
  leavesOn: number;
  landsOn: number;
  /** The same jump off the other foot, where it leaves on one foot and the rig can be mirrored. */
  mirrored: JumpMove | null;
}

/** Feet that leave or land within this many seconds of each other do so together. */
const TOGETHER = 0.05;

export function jumpMove(flight: Flight, rig: Rig, thresholds: Thresholds, mirrors = true): JumpMove {
  const feet = clipFeet(flight.clip, rig, thresholds);
  const middle = (flight.from + flight.to) / 2;
  const spans = feet.measure.contacts.map((each) => each.spans);
  const leaves = spans.map((own) => Math.max(-1, largest(own.filter(({ to }) => to < middle).map(({ to }) => to))));
  const lands = spans.map((own) => own.find(({ from }) => from >= middle)?.from ?? Infinity);
  const first = Math.min(...lands);
  const landsOn =
    best(lands.keys(), (leg) => (lands[leg] - first > TOGETHER ? -Infinity : toeAt(feet, leg, flight.to, 2))) ?? 0;
  const oneFooted = rig.legs.length === 2 && Math.abs(leaves[0] - leaves[1]) > TOGETHER;
  const other = mirrors && oneFooted ? mirrorClip(flight.clip, rig) : null;
  const mirrored = other && jumpMove({ ...flight, clip: other }, rig, thresholds, false);
  const leavesOn = leaves.indexOf(Math.max(...leaves));
  return { ...flight, ...feet, flight: { from: flight.from, to: flight.to }, leavesOn, landsOn, mirrored };
}
