import { columnLabel, withUnit } from "../../core/format.ts";
import { wrap } from "../../math/numbers.ts";
import type { ClipRow } from "../../tables/clips.ts";
import { fourDigits } from "../survey/words.ts";
import type { BaselineRow } from "./parse-baseline.ts";

/** One way in which a clip is not what it was. */
export interface Change {
  column: keyof ClipRow;
  /** Whether it breaks a game that was tuned to the old clip, or is only worth a look. */
  breaks: boolean;
  sentence: string;
  metrics?: { column: string; was: number; now: number; limit: number };
}

interface Tolerance {
  column: keyof ClipRow;
  /** 1 where only a rise is worse, −1 where only a fall is, and 0 where a game depends on the metric itself. */
  worse: 1 | -1 | 0;
  /** It may move by this fraction of what it was, or by `least`, whichever is more. */
  fraction: number;
  least: number;
  /** Whether it is a length or a speed. `least` is then in legs. */
  sized?: boolean;
}

/** Above what exporting again does to a clip, and below what a player would see. */
const TOLERANCES: Tolerance[] = [
  { column: "speed_mps", worse: 0, fraction: 0.05, least: 0.02, sized: true },
  { column: "slide_mps", worse: 1, fraction: 0.25, least: 0.03, sized: true },
  { column: "duration_s", worse: 0, fraction: 0.05, least: 0.02 },
  { column: "symmetry", worse: -1, fraction: 0, least: 0.1 },
  { column: "heading_deg", worse: 0, fraction: 0, least: 5 },
];
const OF_JUMPS: Tolerance[] = [
  { column: "wind_up_s", worse: 1, fraction: 0, least: 0.05 },
  { column: "air_s", worse: 0, fraction: 0.1, least: 0.04 },
  { column: "rise_m", worse: 0, fraction: 0.1, least: 0.02, sized: true },
];

/**
 * `legLength` is the character's. Lengths are compared on its skeleton, which is where an export puts them. `slack`
 * multiplies every tolerance.
 */
export function changesOf(was: BaselineRow, now: ClipRow, legLength: number, slack = 1): Change[] {
  const changes: Change[] = [];
  const broke = (column: Change["column"], sentence: string, metrics?: Change["metrics"]) =>
    changes.push({ column, breaks: true, sentence, metrics });
  const remade = was.root_motion != null && was.root_motion !== now.root_motion;
  // A speed read from the feet and one read from the root agree only within the former's error.
  const doubt = remade ? Math.max(was.speed_error_mps ?? 0, now.speed_error_mps ?? 0) : 0;
  for (const { column, worse, fraction, least, sized } of [...TOLERANCES, ...(was.wind_up_s == null ? [] : OF_JUMPS)]) {
    const [before, after] = [was, now].map((row) => {
      const value = row[column] as number | null | undefined;
      return value == null ? null : value * (sized ? (row.travel_scale ?? 1) : 1);
    });
    // With its root motion taken out, a roll or a jump has no speed to compare.
    if (before === null || (remade && was.cycles == null && /^(speed|slide|heading)/.test(column))) continue;
    const { label, unit } = columnLabel(column);
    const shown = (value: number): string => withUnit(fourDigits(value), unit);
    if (after === null) {
      if (before > 0 && (column === "speed_mps" || column === "wind_up_s"))
        broke(column, `Its ${label} was ${shown(before)}, and can no longer be measured.`);
      continue;
    }
    const moved = column === "heading_deg" ? wrap(after - before + 180, 360) - 180 : after - before;
    const allowed =
      slack * Math.max(fraction * Math.abs(before), least * (sized ? legLength : 1)) +
      (column.endsWith("mps") ? doubt : 0);
    if ((worse === 0 ? Math.abs(moved) : worse * moved) <= allowed) continue;
    const limit = before + Math.sign(moved) * allowed;
    const sentence = `Its ${label} went from ${fourDigits(before)} to ${shown(after)}, past the limit of ${shown(limit)}.`;
    broke(column, sentence, { column, was: before, now: after, limit });
  }
  if (was.loop && !now.loop) broke("loop", "It no longer loops.");
  else if (was.loop && was.seam === "closed" && now.seam === "wrapped") broke("seam", "It has lost its closing key.");
  if (remade)
    changes.push({
      column: "root_motion",
      breaks: false,
      sentence: `It has ${now.root_motion ? "gained" : "lost its"} root motion.`,
    });
  return changes;
}
