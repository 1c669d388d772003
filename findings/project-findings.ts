import { groups } from "d3-array";
import type { Problem } from "../loaders/bake/baked-file.ts";
import type { Project } from "../project/file/schema.ts";
import type { Subject } from "../project/library/subject.ts";
import { complete, findingsOf, worstFirst } from "./character-findings.ts";
import { findingIds } from "./registry.ts";
import { type Baseline, regressions } from "./rules/regression.ts";
import { unreadable, unreadableFile } from "./rules/unreadable-file.ts";
import { unusedBudget, unusedBudgets, unusedMute, unusedMutes } from "./rules/unused-settings.ts";
import type { Finding } from "./survey/finding.ts";
import type { Draft, Rule } from "./survey/rule.ts";

export interface Scope {
  subjects: readonly Subject[];
  problems: readonly Problem[];
  /** Whether `subjects` are all of the project's characters, with all of their files and their own tuning. */
  whole: boolean;
  baseline?: Baseline;
}

/** The characters' findings, with those that belong to none: unreadable files, and settings that match nothing. */
export function projectFindings({ subjects, problems, whole, baseline }: Scope, project: Project): Finding[] {
  const ownerless = (rule: Rule, drafts: Draft[]): Finding[] =>
    drafts.map((draft) => complete(rule, draft, "", project));
  const found = [
    ...ownerless(unreadableFile, problems.filter(({ severity }) => severity === "error").map(unreadable)),
    ...(baseline ? regressions(subjects, baseline) : []).map((raised) => complete(...raised, project)),
    ...subjects.flatMap((subject) => findingsOf(subject, project)),
  ];
  const unused = [
    ...ownerless(unusedMute, unusedMutes(project, findingIds(), found, whole)),
    ...ownerless(unusedBudget, unusedBudgets(project, subjects, whole)),
  ];
  return worstFirst(withoutRepeats([...found, ...unused]));
}

/** A file that several characters share is at fault once. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ id, character, file, clip, message, muted }: Finding): string =>
    JSON.stringify([id, file ?? character, clip, message, muted]);
  return groups(findings, keyOf).map(([, [first]]) => first);
}
