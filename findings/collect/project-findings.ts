import type { Problem } from "../../loaders/bake/baked-file.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Subject } from "../../tables/tables.ts";
import type { Finding } from "../common/finding.ts";
import { type Baseline, regressions } from "../common/regressions.ts";
import { type Draft, NO_EVIDENCE } from "../common/rule.ts";
import { unusedBudgets, unusedMutes } from "../common/unused-settings.ts";
import { complete, findingsOf, worstFirst } from "./findings.ts";

export interface Scope {
  subjects: readonly Subject[];
  problems: readonly Problem[];
  /** Whether `subjects` are all of the project's characters, with all of their files and their own tuning. */
  whole: boolean;
  baseline?: Baseline;
}

/** The characters' findings, with those that belong to none: unreadable files, and settings that match nothing. */
export function projectFindings({ subjects, problems, whole, baseline }: Scope, project: Project): Finding[] {
  const ownerless = (drafts: Draft[]): Finding[] => drafts.map((draft) => complete(draft, "", project));
  const found = [
    ...ownerless(problems.filter(({ severity }) => severity === "error").map(unreadable)),
    ...(baseline ? regressions(subjects, baseline) : []).map(([draft, name]) => complete(draft, name, project)),
    ...subjects.flatMap((subject) => findingsOf(subject, project)),
  ];
  const unused = [...unusedMutes(project, found, whole), ...unusedBudgets(project, subjects, whole)];
  return worstFirst(withoutRepeats([...found, ...ownerless(unused)]));
}

/** A problem's first sentence is its cause, and the rest says what to do. */
function unreadable({ file, message }: Problem): Draft {
  const [, cause = message, fix] = /^(.*?\.) ([A-Z].*)$/s.exec(message) ?? [];
  return {
    id: "unreadable-file",
    severity: "error",
    file,
    title: "A file cannot be read",
    message: cause,
    fix: fix ?? 'Export it again, or add it to "ignore" in gaitbench.json.',
    evidence: NO_EVIDENCE,
  };
}

/** A file that several characters share is at fault once. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ id, character, file, clip, message, muted }) => {
    const key = JSON.stringify([id, file ?? character, clip, message, muted]);
    return seen.size < seen.add(key).size;
  });
}
