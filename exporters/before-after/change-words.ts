// How a game's changes are put to a reader.

import { brief } from "../../core/format.ts";
import type { Change } from "../../locomotion/game/fix/propose-fix.ts";
import { isWritable } from "../../locomotion/game/formula.ts";
import type { GamePlan, Pace } from "./game-plan.ts";
import { code, say, strong, type Text } from "./text.ts";

/** The command that makes a plan's changes, and whether it makes other characters' too. */
export type CommandOf = (plan: GamePlan) => { command: string; wider: boolean };

export const slideText = ({ slides }: Pace): string => slides.map(brief).join(" → ");

export const placeOf = ({ literal: { file, line } }: Change): Text => [code(line > 0 ? `${file}:${line}` : file)];

/** A reader would look in vain for a number that the engine leaves out of its files while it is the default. */
export const changeText = ({ literal: { field, object, value, text, line }, to }: Change): Text =>
  say`${strong(field)} of ${object} from ${String(value)} to ${strong(String(to))}${text === "" && line > 0 && " (not in the file yet, so it is added)"}`;

export const withFlags = (sentences: string): Text =>
  sentences.split(/(--keep \w+|--write)/).map((piece, i) => (i % 2 === 1 ? code(piece) : piece));

export function howToApply(plan: GamePlan, commandOf: CommandOf): Text {
  const written = plan.changes.filter(({ literal }) => isWritable(literal)).length;
  if (plan.changes.length === 0) return say`No number is to be changed.`;
  const these = plan.changes.length === 1 ? "this change" : "these changes";
  if (written === 0) return say`Make ${these} in the editor.`;
  const rest =
    written < plan.changes.length && ` It makes ${written} of the ${plan.changes.length}, and names the rest.`;
  const { command, wider } = commandOf(plan);
  return say`Make ${these} in the editor, or run ${code(command)} in the game's folder.${rest}${wider && " That also changes the game's other characters; without --write it lists all that it would change."}`;
}
