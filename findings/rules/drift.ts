import { CURVE } from "../../analysis/measure/kind.ts";
import type { Travel } from "../../analysis/measure/travel.ts";
import { DEGREES } from "../../math/vector.ts";
import { overTime } from "../evidence/foot-lines.ts";
import { ANIMATION_TAB, inEngine } from "../survey/engine-advice.ts";
import type { LineEvidence } from "../survey/finding.ts";
import { eachClip, grade, type Rule, type Said, type Seen, slideOfStep } from "../survey/rule.ts";
import { length, speed } from "../survey/words.ts";

/** Degrees off the nearest of the eight directions. 2° is a step sideways in thirty. */
const ROOT_MOTION = [1.5, 3];
/** A heading read from the feet is less sure. */
const IN_PLACE = [4, 8];
/** Degrees that the body turns in each gait cycle. */
const TURN = [3, 6];

const IN_UNITY: Record<string, string> = {
  creep: `tick Bake Into Pose under Root Transform Position (XZ), and Loop Pose, ${ANIMATION_TAB}`,
  curve: `tick Bake Into Pose under Root Transform Rotation, and Loop Pose, ${ANIMATION_TAB}`,
  heading: `that is Offset under Root Transform Rotation, ${ANIMATION_TAB}`,
};

/** Whether a loop that is meant to stay on the spot has a little travel. Its feet then do nothing to account for that. */
export function creeps({ clip, measure: { travel, creep }, facts, intent }: Seen): boolean {
  if (creep > 0) return true;
  if (!clip.travels || !travel || !intent.loops) return false;
  // A toe that swings through the floor passes for slip too, but then the root covers more than the feet reach.
  const strides = facts.swings !== null && travel.speed * clip.duration > facts.laps * Math.max(...facts.swings.reach);
  return intent.idle || (intent.gait && !strides && Math.hypot(...facts.slip) > 2 * travel.speed);
}

export const drift: Rule = {
  id: "drift",
  topic: "Feet and travel",
  rank: 220,
  help: "A loop heads 1.5° / 3° off the nearest of eight directions (4° / 8° in place), turns 3° / 6° a cycle (from 8° it is a curve that was meant), or creeps while keyed on the spot. Of a clip named as a turn or a strafe, only the last is asked.",
  check: eachClip((seen, survey) => {
    const { clip, measure, intent } = seen;
    const { travel } = measure;
    if (!travel || !intent.loops) return null;
    const said = creeps(seen)
      ? creep(measure.creep || travel.speed, clip.duration)
      : intent.gait && intent.straight && offLine(seen, travel);
    if (!said) return null;
    const fix = said.fix + inEngine(survey, { unity: IN_UNITY[String(said.about)] });
    return {
      ...said,
      fix,
      time_s: clip.duration,
      title: "It drifts off a straight line",
      evidence: () => pathChart(seen),
    };
  }),
};

/** A loop that turns evenly and by more than a slip of the keys could was made for a curve, and has no one heading. */
function offLine(seen: Seen, { turn, heading }: Travel): Said | null {
  if (seen.clip.loop && Math.abs(turn) > CURVE * Math.max(1, seen.facts.laps)) return null;
  return curves(seen, turn) ?? veers(seen, heading);
}

const creep = (mps: number, duration: number): Said => ({
  severity: "warning",
  removes: { kind: "slide", metres: mps * duration },
  about: "creep",
  message: `It is keyed on the spot, yet its hips creep by ${length(mps * duration)} in each loop (${speed(mps)}).`,
  fix: "Take the travel out of the hips or the root, so that the clip ends where it starts.",
});

function curves({ clip, facts, played }: Seen, turn: number): Said | null {
  const degrees = (turn * DEGREES) / Math.max(1, facts.laps);
  // The pelvis swings with each step, so its turn means little between ends that are at different points of a short take.
  const severity = clip.travels && Number.isInteger(facts.laps) && grade(Math.abs(degrees), TURN, played);
  if (!severity) return null;
  return {
    severity,
    about: "curve",
    message: `It turns ${Math.abs(degrees).toFixed(1)}° to its ${sideOf(degrees)} in each cycle, so it goes in a curve.`,
    fix: "Take the turn out of the hips or the root, so that the clip ends facing the way that it starts.",
  };
}

function veers(seen: Seen, heading: number): Said | null {
  const { clip, played, facts } = seen;
  // A take heads wherever the actor did.
  if (!clip.loop && facts.laps > 2) return null;
  // Feet that do not agree on a speed do not agree on a heading either.
  if (seen.measure.speedRange?.doubt && seen.measure.speedRange.doubt !== "pinned-hips") return null;
  const degrees = (heading + yawOf(seen) - intended(seen)) * DEGREES;
  const severity = grade(Math.abs(degrees), clip.travels ? ROOT_MOTION : IN_PLACE, played);
  if (!severity) return null;
  const [angle, aside] = [`${Math.abs(degrees).toFixed(1)}°`, length(10 * Math.abs(Math.tan(degrees / DEGREES)))];
  return {
    severity,
    removes: clip.travels
      ? undefined
      : slideOfStep(seen, (seen.measure.travel?.speed ?? 0) * Math.abs(Math.sin(degrees / DEGREES))),
    about: "heading",
    message: clip.travels
      ? `It travels ${angle} to the ${sideOf(degrees)} of straight, which is ${aside} sideways in every 10 m.`
      : `Its feet step ${angle} to the ${sideOf(degrees)} of straight, so they slip ${aside} sideways in every 10 m that it is moved.`,
    fix: `Turn the clip by ${angle} to the ${sideOf(-degrees)}${clip.travels ? ", or take the sideways travel out of its root" : ""}.`,
  };
}

const sideOf = (degrees: number): string => (degrees > 0 ? "left" : "right");

/** Baking turns a clip to face its travel, which would hide the fault. */
const yawOf = ({ asset }: Seen): number => asset.mended?.yaw ?? 0;

function intended(seen: Seen): number {
  const eighth = Math.PI / 4;
  return eighth * Math.round(((seen.measure.travel?.heading ?? 0) + yawOf(seen)) / eighth);
}

function pathChart(seen: Seen): LineEvidence {
  const { hips, tracks } = seen.asset.motion();
  const { count, rate } = tracks;
  const line = intended(seen) - yawOf(seen);
  const away = (i: number): number => {
    if (seen.measure.creep > 0) return (100 * seen.measure.creep * i) / rate;
    const [x, z] = [hips.x, hips.z].map((values) => values[i] - values[0]);
    return 100 * (creeps(seen) ? Math.hypot(x, z) : x * Math.cos(line) - z * Math.sin(line));
  };
  return {
    kind: "lines",
    x: "Time (s)",
    y: creeps(seen) ? "Distance from the start (cm)" : "Left of the line (cm)",
    lines: [{ name: "hips", points: overTime(count, rate, away) }],
    levels: [{ y: 0, label: "no drift" }],
  };
}
