import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { PACKAGE_ROOT } from "./package-root.ts";
import { causeOf } from "./system-error.ts";

export interface Location {
  /** The project's folder, as an absolute path. */
  root: string;
  /** The name within `root` of the one file to read, where PATH is a file. */
  file: string | null;
  /** No PATH was given, so this is the package's own demo. */
  demo: boolean;
}

/** Turns a command's PATH into the place to read. */
export function locate(path?: string): Location {
  if (path === undefined) return { root: join(PACKAGE_ROOT, "data"), file: null, demo: true };
  const absolute = resolve(path);
  try {
    return statSync(absolute).isDirectory()
      ? { root: absolute, file: null, demo: false }
      : { root: dirname(absolute), file: basename(absolute), demo: false };
  } catch (error) {
    throw new UsageError(`Cannot open "${path}": ${causeOf(error)}. Give a folder of clips, or one file.`);
  }
}
