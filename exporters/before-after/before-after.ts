// What a report says of one character. It is plain data, which the Report page, findings.html and findings.md all set out.

import { moveName } from "../../locomotion/course/course.ts";
import type { Film } from "./film.ts";
import type { Text } from "./text.ts";

export type Both<T> = [before: T, after: T];

export interface SlideRow {
  name: string;
  /** m/s; null where it has none. */
  slides: Both<number | null>;
}

export interface Listing {
  /** Those from `firstNumber` on hold numbers. */
  columns: string[];
  firstNumber: number;
  rows: Text[][];
}

/** One thing to do, or to know. */
export interface Task {
  title: Text;
  /** What it takes away, such as "Removes 2.2 m/s of slide". */
  gain?: string;
  lines: Text[];
  listing?: Listing;
}

export const READERS = ["programmer", "animator", "designer"] as const;

export type Reader = (typeof READERS)[number];

/** One reader's work, with the most gainful first. */
export interface Work {
  lead: Text;
  tasks: Task[];
}

export interface BeforeAfter {
  name: string;
  titles: Both<string>;
  /** Whether the two differ. */
  differs: boolean;
  summary: [wrong: Text, changes: Text, gain: Text];
  /** A game's character in steady motion, as `fix` prints it. */
  paces: SlideRow[];
  /** The standard course, as `simulate` prints it. */
  segments: SlideRow[];
  /** The same seconds of each, where the difference is greatest. `name` follows "in", and `part` is its row's. */
  scene: { name: string; part: string; films: Both<Film> } | null;
  values: Listing;
  work: Record<Reader, Work>;
}

export const SUMMARY_HEADINGS = ["What was wrong", "What changes", "What it gains"];

export const valueListing = (rows: Text[][]): Listing => ({
  columns: ["Value", "Before", "After"],
  firstNumber: 1,
  rows,
});

export const NO_WORK: Work = { lead: [], tasks: [] };

/** What counts as sliding more: so many times as much, and so many m/s more. */
const WORSE = { times: 1.1, by: 0.05 };

/** Under their spoken names. */
export const worsened = (segments: readonly SlideRow[]): SlideRow[] =>
  segments
    .filter(
      ({ slides: [before, after] }) =>
        before !== null && after !== null && after > Math.max(WORSE.times * before, before + WORSE.by),
    )
    .map((row) => ({ ...row, name: moveName(row.name) }));
