import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import type { BuildOptions, Plugin } from "esbuild";
import { PACKAGE_ROOT } from "../files/package-root.ts";
import { stageBundles } from "./bundles.ts";

const DUCKDB = "@duckdb/duckdb-wasm";
/** Framework asks for this version of DuckDB by number, whichever is installed. */
const DUCKDB_LABEL = "1.29.0";

/** What pages can import as `npm:<name>`. */
export const LIBRARIES = ["d3", "d3-dsv", "@observablehq/plot", "htl", "isoformat", "arquero", "apache-arrow", DUCKDB];

/** Framework's client names these too, and looks up the version of each online unless it finds a folder. */
const UNUSED = `lodash echarts leaflet mapbox-gl react react-dom topojson-client parquet-wasm sql.js jszip exceljs
  @observablehq/sample-datasets @viz-js/viz mermaid katex vega vega-lite vega-lite-api @uwdata/vgplot`.split(/\s+/);

/** Fills Framework's `_npm` cache from node_modules, so that it never asks a CDN. */
export async function stageLibraries(folder: string): Promise<void> {
  const inputs = [readFileSync(new URL(import.meta.url)), ...LIBRARIES.map(versionOf)];
  await stageBundles(
    folder,
    inputs,
    LIBRARIES.map((name) => buildOf(name, folder)),
  );
  await Promise.all(UNUSED.map((name) => mkdir(join(folder, `${name}@0.0.0`), { recursive: true })));
  // Any FileAttachment of a .zip makes Framework preload JSZip, though we unzip with fflate and never call `.zip()`.
  await writeFile(join(folder, "jszip@0.0.0", "_esm.js"), "export default undefined;\n");
  await copyDuckdb(join(folder, `${DUCKDB}@${DUCKDB_LABEL}`, "dist"));
}

function buildOf(name: string, folder: string): BuildOptions {
  const siblings: Plugin = {
    name: "sibling-libraries",
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        path !== name && LIBRARIES.includes(path)
          ? { path: posix.relative(`/${posix.dirname(bundlePath(name))}`, `/${bundlePath(path)}`), external: true }
          : undefined,
      );
    },
  };
  return {
    stdin: { contents: `export * from "${name}";`, resolveDir: PACKAGE_ROOT },
    outfile: join(folder, bundlePath(name)),
    minifyIdentifiers: true,
    plugins: [siblings],
  };
}

async function copyDuckdb(dist: string): Promise<void> {
  await mkdir(dist, { recursive: true });
  for (const file of ["duckdb-eh.wasm", "duckdb-browser-eh.worker.js"]) {
    await copyFile(join(installedFolder(DUCKDB), "dist", file), join(dist, file));
  }
  // Framework wants the fallback for browsers without Wasm exceptions to exist. Empty, it saves 40 MB.
  for (const file of ["duckdb-mvp.wasm", "duckdb-browser-mvp.worker.js"]) await writeFile(join(dist, file), "");
}

function bundlePath(name: string): string {
  return `${name}@${name === DUCKDB ? DUCKDB_LABEL : versionOf(name)}/_esm.js`;
}

function versionOf(name: string): string {
  return JSON.parse(readFileSync(join(installedFolder(name), "package.json"), "utf8")).version;
}

/** Searched by hand, since most packages do not export their package.json. */
function installedFolder(name: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(join(path, "package.json")));
  if (!found) throw new Error(`${name} is not installed. Run \`npm install\`.`);
  return found;
}
