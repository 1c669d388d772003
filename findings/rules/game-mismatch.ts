import { capitalized, listed } from "../../core/format.ts";
import { perObject } from "../../core/memo.ts";
import { mainGait } from "../../locomotion/game/fix/matches.ts";
import { changeText } from "../../locomotion/game/fix/propose-fix.ts";
import { matchText, mps, theGoing } from "../../locomotion/game/fix/words.ts";
import { isWritable } from "../../locomotion/game/formula.ts";
import { fixGame, type GameFix, subjectsAround } from "../../project/game/game-fix.ts";
import type { GameSubject } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import { settingsOf } from "../../project/library/library.ts";
import type { Draft, Rule, Survey } from "../survey/rule.ts";

type Outcome = GameFix["outcomes"][0];

export const gameMismatch: Rule = {
  id: "game-mismatch",
  reader: "programmer",
  topic: "The moveset",
  rank: 60,
  ofCharacter: true,
  help: "In a [game](games.md#check), a pace's clips do not keep up with the ground, as `fix` reports. An error. A warning where only its direction or a mix of clips is at fault and no number mends that, or where a pace cannot be judged.",
  check: (survey) => outcomesOf(survey).flatMap((outcome) => draftOf(outcome) ?? []),
};

const kept = perObject((_: Character): { key?: string; outcomes: Outcome[] } => ({ outcomes: [] }));

/** The search is made again only after an edit that bears on it. */
function outcomesOf({ character, project, settings }: Survey): Outcome[] {
  const subjects = subjectsAround(character, project);
  const settingsFor = ({ owner }: GameSubject) =>
    !owner || owner === character.original ? settings : settingsOf(project, owner.name);
  const sets = new Map(subjects.map((subject) => [subject, subject.set(settingsFor(subject))]));
  const key = JSON.stringify([...sets.values()].map((set) => [set?.character.movement, set?.thresholds]));
  const last = kept(character);
  if (last.key !== key) {
    const { outcomes } = fixGame(subjects, subjects, (subject) => sets.get(subject) ?? null, "speeds");
    last.outcomes = outcomes.filter(({ subject }) => subject.owner === character.original);
    last.key = key;
  }
  return last.outcomes;
}

function draftOf({ subject, set, before, slides, changes, byHand, unjudged }: Outcome): Draft | null {
  const { graphFile, player, movement } = set.character;
  const gait = mainGait(before);
  const asset = gait && subject.assetOf(gait.node.clip);
  const place = changes.find(({ literal }) => literal.line > 0)?.literal ?? gait?.node.place;
  const where = {
    file: place?.file ?? graphFile,
    line: place?.line,
    // A mute outlasts a change in which number is to blame.
    alike: [graphFile],
  };
  const about = `${subject.name}, ${before.label}`.replaceAll(": ", " ");
  if (unjudged !== null)
    return player || movement.paces.length > 0
      ? {
          ...where,
          severity: "warning",
          about: `${about}, not judged`,
          title: `${subject.name}'s ${before.label} cannot be judged`,
          message: `${subject.name}: ${capitalized(theGoing(before))} cannot be judged, since ${unjudged}.`,
          fix: 'The Game page and "gaitbench fix" say what could not be read, and how to answer it.',
        }
      : null;
  if (!before.mismatched) return null;
  const { before: slide, after } = slides();
  const written = changes.some(({ literal }) => isWritable(literal)) ? ', as "gaitbench fix --write" does' : "";
  const leaves = after === null ? "" : ` That leaves ${mps(after)}.`;
  const mended = changes.length > 0 ? `Change ${listed(changes.map(changeText), Infinity)}${written}.${leaves}` : "";
  return {
    ...where,
    ...(asset && { clip: asset.name, stage: { asset } }),
    severity: before.fault !== "speed" && byHand !== null ? "warning" : "error",
    about,
    title: `${subject.name} slides in ${theGoing(before)}`,
    message: `${subject.name}: ${matchText(set, before)}${slide === null ? "" : ` Its feet slide at ${mps(slide)}.`}`,
    fix: `${mended} ${byHand ?? ""}`.trim() || 'The other changes of "gaitbench fix" mend this too.',
    evidence: () => ({
      kind: "bars",
      x: "Speed (m/s)",
      bars: [
        { name: "over the ground", value: before.ground.speed },
        { name: "what the clips are animated for", value: before.carried.speed, flagged: true },
      ],
    }),
  };
}
