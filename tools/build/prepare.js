// `npm run build`, which npm also runs on an install in a checkout, before packing, and for a git URL.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { buildIfStale, buildSiteIfStale, ROOT } from "./fresh.js";

await buildIfStale();
await buildSiteIfStale();

// No command needs the types, and the compiler takes longer to load than all else takes to build.
for (const [name, source] of Object.entries({ index: "index.ts", runtime: "runtimes/three/index.ts" })) {
  const { outputText, diagnostics } = ts.transpileDeclaration(readFileSync(join(ROOT, source), "utf8"), {});
  if (diagnostics.length > 0 || /from "\./.test(outputText))
    throw new Error(`The types of ${source} do not stand alone.`);
  writeFileSync(join(ROOT, "dist", `${name}.d.ts`), outputText);
}
