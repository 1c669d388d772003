import type { Metric } from "../../core/sweep.ts";
import type { Course } from "../course/course.ts";
import { moveName } from "../course/course.ts";

const LOCK_METRICS = {
  lock_feet_m: {
    label: "Lock moves the feet",
    unit: "m",
    help: "With the foot lock on, how far it holds a foot from where the clips have it, on average.",
    least: true,
  },
  lock_pelvis_m: {
    label: "Lock lowers the pelvis",
    unit: "m",
    help: "With the foot lock on, how far it lowers the pelvis, on average.",
    least: true,
  },
} satisfies Record<string, Metric>;

const RUN_METRICS = {
  slide_mps: {
    label: "Slide, as played",
    unit: "m/s",
    help: "How fast planted feet move over the whole course, with the foot lock on or off as you have it.",
    least: true,
  },
  unlocked_mps: {
    label: "Slide without foot lock",
    unit: "m/s",
    help: "How fast planted feet move, over the whole course.",
    least: true,
  },
  slide_max_mps: { label: "Worst step", unit: "m/s", help: "The fastest that a planted foot moves.", least: true },
  pop_mps2: {
    label: "Pops",
    unit: "m/s²",
    help: "How jerky the legs are: the sharpest acceleration of a knee or toe in each move, averaged over the course.",
    least: true,
  },
  planted_s: { label: "Planted time", unit: "s", help: "How long at least one foot is planted." },
  sink_m: { label: "Sink", unit: "m", help: "The furthest that a toe goes under the ground.", least: true },
  float_m: { label: "Float", unit: "m", help: "The highest that a toe is while it should be down.", least: true },
  travel_m: { label: "Travel", unit: "m", help: "The distance covered on the course." },
  rise_m: { label: "Jump height", unit: "m", help: "How far the hips rise in the course's first jump." },
  walking_rise_m: { label: "Height at a walk", unit: "m", help: "How far the hips rise in a jump from a walk." },
  running_rise_m: { label: "Height at a run", unit: "m", help: "How far the hips rise in a jump from a run." },
  air_s: { label: "Air time", unit: "s", help: "How long the first jump is off the ground." },
  delay_s: { label: "Jump delay", unit: "s", help: "From that jump's press to its lift-off." },
  jump_m: { label: "Jump length", unit: "m", help: "The furthest that any jump goes." },
  walk_mps: { label: "Walk speed", unit: "m/s", help: "With the speed scale applied." },
  run_mps: { label: "Run speed", unit: "m/s", help: "With the speed scale applied." },
  full_speed_s: { label: "Time to full speed", unit: "s", help: "From standing to the run speed." },
  stop_s: { label: "Time to stop", unit: "s", help: "From the run speed to standing." },
  turn_s: { label: "Time to turn round", unit: "s", help: "To cover 90% of a half turn." },
} satisfies Record<string, Metric>;

/** What one run of a course comes to. The keys are the columns of the `sweep` table. */
export const METRICS = { ...RUN_METRICS, ...LOCK_METRICS };

export type MetricKey = keyof typeof METRICS;

/** null for what does not apply, such as a jump's height on a course with no jump. */
export type Metrics = Record<MetricKey, number | null> & Record<string, number | null>;

/** A column for each segment's slide, such as `slide_running_jump_mps`. Names that would clash are numbered. */
export function segmentKeys({ segments }: Course): string[] {
  const used = new Set(Object.keys(METRICS));
  return segments.map(({ name }, i) => {
    let stem = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_");
    while (used.has(`slide_${stem}_mps`)) stem += `_${i + 1}`;
    used.add(`slide_${stem}_mps`);
    return `slide_${stem}_mps`;
  });
}

/** `METRICS` with the slide in each of a course's segments, in the order of the `sweep` table. */
export function metricsOf(course: Course): Record<string, Metric> {
  const slides = segmentKeys(course).map((key, i) => [
    key,
    {
      label: `Slide in ${moveName(course.segments[i].name)}`,
      unit: "m/s",
      help: "How fast planted feet move in that part of the course.",
      least: true,
    },
  ]);
  return { ...RUN_METRICS, ...Object.fromEntries(slides), ...LOCK_METRICS };
}
