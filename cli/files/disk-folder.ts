import { readFileSync, statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { lazy } from "../../core/memo.ts";
import { isClipFile } from "../../loaders/bake/formats.ts";
import { checkLimit } from "../../loaders/scene/limits.ts";
import type { Folder } from "../../loaders/scene/sidecars.ts";
import { ignoreOf, listFiles } from "./find-files.ts";
import { isInside } from "./is-inside.ts";
import type { Location } from "./locate.ts";

/** The project's folder as models see it. A link that leads out of it leads nowhere. */
export function diskFolder({ root, file }: Location): Folder {
  const realRoot = lazy(() => realpath(root));
  return {
    async read(path, inPack) {
      try {
        if (inPack) return readLimited(resolve(root, path));
        const real = await realpath(join(root, path));
        return isInside(await realRoot(), real) ? readLimited(real) : null;
      } catch {
        return null;
      }
    },
    list: lazy(async () => {
      // A single file may lie in a home folder, which is too big to search to the bottom.
      const paths = await listFiles(root, await ignoreOf(root), file === null ? Infinity : 2);
      // No model refers to a clip file, so adding one leaves the others' searches as they were.
      return paths.filter((path) => !isClipFile(path));
    }),
  };
}

/** Refuses a file over the size limit before reading any of it. */
export function readLimited(path: string): Uint8Array {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  checkLimit("fileBytes", stats.size);
  return readFileSync(path);
}
