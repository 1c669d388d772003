// The characters of a report, each with its comparison and its faults.

import { listed } from "../../core/format.ts";
import { findingsOf } from "../../findings/character-findings.ts";
import { gameMismatch } from "../../findings/rules/game-mismatch.ts";
import { inPlace } from "../../findings/rules/in-place.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import type { BakedFile, Problem } from "../../loaders/bake/baked-file.ts";
import { canPlay } from "../../locomotion/game/play/game-player.ts";
import type { Project } from "../../project/file/schema.ts";
import { triedFor, withRelatives } from "../../project/game/game-fix.ts";
import type { GameSubject } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { settingsOf } from "../../project/library/library.ts";
import type { Subject } from "../../project/library/subject.ts";
import type { Comparing } from "../../project/site.ts";
import { baselineOf, GAME } from "../before-after/against.ts";
import type { BeforeAfter } from "../before-after/before-after.ts";
import { type Fault, faultsOf } from "../before-after/faults.ts";
import { type GameQuestion, gameBeforeAfter, unplayable } from "../before-after/game-versions.ts";
import { tunedBeforeAfter } from "../before-after/tuned-versions.ts";

export interface Chapter {
  comparison: BeforeAfter;
  faults: Fault[];
  /** Where its model could be read. An earlier chapter on the same model has its `findings`. */
  model?: { subject: Subject; body: BakedFile; played: ClipAsset[]; findings: Finding[] };
}

export interface Report {
  /** The name of the project's folder; null where this is of a part of the project. */
  folder: string | null;
  chapters: readonly Chapter[];
  project: Project;
  problems: readonly Problem[];
}

export const titleOf = ({ folder, chapters }: Report): string =>
  folder ?? listed(chapters.map(({ comparison }) => comparison.name));

export const errorsOf = ({ problems }: Report): Problem[] => problems.filter(({ severity }) => severity === "error");

/** The frames of the character and its relatives must be loaded. */
export function gameQuestion(
  subject: GameSubject,
  all: readonly GameSubject[],
  project: Project,
  { keep, tried }: Comparing,
  settingsFor = (owner: Character) => settingsOf(project, owner.name),
): GameQuestion {
  const family = withRelatives([subject], all);
  const sets = family.flatMap(({ owner, set }) => (owner && set(settingsFor(owner))) ?? []);
  return {
    sets,
    keep,
    held: tried ? triedFor(project, family) : {},
    others: family.length < all.length || Boolean(subject.owner?.library?.game?.partial),
  };
}

/** Without a game's mismatches, which its comparison tells of, and clips' speeds, which are no faults. */
export function faultsBeside(findings: readonly Finding[], played: readonly ClipAsset[], inGame: boolean): Fault[] {
  const told = ({ id }: Finding): boolean => (inGame && id === gameMismatch.id) || id === inPlace.id;
  return faultsOf(
    findings.filter((finding) => !told(finding)),
    played,
  );
}

/** In the order of `subjects`. A model has a chapter for each of the game's characters on it, of which `first` leads. */
export function chaptersOf(
  subjects: readonly Subject[],
  inGame: readonly GameSubject[],
  project: Project,
  comparing: Comparing,
  first?: GameSubject,
): Chapter[] {
  const cast = (comparing.against ?? GAME) === GAME ? inGame : [];
  const settingsFor = (owner: Character) =>
    subjects.find(({ character }) => character.original === owner)?.settings ?? {};
  const compared = new Map<string, () => BeforeAfter>();
  const compare = (one: GameSubject): BeforeAfter => {
    if (!compared.has(one.name)) {
      const question = gameQuestion(one, cast, project, comparing, settingsFor);
      const comparisonOf = gameBeforeAfter(question);
      for (const set of question.sets.filter(canPlay)) compared.set(set.character.name, () => comparisonOf(set));
    }
    return compared.get(one.name)?.() ?? unplayable(one);
  };
  const chapters = subjects.flatMap((subject): Chapter[] => {
    const { character, settings } = subject;
    const findings = findingsOf(subject, project);
    const own = cast
      .filter(({ owner }) => owner === character.original)
      .sort((a, b) => Number(b === first) - Number(a === first));
    if (own.length === 0) {
      const question = {
        name: character.name,
        baseline: baselineOf(project, character.name, comparing.against),
        settings,
      };
      const comparison = tunedBeforeAfter(question, (each) => character.under(each).moveset(each));
      const played = character.movesetClips();
      return [
        {
          comparison,
          faults: faultsBeside(findings, played, false),
          model: { subject, body: character.body, played, findings },
        },
      ];
    }
    const played = own.flatMap(({ assets }) => assets);
    return own.map((one, i) => {
      const comparison = compare(one);
      const model = {
        subject,
        body: one.body ?? character.body,
        played: one.assets,
        findings: i === 0 ? findings : [],
      };
      if (i > 0)
        comparison.work = {
          ...comparison.work,
          animator: {
            ...comparison.work.animator,
            lead: [`Its clips' faults are under ${own[0].name}, which has the same model.`],
          },
        };
      return { comparison, faults: faultsBeside(model.findings, played, true), model };
    });
  });
  return [
    ...chapters,
    ...cast.filter(({ owner }) => !owner).map((one) => ({ comparison: unplayable(one), faults: [] })),
  ];
}
