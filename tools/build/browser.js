// All that a browser loads but the pages themselves: our components, the libraries, and Framework's client.

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { ROOT } from "./fresh.js";
import { INLINED } from "./scripts.js";

const installed = (path) => fileURLToPath(import.meta.resolve(path));
const framework = (path) => installed(`@observablehq/framework/dist/${path}`);

const DUCKDB = "@duckdb/duckdb-wasm";
const DUCKDB_FILES = ["duckdb-eh.wasm", "duckdb-browser-eh.worker.js"];

/**
 * Each is a bundle of its own. Rapier is 4 MB, and both a page and a worker use it. Arrow's modules import each other in
 * rings, and fail in the order that splitting gives them.
 */
const WHOLE = { "@dimforge/rapier3d-compat": "rapier", "apache-arrow": "arrow" };

/** What a page can import as `npm:<name>`. */
const LIBRARIES = ["d3", "d3-dsv", "@observablehq/plot", "htl", "isoformat", "arquero", "apache-arrow", DUCKDB];

/** Framework's own modules, by what pages call them. */
const CLIENT = {
  "observablehq:client": "index.js",
  "observablehq:preview": "preview.js",
  "observablehq:stdlib": "stdlib.js",
  "npm:@observablehq/inputs": "stdlib/inputs.js",
  "npm:@observablehq/duckdb": "stdlib/duckdb.js",
};

export const BROWSER_BUNDLE = {
  absWorkingDir: ROOT,
  outdir: "dist/site",
  bundle: true,
  format: "esm",
  platform: "browser",
  target: "es2022",
  minify: true,
  lineLimit: 500,
  loader: INLINED,
  write: false,
  metafile: true,
  logLevel: "silent",
};

/** `{ files, modules, inputs }`: the files of dist/site, what each import of a page loads, and the source that was read. */
export async function browserBundles() {
  const components = readdirSync(join(ROOT, "src", "components")).filter((name) => /^[^.].*\.ts$/.test(name));
  const entries = new Map([
    ...components.map((name) => [`/components/${name.replace(/ts$/, "js")}`, `./src/components/${name}`]),
    ...LIBRARIES.map((name) => [`npm:${name}`, `npm:${name}`]),
    ...Object.entries(CLIENT).map(([specifier, path]) => [specifier, framework(`client/${path}`)]),
  ]);
  const nameOf = (specifier) => specifier.replace(/^\/components\/|\.js$|@/g, "").replace(/[:/]/g, "-");
  const isWorker = (specifier) => specifier.endsWith(".worker.js");
  const scripts = (specifiers, ...plugins) => ({
    entryPoints: specifiers.map((specifier) => ({ in: entries.get(specifier), out: nameOf(specifier) })),
    splitting: true,
    define: { DUCKDB_MANIFEST: JSON.stringify({ platforms: { mvp: true, eh: true }, extensions: {} }) },
    plugins: [...plugins, frameworkImports, wholeLibraries, emptyBuiltins],
  });
  const specifiers = [...entries.keys()].filter((specifier) => !isWorker(specifier));
  const builds = await Promise.all(
    [
      scripts(specifiers, oneCore),
      // Apart, since sharing chunks with the workers would cut the pages' into more.
      scripts([...entries.keys()].filter(isWorker)),
      { entryPoints: Object.entries(WHOLE).map(([name, out]) => ({ in: name, out })) },
      { entryPoints: ["src/style.css"], plugins: [frameworkStyles] },
    ].map((options) => build({ ...BROWSER_BUNDLE, ...options })),
  );
  const duckdb = DUCKDB_FILES.map((name) => [name, readFileSync(installed(`${DUCKDB}/dist/${name}`))]);
  const made = builds.flatMap(({ outputFiles }) => outputFiles).map(({ path, contents }) => [basename(path), contents]);
  return {
    files: new Map([...made, ...duckdb]),
    modules: Object.fromEntries(specifiers.map((each) => [each, loadedBy(`${nameOf(each)}.js`, builds[0].metafile)])),
    inputs: builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  };
}

/** A bundle, and all that it imports before it runs. */
function loadedBy(name, { outputs }) {
  const names = new Set([name]);
  for (const each of names)
    for (const { path, kind } of outputs[`${BROWSER_BUNDLE.outdir}/${each}`]?.imports ?? [])
      if (kind === "import-statement") names.add(basename(path));
  return [...names];
}

/** These share nearly all their code, three.js included, so a visit to one leaves the others nothing to load. */
const WORKFLOW = ["overview", "clips", "tune", "sweep"];
const WITH_STAGE = /^src\/components\/(?!(store|query|note-frame|note-editor|note-sql)\.ts)/;

/**
 * esbuild makes a chunk for each set of entries that share some code, which would be seventy requests for a page. So
 * whatever of ours is loaded imports all of the store's code, and a page with a stage all of `WORKFLOW`'s.
 */
const oneCore = {
  name: "one-core",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, kind, resolveDir }) =>
      ["entry-point", "dynamic-import"].includes(kind)
        ? { path: relative(ROOT, resolve(resolveDir, path)).replaceAll(sep, "/"), namespace: "with-core" }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "with-core" }, ({ path }) => {
      const others = WITH_STAGE.test(path) ? WORKFLOW : [];
      const imports = ["store", ...others].map((name) => `import "./src/components/${name}.ts";`);
      return { contents: `${imports.join("")} export * from "./${path}";`, resolveDir: ROOT };
    });
  },
};

/** Framework's client names many libraries. Those that we do not carry stay as they are, and fail if they are used. */
const frameworkImports = {
  name: "framework-imports",
  setup(bundler) {
    const paths = { ...CLIENT, "observablehq:runtime": "runtime.js", "observablehq:stdlib/duckdb": "stdlib/duckdb.js" };
    bundler.onResolve({ filter: /^(npm|observablehq):/ }, ({ path }) => {
      if (paths[path]) return { path: framework(`client/${paths[path]}`) };
      const name = path.slice("npm:".length);
      return LIBRARIES.includes(name) ? { path: name, namespace: "library" } : { path, external: true };
    });
    bundler.onLoad({ filter: /./, namespace: "library" }, ({ path }) => ({
      contents: `export * from "${path}";`,
      resolveDir: ROOT,
    }));
    bundler.onLoad({ filter: /[\\/]client[\\/]stdlib[\\/]duckdb\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(`npm:${DUCKDB}/dist/`, "./"),
    }));
  },
};

const frameworkStyles = {
  name: "framework-styles",
  setup(bundler) {
    bundler.onResolve({ filter: /^observablehq:/ }, ({ path }) => ({
      path: framework(path.replace("observablehq:", path.includes("stdlib/") ? "client/" : "style/")),
    }));
    // The class that Inputs' script gives its elements.
    bundler.onLoad({ filter: /[\\/]stdlib[\\/]inputs\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("__ns__", "inputs-3a86ea"),
      loader: "css",
    }));
  },
};

const wholeLibraries = {
  name: "whole-libraries",
  setup(bundler) {
    bundler.onResolve(
      { filter: /^[^.]/ },
      ({ path }) => WHOLE[path] && { path: `./${WHOLE[path]}.js`, external: true },
    );
  },
};

/** Draco and glTF-Transform name `fs` and `path` in branches that a browser never takes. */
export const emptyBuiltins = {
  name: "empty-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
    );
    // CommonJS, so that any name can be imported from it.
    bundler.onLoad({ filter: /./, namespace: "builtin" }, () => ({ contents: "module.exports = {};" }));
  },
};
