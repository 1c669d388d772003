// Makes dist/, the JavaScript and types that `gaitbench` and `gaitbench/runtime` resolve to. The commands do not use it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const ENTRIES = [
  { name: "index", source: "index.ts", platform: "node" },
  { name: "runtime", source: "runtimes/three/index.ts", platform: "neutral" },
];

// An install without development dependencies has no compiler, and then only lacks the types.
const ts = (await import("typescript").catch(() => null))?.default;

for (const { name, source, platform } of ENTRIES) {
  const outfile = join(root, "dist", `${name}.js`);
  const entryPoints = [source];
  buildSync({
    absWorkingDir: root,
    entryPoints,
    outfile,
    platform,
    bundle: true,
    format: "esm",
    target: "es2022",
    packages: "external",
  });
  if (!ts) continue;
  const { outputText, diagnostics } = ts.transpileDeclaration(readFileSync(join(root, source), "utf8"), {});
  if (diagnostics.length > 0 || /from "\./.test(outputText))
    throw new Error(`The types of ${source} do not stand alone.`);
  writeFileSync(join(root, "dist", `${name}.d.ts`), outputText);
}
