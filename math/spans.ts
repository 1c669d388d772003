import { wrap } from "./numbers.ts";

/** Seconds. In a loop, a span that crosses the seam has `to` beyond the clip's duration. */
export interface Span {
  from: number;
  to: number;
}

/** The spans in which `margin`, sampled `rate` times a second, is above zero. Edges are found between samples. */
export function spansWhere(margin: ArrayLike<number>, rate: number, loop: boolean): Span[] {
  const spans: Span[] = [];
  const last = margin.length - 1;
  let from = 0;
  for (let i = 1; i <= last; i++) {
    if (margin[i] > 0 === margin[i - 1] > 0) continue;
    const time = (i - 1 + margin[i - 1] / (margin[i - 1] - margin[i])) / rate;
    if (margin[i] > 0) from = time;
    else spans.push({ from, to: time });
  }
  if (margin[last] > 0) spans.push({ from, to: last / rate });
  return mergeSpans(spans, 0, loop ? last / rate : null);
}

/** Joins spans that overlap or lie within `gap` seconds, across the seam too if `period` gives a loop's duration. */
export function mergeSpans(spans: readonly Span[], gap: number, period: number | null): Span[] {
  const merged: Span[] = [];
  const near = gap + 1e-9;
  for (const span of [...spans].sort((a, b) => a.from - b.from)) {
    const previous = merged.at(-1);
    if (previous && span.from - previous.to <= near) previous.to = Math.max(previous.to, span.to);
    else merged.push({ ...span });
  }
  const last = merged.at(-1);
  if (period === null || !last) return merged;
  while (merged.length > 1 && merged[0].from + period - last.to <= near)
    last.to = Math.max(last.to, (merged.shift() as Span).to + period);
  return lengthOf(last) >= period - near ? [{ from: 0, to: period }] : merged;
}

export const lengthOf = (span: Span): number => span.to - span.from;

/** Whether `time`, within a clip of `duration` seconds, falls in any of its spans. */
export function covers(spans: readonly Span[], time: number, duration: number): boolean {
  for (let i = 0; i < spans.length; i++) {
    const { from, to } = spans[i];
    if (to > duration ? wrap(time - from, duration) <= to - from : time >= from && time <= to) return true;
  }
  return false;
}

/** `covers` for each of `count` samples, the last of which is one short of the end, at the cost of a single pass. */
export function coveredSamples(spans: readonly Span[], rate: number, count: number): Uint8Array {
  const covered = new Uint8Array(count);
  for (const span of spans) {
    const alone = [span];
    for (let i = Math.floor(span.from * rate); i <= Math.ceil(span.to * rate); i++)
      if (covers(alone, (i % count) / rate, count / rate)) covered[i % count] = 1;
  }
  return covered;
}

/** A span that crosses the seam as its two pieces, for drawing. */
export function piecesOf<T extends Span>(span: T, duration: number): T[] {
  return span.to > duration + 1e-9
    ? [
        { ...span, to: duration },
        { ...span, from: 0, to: span.to - duration },
      ]
    : [span];
}
