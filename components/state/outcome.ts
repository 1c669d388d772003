import { JOINT } from "../../animation/pose.ts";
import { type Course, STANDARD } from "../../locomotion/course/course.ts";
import { type Comparison, comparePlaybacks, type Observer, simulate } from "../../locomotion/course/simulate.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { characterMetricsOf, type Moveset } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning, type Settings, type Tuning } from "../../locomotion/parameters/parameters.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";
import { wrapAngle } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import type { Character } from "../../project/library/character.ts";
import { type PassMaker, POSE_PASSES } from "./pose-passes.ts";

export interface Moment {
  time: number;
  segment: string;
  /** Metres from the ground to the hips. */
  hips: number;
  /** Degrees between the facing and the input. */
  toTurn: number;
}

/** One run of a course on the present values: all that the Tune page draws. */
export interface Outcome extends Comparison {
  moveset: Moveset;
  settings: Settings;
  tuning: Tuning;
  course: Course;
  /** Metres from the start to the furthest point reached. */
  bounds: number;
  /** The standard input, which the jump and turn charts need whatever the course. `shown` says that it is this course's. */
  standard: { segments: SegmentResult[]; moments: Moment[]; shown: boolean };
  /** Where the run went through a pass after the pose. */
  passes?: PassMaker;
  /** What came of that, or why it could not. */
  passMessage?: string;
}

/** The animation alone; null for a character that neither walks nor runs. */
export function runCourse(character: Character, settings: Settings, course: Course = STANDARD): Outcome | null {
  const moveset = character.moveset(settings);
  if (!moveset) return null;
  const moments: Moment[] = [];
  const record: Observer = ({ steps, segment, input, controller: { motor } }, { world }) => {
    const hips = world[moveset.rig.hips * JOINT + 1] - motor.ground;
    const toTurn = Math.abs(wrapAngle(input.aim - motor.yaw)) * DEGREES;
    moments.push({ time: steps * STEP, segment: STANDARD.segments[segment].name, hips, toTurn });
  };
  const shown = course.segments === STANDARD.segments;
  let bounds = 0;
  const comparison = comparePlaybacks(moveset, settings, course, (run, probe) => {
    bounds = Math.max(bounds, Math.abs(run.controller.motor.x) + Math.abs(run.controller.motor.z));
    if (shown) record(run, probe);
  });
  const segments = shown ? comparison.segments : simulate(moveset, settings, STANDARD, record);
  const tuning = resolveTuning(characterMetricsOf(moveset), settings);
  return { ...comparison, moveset, settings, tuning, course, bounds, standard: { segments, moments, shown } };
}

/** The course with the feet unlocked, as most engines would play it. */
export const unlocked = ({ playbacks, tuning }: Outcome): SegmentResult[] =>
  playbacks[tuning["blend.clock"] === "time" ? "plain" : "matched"];

/** `runCourse`, through a pass after the pose where the values or the course call for it. Only then is it a promise. */
export function playCourse(
  character: Character,
  settings: Settings,
  course: Course,
): Outcome | null | Promise<Outcome> {
  const outcome = runCourse(character, settings, course);
  const pass = POSE_PASSES.all.find(({ needed }) => needed(settings, course));
  return outcome && pass ? pass.play(character, outcome) : outcome;
}
