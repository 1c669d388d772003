import type { Track } from "../../analysis/measure/tracks.ts";
import { decodeText } from "../../core/decode-text.ts";
import { InputError } from "../../core/errors.ts";
import { brief, counted } from "../../core/format.ts";
import { wordsOf } from "../../core/words.ts";
import type { RecordedLeg, Recording } from "../../locomotion/recording/recording.ts";
import { median, range } from "../../math/numbers.ts";
import { checkLimit } from "../scene/limits.ts";
import { readTraceRows, type TraceRow } from "./trace-rows.ts";

/** By frame, in the order of the file. What a frame lacks is NaN or a hole. */
type Values = number[];
type Joint = Record<"x" | "y" | "z" | "ground" | "floor", Values> & { standing: number };

const LEG_JOINT = /^(.+?)-?(upper-?leg|lower-?leg|foot|toes?)$/;

/**
 * Reads a trace: a CSV row for each joint in each frame, in any order. Frames are told apart by their times.
 *
 * @example
 * const { times, legs } = readRecording(await readFile("run.csv"));
 */
export function readRecording(bytes: Uint8Array): Recording {
  checkLimit("recordingBytes", bytes.length);
  const frames = new Map<number, number>();
  const joints = new Map<string, Joint>();
  const spellings = new Map<string, string | null>();
  const segments: string[] = [];
  const body: Record<"root_x" | "root_z", Values> = { root_x: [], root_z: [] };

  function jointOf(row: TraceRow): Joint | undefined {
    const spelling = row.text("joint");
    if (!spellings.has(spelling)) checkLimit("recordingJoints", spellings.set(spelling, keyOf(spelling)).size);
    const key = spellings.get(spelling);
    if (!key) return undefined;
    if (!joints.has(key)) joints.set(key, { x: [], y: [], z: [], ground: [], floor: [], standing: Number.NaN });
    return joints.get(key);
  }

  const cutShort = readTraceRows(decodeText(bytes), (row) => {
    const joint = jointOf(row);
    if (!joint) return;
    const time = row.number("time_s");
    const frame = frames.get(time) ?? frames.size;
    checkLimit("recordingFrames", frames.set(time, frame).size);
    for (const axis of ["x", "y", "z"] as const) {
      const value = row.number(axis);
      if ((joint[axis][frame] ?? value) !== value)
        row.fail(
          `${row.text("joint")} is in two places at ${time} s. Record one run of one character, and do not round time_s.`,
        );
      joint[axis][frame] = value;
    }
    joint.ground[frame] = row.number("ground_y");
    joint.floor[frame] = row.number("floor_y");
    // The first, since the last may be cut short.
    if (Number.isNaN(joint.standing)) joint.standing = row.number("standing_m");
    for (const column of ["root_x", "root_z"] as const) if (row.text(column)) body[column][frame] = row.number(column);
    // Text that a spreadsheet would run is written after an apostrophe.
    segments[frame] ||= row
      .text("segment")
      .normalize()
      .replace(/^'(?=\s*[=+\-@])/, "");
  });

  const names = [...new Set([...joints.keys()].flatMap((key) => /^(.+) (foot|toe)$/.exec(key)?.[1] ?? []))].sort();
  if (names.length === 0) throw spellings.size > 0 ? noFeet() : new InputError("It has no rows under its header.");
  const times = [...frames.keys()];
  const all = [...joints.values()];
  const kept = range(times.length).filter((frame) => all.every(({ x }) => frame in x));
  kept.sort((a, b) => times[a] - times[b]);
  if (kept.length < 2) throw new InputError("It has fewer than two frames in which every joint has a row.");

  const ordered = (values: Values): Float64Array => Float64Array.from(kept, (frame) => values[frame] ?? Number.NaN);
  const trackOf = ({ x, y, z }: Joint): Track => ({ x: ordered(x), y: ordered(y), z: ordered(z) });
  const track = (key: string): Track | null => (joints.has(key) ? trackOf(joints.get(key) as Joint) : null);
  const legs = names.map((name): RecordedLeg => {
    const toe = (joints.get(`${name} toe`) ?? joints.get(`${name} foot`)) as Joint;
    const [upper, lower, foot] = ["upperleg", "lowerleg", "foot"].map((part) => track(`${name} ${part}`));
    const standing = Number.isNaN(toe.standing) ? null : toe.standing;
    const [ground, floor] = [toe.ground, toe.floor].map((values) => held(ordered(values)));
    return { name, upper, lower, foot, toe: trackOf(toe), ground, floor, standing };
  });
  const [x, z] = [body.root_x, body.root_z].map((values) => held(ordered(values)));
  const lost = times.length - kept.length;
  const [seconds, labels] = [ordered(times), kept.map((frame) => segments[frame])];
  checkLimit("recordingRate", mostInASecond(seconds));
  checkLimit("recordingSegments", labels.filter((label, i) => label !== labels[i - 1]).length);
  const usual = median(seconds.subarray(1).map((time, i) => time - seconds[i]));
  return {
    times: seconds,
    segments: labels,
    legs,
    hips: track("hips"),
    root: x && z && { x, z },
    messages: [
      ...(cutShort ? ["Left out its last line, which is cut short."] : []),
      ...(lost > 0 ? [`Left out ${counted(lost, "frame")} in which a joint has no row.`] : []),
      ...(usual >= 1
        ? [`Its frames are ${brief(usual)} s apart. time_s must be in seconds, and not milliseconds or frames.`]
        : []),
      ...(labels.some((label) => label.includes("\uFFFD")) ? [GARBLED] : []),
    ],
  };
}

const GARBLED = "It is not UTF-8, so some letters of its segments' names are lost. Save it as CSV UTF-8.";

function mostInASecond(times: Float64Array): number {
  let from = 0;
  return times.reduce((most, time, i) => {
    while (times[from] <= time - 1) from++;
    return Math.max(most, i + 1 - from);
  }, 0);
}

const noFeet = (): InputError =>
  new InputError("It has no feet. Name their joints leftToes and rightToes, or leftFoot and rightFoot.");

/** `hips`, or a leg and its part as in `front-left toe`; null for any other joint. */
function keyOf(spelling: string): string | null {
  const name = wordsOf(spelling).join("-");
  const [, leg, part] = LEG_JOINT.exec(name) ?? [];
  return leg ? `${leg} ${part.replace(/-|s$/, "")}` : name === "hips" ? name : null;
}

/** Fills each gap with the last value before it, as where a ray hit nothing. null if there are no values. */
function held(values: Float64Array): Float64Array | null {
  let last = values.find((value) => !Number.isNaN(value));
  return last === undefined ? null : values.map((value) => (last = Number.isNaN(value) ? (last as number) : value));
}
