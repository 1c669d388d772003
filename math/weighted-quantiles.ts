import { sum } from "./numbers.ts";

/** Per fraction, the least value that has that fraction of the weight at or below it. There must be at least one value. */
export function weightedQuantiles(
  values: readonly number[],
  weights: readonly number[],
  fractions: readonly number[],
): number[] {
  const total = sum(weights);
  return fractions.map((fraction) => select(values.slice(), weights.slice(), fraction * total));
}

/** Quickselect, since sorting pairs needs a callback and takes ten times as long. It overwrites both arrays. */
function select(values: number[], weights: number[], wanted: number): number {
  let passed = 0;
  for (let count = values.length, round = 1; ; round++) {
    // Steps of the golden ratio never fall in with a gait's period, as a fixed place would.
    const pivot = values[Math.floor(((round * 0.618034) % 1) * count)];
    let below = passed;
    let equal = 0;
    for (let i = 0; i < count; i++) {
      if (values[i] < pivot) below += weights[i];
      else if (values[i] === pivot) equal += weights[i];
    }
    const lower = below >= wanted;
    if (!lower && below + equal >= wanted) return pivot;
    if (!lower) passed = below + equal;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (!(lower ? values[i] < pivot : values[i] > pivot)) continue;
      values[kept] = values[i];
      weights[kept++] = weights[i];
    }
    if (kept === 0) return pivot;
    count = kept;
  }
}
