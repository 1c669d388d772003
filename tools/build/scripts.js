import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./fresh.js";
import { NOTICES, noticesOf } from "./notices.js";

const BUNDLE = { absWorkingDir: ROOT, bundle: true, format: "esm", write: false, metafile: true, logLevel: "silent" };

/** Files that are imported whole: decoders, and the engines' scripts. */
export const INLINED = { ".wasm": "binary", ".gd": "text", ".cs": "text", ".asmdef": "text", ".py": "text" };

/** What Node is asked to start: the commands, the library, threads, and the compiler of pages, for site.js. */
const ENTRY = /^(bin\/main|index|cli\/framework\/compile-page|.+\.thread)\.ts$/;

/** What a user's install holds besides this package. All else is bundled. docs/performance.md gives the reasons. */
const INSTALLED = Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies);

/** dist/node/x.js for each entry x.ts. Each `import()` starts a chunk, so a command loads only what it uses. */
export async function nodeBundles(sources) {
  const result = await build({
    ...BUNDLE,
    entryPoints: sources.filter((path) => ENTRY.test(path)).map((path) => ({ in: path, out: basename(path, ".ts") })),
    // As deep as cli/files/, so that PACKAGE_ROOT is the same folder before and after.
    outdir: "dist/node",
    platform: "node",
    target: "node20.6",
    splitting: true,
    // Names stay, for the sake of stack traces.
    minifySyntax: true,
    // Unused code can be dropped from a module, and not from CommonJS.
    mainFields: ["module", "main"],
    // Only the readers' few parts of three.js are needed, at the version that they were written for.
    external: INSTALLED.filter((name) => name !== "three"),
    conditions: ["module", "bundled"],
    loader: INLINED,
    // Bundled CommonJS requires Node's own modules.
    banner: {
      js: 'import { createRequire as __requireAt } from "node:module"; const require = __requireAt(import.meta.url);',
    },
  });
  return withNotices(result, "dist/node");
}

/** The parameters' labels and help, as esbuild prints them. Only pages and commands show those. */
const WORDING = /^ +(label|help): ".*",?\n/gm;

/** It imports nothing, so that a page can load it as it is. */
export async function runtimeBundle() {
  const result = await build({
    ...BUNDLE,
    entryPoints: ["runtime.ts"],
    outfile: "dist/runtime.js",
    platform: "browser",
    target: "es2022",
  });
  const outputFiles = result.outputFiles.map(({ path, text }) => ({ path, contents: text.replace(WORDING, "") }));
  return withNotices({ ...result, outputFiles }, "dist");
}

const withNotices = ({ outputFiles, metafile }, folder) => [
  ...outputFiles,
  { path: join(ROOT, folder, NOTICES), contents: noticesOf(Object.keys(metafile.inputs)) },
];
