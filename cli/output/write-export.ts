import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { contentOf, type OutputFiles } from "../../exporters/output.ts";
import { isClipFile } from "../../loaders/formats.ts";
import { OUTPUT_MARKER } from "../../loaders/node/find-files.ts";
import { isInside } from "../../loaders/node/is-inside.ts";
import { writeOutput, writeQuietly } from "./write-output.ts";

/**
 * Writes an export into `out`. A new or empty folder is marked as ours, so that its GLB is not read back in as a source,
 * and may be written over next time. Anywhere else, a clip file that is in the way is left alone.
 */
export async function writeExport(
  files: OutputFiles,
  out: string,
  root: string,
  sources: readonly string[],
): Promise<void> {
  const marked = existsSync(join(out, OUTPUT_MARKER));
  const fresh = isEmpty(out);
  const clips = Object.keys(files).filter(isClipFile);
  const read = new Set(sources.map((file) => realPath(join(root, file))));
  const blocked = clips
    .map((name) => join(out, name))
    .find((path) => existsSync(path) && (!marked || read.has(realPath(path))));
  if (blocked) {
    const what = read.has(realPath(blocked)) ? "one of the files that were read" : "not from an earlier export";
    throw new UsageError(`${blocked} is ${what}, so nothing was written. Give --out a new or empty folder.`);
  }
  // The marker comes first, so that an export that was cut short can be made again.
  if (fresh) await writeQuietly(join(out, OUTPUT_MARKER), "{}\n");
  for (const [name, content] of Object.entries(files)) await writeOutput(join(out, name), contentOf(content));
  const [from, to] = [realPath(root), realPath(out)];
  if (clips.length > 0 && isInside(from, to) && (from === to || !(fresh || marked)))
    console.error(
      `warning: ${out} is among your clips, so its GLB will be read as one of them. Move it, or list it under "ignore".`,
    );
}

function isEmpty(folder: string): boolean {
  try {
    return readdirSync(folder).length === 0;
  } catch {
    return !existsSync(folder);
  }
}

/** The native call also settles letter case, on disks that ignore it. */
const realPath = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);
