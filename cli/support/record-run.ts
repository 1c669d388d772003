import { join } from "node:path";
import type { Stamps } from "../baking/stamps-of.ts";
import { writeBytes } from "../cache/bake-cache.ts";
import { sourceFiles } from "../cache/hash.ts";
import { entryOf } from "../cache/replay.js";
import { stampOf } from "../cache/stamp.js";
import type { Location } from "../files/locate.ts";
import type { Workspace } from "./workspace.ts";

/** Longer output, such as a library's `frames`, would push bakes out of the cache. */
const MOST_CHARACTERS = 30e6;

/** Taken as this module loads, so that an update during a long run is not taken for the code that ran. */
const CODE: Stamps = sourceFiles("cli", "core", "exporters", "loaders", "analysis", "project", "tables").map((path) => [
  path,
  stampOf(path),
]);

/** Keeps all that a command has said for `replay`. It must depend only on `args` and these workspaces. */
export async function recordRun(
  args: readonly string[],
  locations: readonly Location[],
  workspaces: readonly Workspace[],
  output: string,
): Promise<void> {
  const read = await Promise.all(workspaces.map(({ opened }) => opened.stamps()));
  if (output.length > MOST_CHARACTERS || read.includes(null)) return;
  // A file that was named and passed over must still exist.
  const named = locations.flatMap(
    ({ root, file }): Stamps => (file ? [[join(root, file), stampOf(join(root, file))]] : []),
  );
  const stamps = [...CODE, ...named, ...read.flatMap((each) => each ?? [])];
  const messages = workspaces.flatMap((workspace) => workspace.messages);
  writeBytes(...entryOf(args, { stamps, messages, output, status: Number(process.exitCode ?? 0) }));
}
