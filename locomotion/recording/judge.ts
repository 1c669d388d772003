import { hoverOf } from "../../analysis/measure/hover.ts";
import { SlideMeter } from "../../analysis/measure/slide.ts";
import { counted, listed } from "../../core/format.ts";
import { norm, sum } from "../../math/numbers.ts";
import type { SegmentResult } from "../probe/tally.ts";
import { type BodyPath, bodyPathOf } from "./body-path.ts";
import { legLengthOf, STILL, type ToeHeights, toeHeightsOf } from "./footing.ts";
import type { Recording } from "./recording.ts";
import { type Stretch, stretchesOf } from "./stretches.ts";

/** The metrics that positions alone can give. The rest of `segments` takes knowing what was playing. */
export type RecordedResult = Omit<
  SegmentResult,
  `${"from" | "lock"}_${string}` | "rise_m" | "delay_s" | "air_s" | "jump_m"
>;

export interface JudgedSegment extends Stretch {
  result: RecordedResult;
}

export interface Judged {
  recording: Recording;
  legLength: number;
  path: BodyPath;
  /** Per leg and frame: m/s that its toe slid, or −1 where it was not planted. */
  slides: Float64Array[];
  segments: JudgedSegment[];
  messages: string[];
}

/** Below this many m/s there is nothing to explain. */
const NEGLIGIBLE = 0.005;
/** Leg lengths of travel in which each foot must have come down. */
const STRIDE = 4;

/**
 * Measures a recording as the probe does a course.
 *
 * @example
 * const slides = judgeRecording(readRecording(bytes)).segments.map(({ result }) => result.slide_mps);
 */
export function judgeRecording(recording: Recording): Judged {
  const messages = [...recording.messages];
  const legLength = legLengthOf(recording, messages);
  const path = bodyPathOf(recording, legLength);
  const heights = toeHeightsOf(recording, path, legLength, messages);
  const stretches = stretchesOf(recording, path, heights, legLength);
  // A course's own trace says where its toes stand, and is taken at its word.
  if (recording.legs.some(({ standing }) => standing === null)) {
    const lowered = stretches.filter((each) => lowerToFloor(each, path, heights, legLength)).map(({ name }) => name);
    if (lowered.length > 0) messages.push(`Its feet hover in ${listed(lowered)}, and are judged as if on the floor.`);
  }
  const slides = slidesOf(recording, path, heights, legLength);
  const cuts = sum(path.cuts);
  if (cuts > 0) messages.push(`Left out ${counted(cuts, "frame")} with a teleport, or after a gap in time.`);
  const watched = { recording, legLength, path, slides };
  const segments = stretches.map((stretch) => ({
    ...stretch,
    result: resultOf(stretch, watched, heights),
  }));
  return { ...watched, segments, messages };
}

/** Whether it hovers on the move. If so, its heights over the floor are lowered in place. */
function lowerToFloor({ from, to }: Stretch, path: BodyPath, heights: ToeHeights[], legLength: number): boolean {
  const within = heights.map(({ overFloor }) => overFloor.subarray(from, to));
  const strides = sum(path.travel.subarray(from, to)) > STRIDE * legLength;
  const hover = strides && hoverOf(within, legLength);
  if (hover) for (const [leg, each] of within.entries()) each.set(each.map((height) => height - hover[leg]));
  return Boolean(hover);
}

function slidesOf(
  { times, legs }: Recording,
  path: BodyPath,
  heights: ToeHeights[],
  legLength: number,
): Float64Array[] {
  const meter = new SlideMeter(legs.length, legLength);
  const toes = new Float64Array(3 * legs.length);
  const slides = legs.map(() => new Float64Array(times.length));
  for (let i = 0; i < times.length; i++) {
    for (let leg = 0; leg < legs.length; leg++) {
      toes[3 * leg] = legs[leg].toe.x[i];
      toes[3 * leg + 1] = heights[leg].overFloor[i];
      toes[3 * leg + 2] = legs[leg].toe.z[i];
    }
    if (path.cuts[i]) meter.cut();
    meter.step(toes, path.seconds[i] || 1);
    for (let leg = 0; leg < legs.length; leg++) slides[leg][i] = meter.slides[leg];
  }
  return slides;
}

function resultOf(
  { name, from, to }: Stretch,
  { recording: { times, legs }, legLength, path, slides }: Omit<Judged, "segments" | "messages">,
  heights: ToeHeights[],
): RecordedResult {
  const { seconds, stepX, stepZ } = path;
  const worst = { slide: -1, frame: 0, leg: 0 };
  let [planted, footSeconds, slid, ahead, sink, float] = [0, 0, 0, 0, 0, 0];
  for (let i = from; i < to; i++) {
    const before = footSeconds;
    for (let leg = 0; leg < legs.length; leg++) {
      const [slide, { x, z }] = [slides[leg][i], legs[leg].toe];
      sink = Math.max(sink, -heights[leg].overGround[i]);
      if (slide < 0) continue;
      float = Math.max(float, heights[leg].overGround[i]);
      footSeconds += seconds[i];
      slid += slide * seconds[i];
      ahead += ((x[i] - x[i - 1]) * stepX[i] + (z[i] - z[i - 1]) * stepZ[i]) / (norm(stepX[i], stepZ[i]) || 1);
      if (slide > worst.slide) Object.assign(worst, { slide, frame: i, leg });
    }
    if (footSeconds > before) planted += seconds[i];
  }
  const [duration, travel] = [seconds, path.travel].map((values) => sum(values.subarray(from, to)));
  const [slide, speed] = [footSeconds > 0 ? slid / footSeconds : null, travel / duration];

  function cause(): string {
    if (slide === null) return "Failed: no foot was planted.";
    if (slide < NEGLIGIBLE) return "No foot slides.";
    // Slide that is mostly along the way of travel is a difference of speeds.
    if (speed > STILL * legLength && Math.abs(ahead) > slid / 2)
      return `The body moves at ${speed.toFixed(2)} m/s while its planted feet step at ${(speed - ahead / footSeconds).toFixed(2)} m/s.`;
    const foot = legs[worst.leg].name;
    return `The ${foot} foot slides most, and not mainly from the body's speed: look at the clip, a blend or a turn.`;
  }

  return {
    segment: name,
    duration_s: duration,
    travel_m: travel,
    planted_s: planted,
    slide_mps: slide,
    slide_max_mps: slide === null ? null : worst.slide,
    sink_m: sink,
    float_m: float,
    cause: cause(),
    start_s: times[from] - seconds[from],
    worst_s: slide === null ? null : times[worst.frame],
  };
}
