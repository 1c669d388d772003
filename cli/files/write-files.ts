// The one rule for every write outside the cache and the temporary folder: a file is replaced or removed only if we
// wrote it and it is unchanged since, and a source never is. Otherwise nothing at all is written.

import { existsSync, lstatSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, UsageError } from "../../core/errors.ts";
import { digestOf, type Stream, streamFile, streamOf } from "./content.ts";
import { MANIFEST, type Manifest, manifestText, type Owner, readManifest } from "./manifest.ts";
import { stampOf } from "./stamp.ts";
import { causeOf } from "./system-error.ts";
import { removeIfEmpty, Transaction } from "./transaction.ts";

export interface Output {
  /** From the folder, with forward slashes. */
  path: string;
  stream: Stream;
  /** Whether the stream does work that must not be done twice. It is then not compared with the file that is there. */
  once?: boolean;
  /** Whether users are meant to edit it. Once they have, it is kept, and does not stop the others. */
  template?: boolean;
}

export interface WriteOptions {
  owner: Owner;
  /** Files that were read. Not even `force` replaces them. */
  sources?: readonly string[];
  force?: boolean;
  /** Paths that we wrote, but for something else, each with the reason to give. */
  taken?: ReadonlyMap<string, string>;
  /** Whether to remove the files that this kind of owner had before and has no longer. */
  prune?: boolean;
}

export interface WriteResult {
  /** Those that now hold their output, whether or not they did already. */
  written: string[];
  /** The templates that the user has edited. */
  kept: string[];
}

const SOURCE = "one of the files that were read";
const MOST_NAMED = 20;

/**
 * Writes `outputs` into `folder`, all or none. It throws a UsageError that names the files in the way.
 *
 * @example
 * writeFiles("out", [{ path: "run.csv", stream: streamOf(csv) }], { owner: { kind: "trace" } });
 */
export function writeFiles(folder: string, outputs: readonly Output[], options: WriteOptions): WriteResult {
  let at = folder;
  try {
    const plan = planWrite(folder, outputs, options);
    const digests = new Map(plan.unchanged);
    Transaction.run((transaction) => {
      for (const { path, stream } of plan.changed) {
        at = join(folder, path);
        digests.set(path, digestOf(streamFile(transaction.write(at, stream))));
      }
      at = folder;
      for (const path of plan.removed) transaction.remove(join(folder, path));
      for (const [path, stamp] of plan.stamps)
        if (stampOf(path).text !== stamp) throw new InputError(`${path} changed meanwhile, so nothing was written.`);
      // It lists the old hashes and the new until all is done, so that a run that is killed can be made again.
      record(transaction, folder, digests, options.owner, true);
    });
    Transaction.run((transaction) => record(transaction, folder, digests, options.owner, false));
    for (const path of plan.removed)
      for (let parent = dirname(path); parent !== "." && removeIfEmpty(join(folder, parent)); )
        parent = dirname(parent);
    return { written: outputs.map(({ path }) => path).filter((path) => digests.has(path)), kept: plan.kept };
  } catch (error) {
    if (!Object(error).syscall) throw error;
    throw new InputError(`Cannot write ${at}: ${causeOf(error)}.`);
  }
}

/** Writes those of `outputs` that are not there yet, as the user's own files. Gives their paths. */
export function addFiles(folder: string, outputs: readonly Output[]): string[] {
  try {
    const missing = outputs.filter(({ path }) => !lstatSync(join(folder, path), { throwIfNoEntry: false }));
    Transaction.run((transaction) => {
      for (const { path, stream } of missing) transaction.write(join(folder, path), stream);
      transaction.commit();
    });
    return missing.map(({ path }) => path);
  } catch (error) {
    throw new InputError(`Cannot write to ${folder}: ${causeOf(error)}.`);
  }
}

/** Saves an edit of the user's own file, unless `isCurrent` finds at the last moment that it was made on an old text. */
export function saveEdit(path: string, content: Uint8Array, isCurrent: () => boolean): boolean {
  return Transaction.run((transaction) => {
    transaction.write(path, streamOf(content));
    if (!isCurrent()) return false;
    transaction.commit();
    return true;
  });
}

/** Saves edits of several of the user's own files, all or none. `check` runs at the last moment, and throws to stop it. */
export function saveEdits(edits: readonly { path: string; content: Uint8Array }[], check: () => void): void {
  Transaction.run((transaction) => {
    for (const { path, content } of edits) transaction.write(path, streamOf(content));
    check();
    transaction.commit();
  });
}

/** Gives one of the user's own files another name in its folder, at their wish. It never replaces another file. */
export function renameOwn(from: string, to: string): void {
  if (isLink(to) && identityOf(to) !== identityOf(from)) throw new InputError(`${basename(to)} is there already.`);
  renameSync(from, to);
}

/** Removes one of the user's own files, at their wish. */
export const removeOwn = (path: string): void => rmSync(path);

interface Plan {
  changed: Output[];
  /** With their hashes. */
  unchanged: [path: string, sha256: string][];
  kept: string[];
  removed: string[];
  /** Of each file that is to change, as it was judged. */
  stamps: Map<string, string>;
}

function planWrite(folder: string, outputs: readonly Output[], options: WriteOptions): Plan {
  const manifest = readManifest(folder);
  const sources = new Set(options.sources?.map(identityOf));
  const plan: Plan = { changed: [], unchanged: [], kept: [], removed: [], stamps: new Map() };
  const obstacles = new Map<string, string>();
  const wanted = new Map<string, Output | null>(outputs.map((output) => [output.path, output]));
  for (const [path, { owner }] of options.prune ? manifest : [])
    if (owner.kind === options.owner.kind && !wanted.has(path) && existsSync(join(folder, path)))
      wanted.set(path, null);
  for (const [path, output] of wanted) {
    const file = resolve(folder, path);
    const stamp = stampOf(file).text;
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new UsageError(`Nothing was written, since ${join(folder, path)} is a folder.`);
    const digest = stats && digestOf(streamFile(file));
    const known = manifest.get(path)?.sha256 ?? [];
    const isOurs = digest !== undefined && known.includes(digest);
    const taken = options.taken?.get(path);
    const obstacle = (): string | undefined => {
      if (!stats) return isLink(file) ? "a link" : undefined;
      // An empty file has nothing to lose, and is how a script reserves a name.
      if (stats.size === 0) return undefined;
      if (taken || isOurs) return taken;
      return known.length > 0 ? "changed since it was written" : "not from Gaitbench, or is older than its records";
    };
    if (stats && sources.has(identityOf(file))) obstacles.set(path, SOURCE);
    else if (output && digest && !output.once && digest === digestOf(output.stream))
      plan.unchanged.push([path, digest]);
    else if (output?.template && stats && known.length > 0 && !isOurs && !taken) plan.kept.push(path);
    else {
      const reason = options.force ? undefined : obstacle();
      if (reason) obstacles.set(path, reason);
      if (output) plan.changed.push(output);
      else plan.removed.push(path);
      plan.stamps.set(file, stamp);
    }
  }
  if (obstacles.size > 0) throw refusal(folder, obstacles);
  return plan;
}

function refusal(folder: string, obstacles: ReadonlyMap<string, string>): UsageError {
  const sorted = [...obstacles].sort(([, a], [, b]) => Number(b === SOURCE) - Number(a === SOURCE));
  const lines = sorted.slice(0, MOST_NAMED).map(([path, reason]) => `  ${join(folder, path)} is ${reason}`);
  if (sorted.length > MOST_NAMED) lines.push(`  and ${sorted.length - MOST_NAMED} more`);
  const advice =
    sorted[0][1] === SOURCE
      ? "Write somewhere else. Not even --force replaces a source."
      : "Write somewhere else, move what you want to keep, or add --force to let it go.";
  return new UsageError(["Nothing was written, since this would be lost:", ...lines, advice].join("\n"));
}

/** Commits a transaction, with the manifest first. That is read again, as another run may have written to the folder meanwhile. */
function record(
  transaction: Transaction,
  folder: string,
  digests: Map<string, string>,
  owner: Owner,
  both: boolean,
): void {
  const manifest: Manifest = new Map([...readManifest(folder)].filter(([path]) => existsSync(join(folder, path))));
  for (const [path, digest] of digests) {
    const old = (both && manifest.get(path)?.sha256) || [];
    manifest.set(path, { sha256: [...new Set([...old, digest])], owner });
  }
  transaction.write(join(folder, MANIFEST), streamOf(manifestText(manifest)), true);
  transaction.commit();
}

/** Equal for two ways to one file: through links, or in another letter case. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  // Some network drives give every file the number 0.
  return stats && (stats.ino ? `${stats.dev} ${stats.ino}` : realpathSync.native(path));
}

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;
