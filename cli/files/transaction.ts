import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { succeeds } from "../../core/errors.ts";
import type { Stream } from "./content.ts";
import { codeOf } from "./system-error.ts";

/** Holds the id of the process that made it. */
const TEMPORARY = /^\.gaitbench-(\d+)-[\da-f-]{36}\.tmp$/;

/**
 * Changes some files together. Each is first written beside its place and then renamed, so a kill leaves it whole, old
 * or new, and a failure leaves them all as they were. It is synchronous, so that nothing of ours comes between.
 */
export class Transaction {
  private readonly temporaries: string[] = [];
  private readonly madeFolders: string[] = [];
  private readonly swept = new Set<string>();
  /** `from` is null for a removal, and `backup` where there was no file. */
  private readonly steps: { from: string | null; to: string; backup: string | null }[] = [];

  /** Runs `work`, and takes away whatever it has prepared and not committed. */
  static run<T>(work: (transaction: Transaction) => T): T {
    const transaction = new Transaction();
    try {
      return work(transaction);
    } finally {
      for (const path of transaction.temporaries) fs.rmSync(path, { force: true });
      for (const folder of transaction.madeFolders.reverse()) removeIfEmpty(folder);
    }
  }

  /** Gives the temporary file that holds the content until `commit`. `first` puts this step ahead of the others. */
  write(path: string, stream: Stream, first = false): string {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    // A rename would replace a link rather than its target, and pass over a read-only flag, which Perforce sets.
    const to = old ? fs.realpathSync(path) : path;
    if (old) fs.accessSync(to, fs.constants.W_OK);
    this.makeFolder(dirname(to));
    const from = this.temporary(to);
    const file = fs.openSync(from, "wx");
    try {
      if (old) fs.fchmodSync(file, old.mode);
      stream((chunk) => fs.writeFileSync(file, chunk));
      // A power cut must not leave an empty file where there was a whole one.
      if (old) fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    this.steps[first ? "unshift" : "push"]({ from, to, backup: old ? this.backUp(to) : null });
    return from;
  }

  remove(path: string): void {
    this.steps.push({ from: null, to: path, backup: this.backUp(path) });
  }

  commit(): void {
    const { steps } = this;
    let done = 0;
    try {
      for (const { from, to } of steps) {
        if (from) fs.renameSync(from, to);
        else fs.rmSync(to);
        done++;
      }
    } catch (error) {
      for (const { to, backup } of steps.slice(0, done).reverse()) backup ? fs.renameSync(backup, to) : fs.rmSync(to);
      throw error;
    }
  }

  private backUp(path: string): string {
    const backup = this.temporary(path);
    fs.copyFileSync(path, backup, fs.constants.COPYFILE_FICLONE);
    return backup;
  }

  private temporary(beside: string): string {
    const folder = dirname(beside);
    if (!this.swept.has(folder)) sweep(folder);
    this.swept.add(folder);
    const path = join(folder, `.gaitbench-${process.pid}-${randomUUID()}.tmp`);
    this.temporaries.push(path);
    return path;
  }

  private makeFolder(folder: string): void {
    if (fs.existsSync(folder)) return;
    // A root is its own parent, and on Windows it can be a drive that is not there.
    if (dirname(folder) !== folder) this.makeFolder(dirname(folder));
    fs.mkdirSync(folder, { recursive: true });
    this.madeFolders.push(folder);
  }
}

export const isTemporary = (name: string): boolean => TEMPORARY.test(name);

export const removeIfEmpty = (folder: string): boolean => succeeds(() => fs.rmdirSync(folder));

/** Removes the temporary files of runs that were killed. */
function sweep(folder: string): void {
  for (const name of fs.readdirSync(folder).filter(isTemporary)) {
    try {
      process.kill(Number(TEMPORARY.exec(name)?.[1]), 0);
    } catch (error) {
      if (codeOf(error) === "ESRCH") fs.rmSync(join(folder, name), { force: true });
    }
  }
}
