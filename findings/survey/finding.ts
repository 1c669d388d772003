import { counted } from "../../core/format.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Span } from "../../math/spans.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";

/** Worst first. An error fails `check`; a warning is visible in a game; `info` is worth knowing. */
export const SEVERITIES = ["error", "warning", "info"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** "2 warnings", or "2 info", which has no plural. */
export const countedAs = (count: number, severity: Severity): string =>
  severity === "info" ? `${count.toLocaleString("en")} info` : counted(count, severity);

/** Where under its id a finding is muted alone: a clip, a file or a character, and then which fault. */
export type FindingKey = [place: string] | [place: string, detail: string];

/** What mending a fault takes away: the metres that a foot slides in each step, or that a joint jumps by. */
export interface Removes {
  kind: "slide" | "pop";
  /** Infinity for a jump of the whole body, which is not measured. */
  metres: number;
}

/** Something about a character's clips or tuning that its user should hear of. */
export interface Finding {
  /** Its kind, such as `loop-pop`. With `keys` it names one finding from run to run. */
  id: string;
  /** One for each fault that it tells of. */
  keys: FindingKey[];
  /** Which of its rule's faults it tells of. */
  about?: string;
  severity: Severity;
  character: string;
  file: string | null;
  /** In a game's own file, from 1. */
  line: number | null;
  clip: string | null;
  /** Seconds into the clip, or into the standard course. */
  time_s: number | null;
  /** The seconds that it lasts for, where it is more than a moment. They lie outside the clip for frames that were left out. */
  span?: Span;
  /** The joint of `stage.asset`'s rig at which it shows. */
  joint?: number;
  removes?: Removes;
  /** A few words, without the clip's name. */
  title: string;
  /** What is wrong, with its metrics, and what to do about it. Each is whole sentences of plain text, with what is to be typed in double quotes. */
  message: string;
  fix: string;
  /** The project file's reason for muting it. */
  muted: string | null;
  /** Where the stage shows it: in a clip, or on the standard course under `settings` over the present ones. */
  stage: { asset: ClipAsset } | { settings: Settings } | null;
  /** It may read the frames of `stage.asset`, which a page must have loaded, and of the moveset. */
  evidence(): Evidence;
}

/** A chart as plain data, so that a page and a printed report draw the same one. Labels include their units. */
export type Evidence = LineEvidence | BarEvidence;

export interface LineEvidence {
  kind: "lines";
  x: string;
  y: string;
  /** `side` gives a line that side's colour, and `reference` makes it grey and dashed. */
  lines: { name: string; points: [x: number, y: number][]; side?: "left" | "right"; reference?: boolean }[];
  /** Labelled places along x, and labelled levels along y. */
  marks?: { x: number; label: string }[];
  levels?: { y: number; label: string }[];
}

export interface BarEvidence {
  kind: "bars";
  x: string;
  /** `flagged` is a bar that the finding is about, and `detail` follows its value. */
  bars: { name: string; value: number; detail?: string; flagged?: boolean; side?: "left" | "right" }[];
  limit?: { x: number; label: string };
  /** The axis reaches at least this far. */
  reach?: number;
}
