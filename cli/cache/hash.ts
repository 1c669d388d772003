import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "../../core/memo.ts";
import { built, PACKAGE_ROOT } from "../files/package-root.ts";

/** 96 bits: too many to collide by chance, and short enough to list thousands of. */
export function hash(...blobs: (string | Uint8Array)[]): string {
  const digest = createHash("sha256");
  for (const blob of blobs) digest.update(blob).update("\0");
  return digest.digest("hex").slice(0, 24);
}

export const hashList = (paths: readonly string[]): string => hash(paths.join("\0"));

/** Of all the source, as it was built. */
export const codeHash = lazy(() => readFileSync(built("source-hash"), "utf8"));

/** Our own code in some folders, and the manifest that pins its libraries. */
export function sourceFiles(...folders: string[]): string[] {
  const sources = folders.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.[jt]s$/.test(name))
      .map((name) => join(folder, name)),
  );
  return ["package.json", ...sources.sort()].map((name) => join(PACKAGE_ROOT, name));
}
