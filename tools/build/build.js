// Makes dist/: all the JavaScript that an installed Gaitbench runs.

import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, STAMPS } from "./fresh.js";
import { nodeBundles, runtimeBundle } from "./scripts.js";

/** Several may run at once: they write the same bytes, and each file appears whole. */
export async function buildPackage(sources, stamps) {
  const bundles = await Promise.all([nodeBundles(sources), runtimeBundle()]);
  writeBuild([...bundles.flat(), sourceHash(sources)], STAMPS, stamps);
}

/** Puts `files`, each `{ path, contents }`, in the place of the last build's, and then writes its stamps. */
export function writeBuild(files, stampsFile, stamps) {
  for (const file of files) replace(file);
  removeOthers(files.map(({ path }) => path));
  replace({ path: join(ROOT, stampsFile), contents: stamps });
}

/** What keys the cache, so that no version number has to be remembered. package.json pins the libraries. */
function sourceHash(sources) {
  const digest = createHash("sha256");
  for (const path of sources) digest.update(readFileSync(join(ROOT, path))).update("\0");
  return { path: join(ROOT, "dist", "node", "source-hash"), contents: digest.digest("hex").slice(0, 24) };
}

function replace({ path, contents }) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  const partial = join(ROOT, "dist", `.${randomUUID()}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(partial, contents);
  renameSync(partial, path);
}

/** Clears the folders that were built into of what an earlier build left there. */
function removeOthers(paths) {
  const built = new Set(paths);
  for (const folder of new Set(paths.map(dirname)))
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isFile() && !built.has(path) && !/^\.|\.d\.ts$/.test(entry.name)) rmSync(path, { force: true });
    }
}
