import type { Project } from "../project/file/schema.ts";
import type { Subject } from "../project/library/subject.ts";
import { allRules } from "./registry.ts";
import { budget, budgetsOf, warningBudget } from "./rules/budget.ts";
import { type CourseResults, courseResults } from "./survey/course-results.ts";
import { type Finding, SEVERITIES } from "./survey/finding.ts";
import { intentOf } from "./survey/intent.ts";
import { keysOf, muteReason } from "./survey/mute.ts";
import type { Draft, Rule, Survey } from "./survey/rule.ts";

/** For what has no metrics to chart. */
const NO_EVIDENCE: Finding["evidence"] = () => ({ kind: "bars", x: "", bars: [] });

/**
 * All that is found in a character's clips and tuning, worst first. It reads no frames but those that are played.
 * `course` spares it running the standard course, where the caller has.
 */
export function findingsOf(subject: Subject, project: Project, course?: CourseResults): Finding[] {
  const survey = surveyOf(subject, project, course);
  const { name } = subject.character;
  const inGame = subject.character.original.library !== undefined;
  const rules = allRules().filter(({ ofController }) => !(ofController && inGame));
  const found = rules.flatMap((rule) =>
    [rule.check?.(survey) ?? []].flat().map((draft) => complete(rule, draft, name, project)),
  );
  const tooMany = warningBudget(found, budgetsOf(project, name)).map((draft) => complete(budget, draft, name, project));
  return worstFirst([...found, ...tooMany]);
}

export function complete(rule: Rule, draft: Draft, character: string, project: Project): Finding {
  const { severity, file = null, line = null, clip = null, time_s = null, title, message, fix, stage = null } = draft;
  const { id } = rule;
  const keys = keysOf(rule, draft, { character, file, clip });
  const muted = muteReason(project, { id, keys, character, file, clip });
  return {
    id,
    keys,
    about: draft.about?.toString(),
    severity,
    character,
    file,
    line,
    clip,
    time_s,
    span: draft.span,
    joint: draft.joint,
    removes: draft.removes,
    title,
    message,
    fix,
    muted,
    stage,
    evidence: draft.evidence ?? NO_EVIDENCE,
  };
}

/** Muted findings come last. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity, muted }: Finding): number =>
    SEVERITIES.indexOf(severity) + (muted === null ? 0 : SEVERITIES.length);
  return findings.toSorted((a, b) => rank(a) - rank(b));
}

function surveyOf({ character, settings }: Subject, project: Project, course?: CourseResults): Survey {
  const played = new Set(character.movesetClips());
  const clips = character.assets.map((asset) => {
    const plays = played.has(asset);
    const summary = asset.summary(plays || asset.measured(settings) ? settings : {});
    const role = plays ? character.roleOf(asset) : null;
    // Named one by one, since spreading gives each its own shape, which slows every rule over a large library.
    const { clip, measure, stride, suggested, facts } = summary;
    const intent = intentOf(asset, summary, role, plays);
    return { clip, measure, stride, suggested, facts, asset, role, played: plays, intent };
  });
  clips.sort((a, b) => Number(b.played) - Number(a.played));
  const moveset = character.moveset(settings);
  return {
    character,
    settings,
    project,
    clips,
    moveset,
    course: moveset && (course ?? courseResults(moveset, settings)),
  };
}
