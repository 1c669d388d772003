import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { streamOf } from "../files/content.ts";
import { filesUnder, MANIFEST, readManifest } from "../files/manifest.ts";
import { causeOf, codeOf } from "../files/system-error.ts";
import { isTemporary } from "../files/transaction.ts";
import { type Output, type WriteOptions, writeFiles } from "../files/write-files.ts";

/** What a folder can hold and still look empty to its owner. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini", MANIFEST]);

/** Throws unless `out` is missing, empty or an earlier report, since a site is too many files to spill among others. */
export function checkReportFolder(out: string, force = false): void {
  try {
    const entries = readdirSync(out, { withFileTypes: true }).filter(
      ({ name }) => !LITTER.has(name) && !isTemporary(name),
    );
    if (force || [...readManifest(out).values()].some(({ owner }) => owner.kind === "report")) return;
    // A first report that was killed leaves only folders and temporary files.
    const isBare = (name: string): boolean => filesUnder(join(out, name)).every((path) => isTemporary(basename(path)));
    const others = entries.filter((entry) => !(entry.isDirectory() && isBare(entry.name))).map(({ name }) => name);
    if (others.length === 0) return;
    throw new UsageError(
      `${out} holds other files (${others.slice(0, 3).join(", ")}${others.length > 3 ? " and more" : ""}), so it was left alone. Give a new or empty folder or an earlier report, or add --force to write among them.`,
    );
  } catch (error) {
    if (!codeOf(error)) throw error;
    if (codeOf(error) !== "ENOENT") throw new UsageError(`Cannot write a report to ${out}: ${causeOf(error)}.`);
  }
}

/** Puts the files of a site in `out`, in the place of an earlier one. */
export function publishReport(
  files: readonly Output[],
  out: string,
  options: Pick<WriteOptions, "sources" | "force"> = {},
): void {
  checkReportFolder(out, options.force);
  // GitHub Pages drops folders whose names start with an underscore, unless it finds this file.
  const outputs = [...files, { path: ".nojekyll", stream: streamOf("") }];
  // Pages come last, so that one never asks for a file that has yet to arrive.
  outputs.sort((a, b) => Number(a.path.endsWith(".html")) - Number(b.path.endsWith(".html")));
  writeFiles(out, outputs, { ...options, owner: { kind: "report" }, prune: true });
}
