import { posix } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { counted, listed } from "../../core/format.ts";
import { LOCK_EXPORTS } from "../../exporters/before-after/fix-command.ts";
import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Engine } from "../../locomotion/game/game.ts";
import { fixGame, type GameFix, literalsIn, triedFor, withAlong, withRelatives } from "../../project/game/game-fix.ts";
import { type GameSubject, gameSubjects } from "../../project/game/game-subject.ts";
import { gameChangesTable } from "../../tables/changes.ts";
import { engineAt, NO_GAME } from "../files/game-folder.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printWithSentences } from "../output/print-table.ts";
import { tell, typedPath } from "../output/printable.ts";
import { unifiedDiff } from "../output/unified-diff.ts";
import { clipsStillSlide, tellAnswers, tellLeftOut, tellSlides, tellWarnings } from "../support/fix-messages.ts";
import { editsFor, type GameEdit, undoGameEdits, writeGameEdits } from "../support/game-edits.ts";
import { tellOfGameSubjects } from "../support/game-messages.ts";
import { loadWorkspace, type Workspace } from "../support/workspace.ts";

interface FixOptions {
  keep: Keep;
  character?: string;
  write?: true;
  tried?: true;
  undo?: true;
  format: Format | "diff";
}

export async function run(path: string, options: FixOptions): Promise<void> {
  const location = locate(path);
  const engine = engineAt(location);
  if (!engine) throw new UsageError(NO_GAME(location));
  if (options.undo) return tell(`Put back the numbers in ${listed(undoGameEdits(location.root), Infinity)}.`);
  const workspace = await loadWorkspace(location, { character: options.character, set: {} });
  const all = gameSubjects(workspace.library, workspace.project);
  const chosen = options.character === undefined ? null : workspace.gameSubject()?.name;
  const wanted = all.filter(({ name }) => chosen === null || name === chosen);
  if (wanted.length === 0 && options.character !== undefined)
    throw new UsageError(`The game has no character "${options.character}".`);

  const tried = triedFor(workspace.project, wanted);
  const count = Object.keys(tried).length;
  if (count > 0 && !options.tried) tellLeftOut(count);
  if (count === 0 && options.tried) tell("note: no value saved from the Game page's sliders differs from the game's");
  const setOf = ({ owner, set }: GameSubject) => set(owner ? workspace.subject(owner).settings : {});
  const fix = fixGame(wanted, all, setOf, options.keep, options.tried ? tried : {});
  const changes = withAlong(fix.changes);
  const edits = editsFor(changes, workspace.gameSources);

  const said = tellAnswers(fix);
  if (options.format === "diff")
    process.stdout.write(Buffer.concat(edits.map(({ file, before, splices }) => unifiedDiff(file, before, splices))));
  else if (changes.length > 0 || options.format !== "table") {
    printWithSentences(gameChangesTable(changes), options.format, ["reason"]);
    tell("");
  }
  tellSlides(fix);
  tellWarnings(fix, changes, said);
  tellOfGameSubjects(wanted);
  const others = withRelatives(wanted, all).filter(
    (other) =>
      !wanted.includes(other) && literalsIn(other).some(({ id }) => changes.some(({ literal }) => literal.id === id)),
  );
  if (others.length > 0) tell(`note: some of these numbers also serve ${listed(others.map(({ name }) => name))}`);
  if (clipsStillSlide(fix)) tell(`note: some slide is in the clips themselves. ${lockAdvice(engine, path)}`);

  if (edits.length === 0) tell(changes.length > 0 ? "Make these changes in the editor." : verdictOf(fix));
  else if (options.write) write(workspace, edits, path);
  else tell(`Add --write to change ${numbersIn(edits)}.`);
  const judged = fix.outcomes.some(({ unjudged }) => unjudged === null);
  if (workspace.failed > 0 || !judged) process.exitCode = 1;
}

function verdictOf({ outcomes, unplayed }: GameFix): string {
  const judged = outcomes.filter(({ unjudged }) => unjudged === null);
  if (judged.length === 0) return "Nothing could be judged.";
  const left = judged.filter(({ after }) => after.mismatched).length;
  const [other] = judged.flatMap(({ otherwise }) => otherwise ?? []);
  if (other) return `Nothing is changed this way. Add --keep ${other.keep} for the changes that help.`;
  if (left > 0) return "No number mends what is left. The advice above says what does.";
  const all = judged.length === outcomes.length && unplayed.length === 0;
  return `Nothing to change: the clips keep up with the ground${all ? "" : ", wherever that could be judged"}.`;
}

function write({ location, gameSources }: Workspace, edits: readonly GameEdit[], path: string): void {
  const recorded = writeGameEdits(location.root, edits, gameSources);
  tell(`Changed ${numbersIn(edits)}. If the editor has them open, let it reload them before you save there.`);
  tell(
    recorded
      ? `To undo: gaitbench fix ${typedPath(path)} --undo`
      : 'To undo, put back the values under "from". The cache cannot be written, so --undo has no record of them.',
  );
}

function lockAdvice(engine: Engine, path: string): string {
  const { to, out } = LOCK_EXPORTS[engine];
  return `The foot lock removes it: gaitbench export ${typedPath(path)} --to ${to} --out ${typedPath(posix.join(path, out))}`;
}

const numbersIn = (edits: readonly GameEdit[]): string =>
  `${counted(edits.flatMap(({ splices }) => splices).length, "number")} in ${listed(edits.map(({ file }) => file))}`;
