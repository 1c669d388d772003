// Writes a fix into a game's own files, and takes it back.

import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { group } from "d3-array";
import { attempt, InputError, UsageError } from "../../core/errors.ts";
import type { Change } from "../../locomotion/game/fix/propose-fix.ts";
import { isWritable } from "../../locomotion/game/formula.ts";
import { reversed, type Splice, spliced, splicesFor } from "../../project/game/rewrite-numbers.ts";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { hash } from "../cache/hash.ts";
import { isInside } from "../files/is-inside.ts";
import { causeOf } from "../files/system-error.ts";
import { saveEdits } from "../files/write-files.ts";

export interface GameEdit {
  /** From the game's folder. */
  file: string;
  before: Uint8Array;
  after: Uint8Array;
  splices: Splice[];
}

/** What one write left in each file, and the way back. */
type Undo = { file: string; digest: string; splices: Splice[] }[];

/** One for each file that holds some of the changes. `sources` are the game's files as they were read. */
export function editsFor(changes: readonly Change[], sources: ReadonlyMap<string, Uint8Array>): GameEdit[] {
  const held = changes.filter(({ literal }) => isWritable(literal));
  return [...group(held, ({ literal }) => literal.file)].map(([file, own]) => {
    const before = sources.get(file) ?? new Uint8Array();
    const splices = splicesFor(before, own);
    return { file, before, after: spliced(before, splices), splices };
  });
}

/** All or none, and none if any of `sources` has changed, since the numbers rest on them all. Gives whether it can be undone. */
export function writeGameEdits(
  root: string,
  edits: readonly GameEdit[],
  sources: ReadonlyMap<string, Uint8Array>,
): boolean {
  save(root, edits, sources);
  const undo: Undo = edits.map(({ file, before, after, splices }) => {
    return { file, digest: hash(after), splices: reversed(before, splices) };
  });
  const earlier = undosOf(root);
  writeCached(keyOf(root), [...earlier, undo]);
  return undosOf(root).length > earlier.length;
}

/** Takes back the latest write that is not yet undone, and gives its files. */
export function undoGameEdits(root: string): string[] {
  const undos = undosOf(root);
  const undo = undos.pop();
  if (!undo) throw new UsageError(`No "fix --write" of ${root} is on record, so there is nothing to undo.`);
  const edits = undo.map(({ file, digest, splices }): GameEdit => {
    const before = attempt(() => readFileSync(join(root, file)));
    if (!before || hash(before) !== digest)
      throw new UsageError(
        `Nothing was undone, since ${file} has changed after the fix. Put back by hand the values that it printed under "from".`,
      );
    return { file, before, after: spliced(before, splices), splices };
  });
  save(root, edits, new Map(edits.map(({ file, before }) => [file, before])));
  writeCached(keyOf(root), undos);
  return edits.map(({ file }) => file);
}

const keyOf = (root: string): string => hash("fix --undo 1", realpathSync.native(root));

const undosOf = (root: string): Undo[] => readCached<Undo[]>(keyOf(root)) ?? [];

function save(root: string, edits: readonly GameEdit[], sources: ReadonlyMap<string, Uint8Array>): void {
  const checkCurrent = (): void => {
    for (const [file, bytes] of sources)
      if (!attempt(() => readFileSync(join(root, file)))?.equals(bytes))
        throw new UsageError(`Nothing was written, since ${file} changed after it was read. Run fix again.`);
  };
  checkCurrent();
  for (const { file } of edits)
    if (!isInside(realpathSync.native(root), realpathSync.native(join(root, file))))
      throw new UsageError(
        `Nothing was written, since ${file} leads out of the game's folder, and other games may use it. Make the changes by hand.`,
      );
  try {
    saveEdits(
      edits.map(({ file, after }) => ({ path: join(root, file), content: after })),
      checkCurrent,
    );
  } catch (error) {
    const { syscall, path } = Object(error);
    if (!syscall) throw error;
    throw new InputError(`Nothing was written, since ${path ?? root} cannot be: ${causeOf(error)}.`);
  }
}
