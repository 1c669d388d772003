import { best } from "../math/numbers.ts";

/** The candidate spelled most like `word`, for "did you mean" hints. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  return best(candidates, (candidate) => -editDistance(word.toLowerCase(), candidate.toLowerCase()));
}

/** A sentence to add to a message, with its leading space; empty where there are no candidates. */
export const nearestHint = (word: string, candidates: readonly string[]): string =>
  candidates.length > 0 ? ` The nearest is "${nearest(word, candidates)}".` : "";

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
