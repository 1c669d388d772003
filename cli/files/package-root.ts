import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder of Gaitbench's own package.json: a checkout, or somewhere under node_modules. */
export const PACKAGE_ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** A file that tools/build made for Node: x.js from each entry x.ts. */
export const built = (name: string): string => join(PACKAGE_ROOT, "dist", "node", name);

export function readManifest(): { version: string; description: string } {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
}
