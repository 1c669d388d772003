import { creatureParts } from "../../features/creatures/findings/creature-parts.ts";
import { creatureSheets } from "../../features/creatures/findings/creature-sheets.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Subject } from "../../tables/tables.ts";
import { budgetsOf, clipBudgets, segmentBudgets, warningBudget } from "../common/budgets.ts";
import { type Finding, SEVERITIES } from "../common/finding.ts";
import { intentOf } from "../common/intent.ts";
import { muteReason } from "../common/mute.ts";
import type { Draft, Rule, Survey } from "../common/rule.ts";
import { doubledClosingKey, missingClosingKey } from "../rules/closing-key.ts";
import { drift } from "../rules/drift.ts";
import { flippedQuaternions } from "../rules/flipped-quaternions.ts";
import { footSlide } from "../rules/foot-slide.ts";
import { gameSpeed } from "../rules/game-speed.ts";
import { heightJump } from "../rules/height-jump.ts";
import { inPlace } from "../rules/in-place.ts";
import { limp } from "../rules/limp.ts";
import { loopPop } from "../rules/loop-pop.ts";
import { missingRole } from "../rules/missing-role.ts";
import { offFloor } from "../rules/off-floor.ts";
import { outOfPhase } from "../rules/out-of-phase.ts";
import { skeletonMismatch } from "../rules/skeleton-mismatch.ts";
import { slowWindUp } from "../rules/slow-wind-up.ts";
import { suspectUnits } from "../rules/suspect-units.ts";
import { worstTransition } from "../rules/worst-transition.ts";

export { muteEdit } from "../common/mute.ts";

/** Within one severity, findings come in this order. */
const RULES: Rule[] = [
  clipBudgets,
  segmentBudgets,
  suspectUnits,
  skeletonMismatch,
  creatureSheets,
  creatureParts,
  gameSpeed,
  loopPop,
  doubledClosingKey,
  missingClosingKey,
  footSlide,
  offFloor,
  drift,
  limp,
  outOfPhase,
  heightJump,
  slowWindUp,
  missingRole,
  inPlace,
  worstTransition,
  flippedQuaternions,
];

/** All that is found in a character's clips and tuning, worst first. It reads no frames but the moveset's. */
export function findingsOf(subject: Subject, project: Project): Finding[] {
  const survey = surveyOf(subject, project);
  const { name } = subject.character;
  const completed = (drafts: Draft[]): Finding[] => drafts.map((draft) => complete(draft, name, project));
  const found = completed(RULES.flatMap((rule) => rule(survey)));
  return worstFirst([...found, ...completed(warningBudget(found, budgetsOf(project, name)))]);
}

export function complete(draft: Draft, character: string, project: Project): Finding {
  const { id, severity, file = null, clip = null, time_s = null, title, message, fix, stage = null, evidence } = draft;
  const muted = project.mute ? muteReason(project, { id, character, file, clip }) : null;
  return { id, severity, character, file, clip, time_s, title, message, fix, muted, stage, evidence };
}

/** Muted findings come last. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity, muted }: Finding): number =>
    SEVERITIES.indexOf(severity) + (muted === null ? 0 : SEVERITIES.length);
  return findings.toSorted((a, b) => rank(a) - rank(b));
}

function surveyOf({ character, settings }: Subject, project: Project): Survey {
  const played = new Set(character.movesetClips());
  const clips = character.assets.map((asset) => {
    const plays = played.has(asset);
    const summary = asset.summary(plays || asset.measured(settings) ? settings : {});
    const role = plays ? character.roleOf(asset) : null;
    // Named one by one, since spreading gives each its own shape, which slows every rule over a large library.
    const { clip, measure, stride, suggested, facts } = summary;
    return {
      clip,
      measure,
      stride,
      suggested,
      facts,
      asset,
      role,
      played: plays,
      intent: intentOf(asset, summary, role, plays),
    };
  });
  clips.sort((a, b) => Number(b.played) - Number(a.played));
  return { character, settings, project, clips, moveset: character.moveset(settings) };
}
