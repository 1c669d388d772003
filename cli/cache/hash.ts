import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { lazy } from "../../core/memo.ts";
import { built } from "../files/package-root.ts";

/** 96 bits: too many to collide by chance, and short enough to list thousands of. */
export function hash(...blobs: (string | Uint8Array)[]): string {
  const digest = createHash("sha256");
  for (const blob of blobs) digest.update(blob).update("\0");
  return digest.digest("hex").slice(0, 24);
}

export const hashList = (paths: readonly string[]): string => hash(paths.join("\0"));

/** Of all the source, as it was built. */
export const codeHash = lazy(() => readFileSync(built("source-hash"), "utf8"));
