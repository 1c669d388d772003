import { readFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { SCRIPTS } from "../../runtimes/scripts.ts";
import { sourceFiles } from "../cache/hash.ts";
import { PACKAGE_ROOT } from "../files/package-root.ts";
import { stageBundles } from "./bundles.ts";
import { LIBRARIES } from "./libraries.ts";

const RAPIER = "@dimforge/rapier3d-compat";

/** All that a bundle may draw on. */
const SOURCES =
  "math core animation analysis locomotion loaders project tables findings runtimes exporters components features src".split(
    " ",
  );
const ASSETS = join(PACKAGE_ROOT, "data", "creatures");

/** Framework supplies Inputs itself, along with its style sheet. */
const SHARED = new Set([...LIBRARIES, "@observablehq/inputs"]);

/**
 * Bundles each src/components/x.ts to `outdir`/x.js, for pages to import.
 * Entries share their code through chunks; each x.worker.ts is self-contained, since it shares no memory with a page.
 */
export async function bundleComponents(
  outdir: string,
  { keepIdentifiers }: { keepIdentifiers: boolean },
): Promise<void> {
  const source = join(PACKAGE_ROOT, "src", "components");
  const entries = (await readdir(source))
    .filter((name) => /^[^.].*(?<!\.d)\.ts$/.test(name))
    .map((name) => join(source, name));
  const isWorker = (path: string) => path.endsWith(".worker.ts");
  const options: BuildOptions = {
    outdir,
    outbase: source,
    minifyIdentifiers: !keepIdentifiers,
    loader: { ".wasm": "binary" },
  };
  const assets = (await readdir(ASSETS)).map((name) => join(ASSETS, name));
  const inputs = [...sourceFiles(...SOURCES), ...assets].map((path) => readFileSync(path));
  await stageBundles(
    outdir,
    [String(keepIdentifiers), JSON.stringify(SCRIPTS), ...inputs],
    [
      // Chunks lie beside the entries, so "./x.worker.js" holds in both.
      {
        ...options,
        entryPoints: entries.filter((path) => !isWorker(path)),
        splitting: true,
        alias: { [RAPIER]: "./features/ragdoll/view/attached-rapier.ts" },
        plugins: [frameworkImports, engineScripts, emptyBuiltins],
      },
      {
        ...options,
        entryPoints: [...entries.filter(isWorker), { in: RAPIER, out: "rapier" }],
        plugins: [engineScripts, emptyBuiltins],
      },
    ],
  );
}

/** Leaves to Framework the libraries that pages use too, so that each is loaded once. */
const frameworkImports: Plugin = {
  name: "framework-imports",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      if (/^(npm|observablehq):/.test(path)) return { path, external: true };
      return SHARED.has(path) ? { path: `npm:${path}`, external: true } : undefined;
    });
  },
};

/** A page has no disk to read them from. */
const engineScripts: Plugin = {
  name: "engine-scripts",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]runtimes[\\/]scripts\.ts$/ }, () => ({
      contents: `export const SCRIPTS = ${JSON.stringify(SCRIPTS)};`,
    }));
  },
};

/** Draco and glTF-Transform name `fs` and `path` in branches that a browser never takes. */
export const emptyBuiltins: Plugin = {
  name: "empty-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
    );
    // CommonJS, so that any name can be imported from it.
    bundler.onLoad({ filter: /./, namespace: "builtin" }, () => ({ contents: "module.exports = {};" }));
  },
};
