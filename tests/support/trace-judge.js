// Judges a run from its trace alone, by the documented definitions.
// It imports nothing from the product, so that it cannot share a mistake with the probe.

import { plantedTurn, readTrace } from "../locomotion/trace-figures.js";

const RATE = 120;
const SIDES = ["left", "right"];
const AXES = ["x", "y", "z"];
/** Seconds into a direction's segment by which the legs have come round to it. */
const SETTLED = 1.3;

const sum = (values) => values.reduce((a, b) => a + b, 0);
const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const minus = (a, b) => AXES.map((axis) => a[axis] - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const across = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const toeOf = (step, side) => step[`${side}Toes`] ?? step[`${side}Foot`];
const chainOf = (step, side) => ["UpperLeg", "LowerLeg", "Foot", "Toes"].flatMap((part) => step[side + part] ?? []);

/**
 * Reads a biped's trace, whose first segment stands still. `over(name, after)` gives the figures of one segment, less
 * its first `after` seconds; without a name, of the whole run.
 */
export function judgeTrace(csv) {
  const steps = readTrace(csv);
  const [hip, knee, ankle] = chainOf(steps[0], "left");
  const leg = Math.hypot(...minus(hip, knee)) + Math.hypot(...minus(knee, ankle));
  const stand = steps.filter(({ segment }) => segment === steps[0].segment);
  const standing = SIDES.map(
    (side) => stand.map((step) => toeOf(step, side).height).sort((a, b) => a - b)[stand.length >> 1],
  );
  const isLow = (step, side) => toeOf(step, side).height - standing[SIDES.indexOf(side)] < 0.012 * leg;
  const isPlanted = (step, side) => isLow(step, side) && isLow(steps[step.step - 1], side);

  const over = (name, after = 0) => {
    const own = steps
      .filter(({ segment }) => name === undefined || segment === name)
      .slice(Math.round(after * RATE))
      .filter(({ step }) => step > 1);
    const slips = own.flatMap((step) =>
      SIDES.filter((side) => isPlanted(step, side)).map((side) =>
        across(toeOf(step, side), toeOf(steps[step.step - 1], side)),
      ),
    );
    const peak = (jointOf) =>
      most(
        own.flatMap(({ step }) =>
          SIDES.map((side) => {
            const [a, b, c] = [2, 1, 0].map((back) => jointOf(steps[step - back], side));
            return Math.hypot(...AXES.map((axis) => a[axis] - 2 * b[axis] + c[axis])) * RATE ** 2;
          }),
        ),
      );
    return {
      steps: own,
      /** Metres that planted toes moved, the seconds that they were planted for, and the one over the other. */
      slid: sum(slips),
      planted: slips.length / RATE,
      slide: (sum(slips) * RATE) / slips.length,
      /** m/s of the hips, from end to end. */
      speed: (across(own[0].hips, own.at(-1).hips) * RATE) / (own.length - 1),
      /** The least distance between a bone of one leg and a bone of the other, in leg lengths. */
      clearance: -most(own.map((step) => -clearanceIn(step))) / leg,
      /** Peak accelerations in m/s². */
      knee: peak((step, side) => step[`${side}LowerLeg`]),
      toe: peak(toeOf),
      hips: peak((step) => step.hips),
      /** The least degrees that a knee is bent, and the hips' least height in leg lengths. */
      leastBend: -most(own.flatMap((step) => SIDES.map((side) => -bendIn(step, side)))),
      lowest: -most(own.map(({ hips }) => -hips.height)) / leg,
      /** The most degrees that a foot turns while planted. */
      plantedTurn: most(SIDES.map((side) => plantedTurn(own, side, (step) => isPlanted(step, side)))),
    };
  };
  return { steps, leg, over };
}

/**
 * A pace's sweep on the `directions` course, against the four straight ones of `ways`: its legs' clearance over their
 * least, and the worse of a knee's and a toe's peak acceleration over their most.
 */
export function sweepAgainstStraight({ over }, pace, ways) {
  const straight = [0, 2, 4, 6].map((i) => over(`${pace}-${ways[i]}`, SETTLED));
  const sweep = over(`${pace}-sweep`);
  return {
    clearance: sweep.clearance / Math.min(...straight.map(({ clearance }) => clearance)),
    acceleration: most(["knee", "toe"].map((joint) => sweep[joint] / most(straight.map((each) => each[joint])))),
  };
}

function bendIn(step, side) {
  const [hip, knee, ankle] = chainOf(step, side);
  const [thigh, shin] = [minus(knee, hip), minus(ankle, knee)];
  return (Math.acos(Math.min(1, dot(thigh, shin) / Math.hypot(...thigh) / Math.hypot(...shin))) * 180) / Math.PI;
}

function clearanceIn(step) {
  const [left, right] = SIDES.map((side) => chainOf(step, side));
  const gaps = left.slice(1).flatMap((q, i) => right.slice(1).map((s, j) => betweenSegments(left[i], q, right[j], s)));
  return Math.min(...gaps);
}

/** The least distance between the segments pq and rs. */
function betweenSegments(p, q, r, s) {
  const [first, second, offset] = [minus(q, p), minus(s, r), minus(p, r)];
  const [a, b, c] = [dot(first, first), dot(first, second), dot(second, second)];
  const [d, e] = [dot(first, offset), dot(second, offset)];
  const unit = (value) => Math.min(1, Math.max(0, value || 0));
  const v = unit((b * unit((b * e - c * d) / (a * c - b * b)) + e) / c);
  const u = unit((b * v - d) / a);
  return Math.hypot(...offset.map((value, i) => value + u * first[i] - v * second[i]));
}
