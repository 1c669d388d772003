import type { Course } from "../../locomotion/course/course.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import type { Targets } from "../../locomotion/tuner/feel.ts";
import { type Edit, same, valueAt } from "../../project/file/edit.ts";
import type { Project } from "../../project/file/schema.ts";

/** What the user has changed and chosen in this tab. It lasts from page to page, until the tab closes. */
export interface Draft {
  /** Not yet saved. */
  edits: Edit[];
  /** Tie the names in those edits to their models, should files come or go before they are saved. */
  pins?: Edit[];
  character?: string;
  /** The id of the clip being looked at. */
  clip?: string;
  /** A built-in course's name, or "own" for the one that was recorded or opened. */
  course?: string;
  ownCourse?: Course;
  /** The values that the present ones are compared with, and whose they are. */
  rival?: { character: string; name: string; settings: Settings };
  /** What was last typed into the auto-tuner, and into the Sweep page. */
  tuner?: { character: string; targets: Targets; pins: Key[]; seed: number };
  sweep?: SweepChoice;
}

/** An axis without ends covers its slider's range. */
export interface AxisChoice {
  key: string;
  from?: number;
  to?: number;
  count?: number;
}

export interface SweepChoice {
  x: AxisChoice;
  y: AxisChoice | null;
  metric: string;
  lines: boolean;
}

/** null in a new tab, or where the browser allows no storage. */
export function readDraft<Kept = Draft>(id: string): Kept | null {
  try {
    return JSON.parse(sessionStorage.getItem(`gaitbench:${id}`) ?? "null");
  } catch {
    return null;
  }
}

export function writeDraft<Kept = Draft>(id: string, draft: Kept): void {
  try {
    sessionStorage.setItem(`gaitbench:${id}`, JSON.stringify(draft));
  } catch {
    // The edits then last only as long as this page.
  }
}

/** `edits` with one more. It remembers the saved value that the user first saw, so that a save can tell a conflict. */
export function withEdit(edits: readonly Edit[], saved: Project, path: string[], value: unknown): Edit[] {
  const earlier = edits.find((edit) => same(edit.path, path));
  const others = edits.filter((edit) => edit !== earlier);
  return unsaved([...others, { path, value, was: earlier ? earlier.was : valueAt(saved, path) }], saved);
}

export const unsaved = (edits: readonly Edit[], saved: Project): Edit[] =>
  edits.filter(({ path, value }) => !same(value, valueAt(saved, path)));
