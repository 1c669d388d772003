import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Role } from "../../locomotion/states/registry.ts";
import { mean } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Summary } from "../../project/library/recipe.ts";
import type { CourseResults } from "./course-results.ts";
import type { Finding, Removes, Severity } from "./finding.ts";
import type { Intent } from "./intent.ts";

/** One clip, with all that can be known of it without its frames. */
export interface Seen extends Summary {
  asset: ClipAsset;
  role: Role | null;
  /** Whether the controller plays it. Only then are its frames sure to be loaded. */
  played: boolean;
  intent: Intent;
}

/** What a rule looks at. */
export interface Survey {
  /** null if no clip walks or runs. */
  moveset: Moveset | null;
  /** Likewise. */
  course: CourseResults | null;
  character: Character;
  settings: Settings;
  project: Project;
  clips: Seen[];
}

/** A finding as a rule gives it. What is left out does not apply. */
export type Draft = Pick<Finding, "severity" | "title" | "message" | "fix"> &
  Partial<Pick<Finding, "file" | "line" | "clip" | "time_s" | "span" | "joint" | "removes" | "stage" | "evidence">> & {
    /** Which of its rule's faults it tells of, where one place can have several. Mutes store these, so they never change. */
    about?: string | string[];
    /** Every file that it speaks for, where that is not only `file`. */
    alike?: string[];
  };

/** The part of a draft that depends on what was seen. */
export type Said = Pick<Draft, "severity" | "message" | "fix" | "about" | "removes">;

/** One kind of finding. Its row in docs/findings.md, and the ids that a mute may name, follow from this. */
export interface Rule {
  /** Project files and scripts refer to it, so it never changes. */
  id: string;
  /** The heading in docs/findings.md that it is listed under. */
  topic: string;
  /** Within one severity, a lower rank comes first. */
  rank: number;
  /** When it fires, in Markdown. */
  help: string;
  /** Set where characters that share a clip can differ in it, by their skeletons, roles or settings. Each is muted apart. */
  ofCharacter?: true;
  /** Set where it is about Gaitbench's own controller, or one still to be written. A game has its own, so it is not raised there. */
  ofController?: true;
  /** Set where it shows at the feet, so that a report pictures those close up. */
  atFeet?: true;
  /** Whose work it is, in a report. By default it is the animator's. */
  reader?: "programmer" | "designer";
  /** Set where clips that have it have one cause, such as the settings that they were exported with. */
  shared?: true;
  /** The kinds of finding that cause this one, where they are in the same clip or file. A report tells of them as one. */
  causedBy?: string[];
  /** Looks at one character. A rule without this is about the whole project, and `projectFindings` raises it. */
  check?(survey: Survey): Draft | Draft[];
}

/** A check that looks at each clip by itself. */
export const eachClip =
  (check: (seen: Seen, survey: Survey) => Draft | null) =>
  (survey: Survey): Draft[] =>
    survey.clips.flatMap((seen) => {
      const draft = check(seen, survey);
      return draft ? Object.assign(draft, placeOf(seen.asset)) : [];
    });

export const placeOf = (asset: ClipAsset): Pick<Finding, "file" | "clip" | "stage"> => ({
  file: asset.file,
  clip: asset.name,
  stage: { asset },
});

/** Feet that slide at so many m/s, over the clip's mean time on the ground. */
export function slideOfStep({ measure, clip }: Seen, mps: number): Removes {
  const stances = measure.contacts.flatMap(({ spans }) => spans.map(lengthOf));
  return { kind: "slide", metres: mps * (stances.length > 0 ? mean(stances) : clip.duration) };
}

export const popOf = (metres: number): Removes => ({ kind: "pop", metres });

export const warnIf = (plain: boolean): Severity => (plain ? "warning" : "info");

/** What is plain to see is a warning in any clip. What is slight is `info`, and sooner in one that the controller plays. */
export function grade(value: number, [slight, plain]: readonly number[], played: boolean): Severity | null {
  return value >= plain ? "warning" : value >= (played ? slight : (slight + plain) / 2) ? "info" : null;
}
