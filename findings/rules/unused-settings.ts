import { nearest } from "../../core/nearest.ts";
import { STANDARD } from "../../locomotion/course/course.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Subject } from "../../project/library/subject.ts";
import type { Finding } from "../survey/finding.ts";
import { AT, placesOf } from "../survey/mute.ts";
import type { Draft, Rule } from "../survey/rule.ts";
import { budgetKeys, budgetsOf } from "./budget.ts";
import { BASELINE_IDS } from "./regression.ts";

export const unusedMute: Rule = {
  id: "unused-mute",
  topic: "The project",
  rank: 310,
  help: "A [mute](#muting) matches nothing.",
};

export const unusedBudget: Rule = {
  id: "unused-budget",
  topic: "The project",
  rank: 320,
  help: "A budget names no clip or segment.",
};

/**
 * A mute that outlives its finding would hide that fault's return. `whole` says that `findings` are the whole project's;
 * otherwise only a wrong id can be told.
 */
export function unusedMutes({ mute = {} }: Project, ids: string[], findings: Finding[], whole: boolean): Draft[] {
  const title = "A mute matches nothing";
  const unused = (about: string, message: string, fix: string): Draft => ({
    severity: "warning",
    about,
    title,
    message,
    fix,
  });
  return Object.entries(mute).flatMap(([id, reasons]) => {
    if (!ids.includes(id))
      return unused(
        id,
        `gaitbench.json mutes "${id}", and no finding has that id.`,
        `The nearest id is "${nearest(id, ids)}".`,
      );
    if (!whole || BASELINE_IDS.includes(id) || id.startsWith("unused-")) return [];
    const found = findings.filter((finding) => finding.id === id);
    const places = found.flatMap((finding) => [...placesOf(finding), ...finding.keys.map(([place]) => place)]);
    const keys = found.flatMap((finding) => finding.keys.map((key) => key.join(AT)));
    return Object.entries(typeof reasons === "string" ? { "*": reasons } : reasons).flatMap(([place, muted]) => {
      const [wanted, known] =
        typeof muted === "string" ? [[place], places] : [Object.keys(muted).map((detail) => place + AT + detail), keys];
      return wanted
        .filter((key) => !known.includes(key))
        .map((key) =>
          unused(
            id + AT + key,
            `gaitbench.json mutes "${id}"${key === "*" ? "" : ` for "${key}"`}, and there is no such finding.`,
            `Remove the mute${known.length > 0 ? `, or correct it: the nearest is "${nearest(key, known)}"` : ""}.`,
          ),
        );
    });
  });
}

/** A budget on a name that nothing has would pass for ever. */
export function unusedBudgets(project: Project, subjects: readonly Subject[], whole: boolean): Draft[] {
  const known = {
    clips: subjects.flatMap(({ character }) => character.assets.flatMap((asset) => budgetKeys(character, asset))),
    segments: STANDARD.segments.map(({ name }) => name),
  };
  return (["clips", "segments"] as const)
    .filter((table) => whole || table === "segments")
    .flatMap((table) => {
      const keys = subjects.flatMap(({ character }) => Object.keys(budgetsOf(project, character.name)[table] ?? {}));
      return [...new Set(keys)]
        .filter((key) => key !== "*" && !known[table].includes(key))
        .map((key) => ({
          severity: "warning",
          about: table + AT + key,
          title: "A budget matches nothing",
          message: `gaitbench.json has a budget for "${key}" under "${table}", and nothing has that name.`,
          fix: `Remove it, or correct it${known[table].length > 0 ? `: the nearest is "${nearest(key, known[table])}"` : ""}.`,
        }));
    });
}
