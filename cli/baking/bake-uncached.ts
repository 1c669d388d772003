import { join } from "node:path";
import { bakeFile } from "../../loaders/bake/bake-file.ts";
import { type Bake, failedBake, mergeBakes } from "../../loaders/bake/baked-file.ts";
import { sidecarsOf } from "../../loaders/scene/sidecars.ts";
import { bakeOptionsOf } from "../../project/file/overrides.ts";
import type { Project } from "../../project/file/schema.ts";
import { diskFolder, readLimited } from "../files/disk-folder.ts";
import type { Location } from "../files/locate.ts";
import { whyUnreadable } from "../files/system-error.ts";

/** Reads and bakes files on this thread, without the cache. */
export async function bakeUncached(
  location: Location,
  files: readonly string[],
  project: Project = { version: 1 },
): Promise<Bake> {
  const folder = diskFolder(location);
  const bakes: Bake[] = [];
  for (const file of files) {
    try {
      const bytes = readLimited(join(location.root, file));
      bakes.push(await bakeFile(file, bytes, sidecarsOf(file, folder), bakeOptionsOf(project, file)));
    } catch (error) {
      bakes.push(failedBake(file, whyUnreadable(error)));
    }
  }
  return mergeBakes(bakes);
}
