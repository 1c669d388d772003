// Keeps a checkout's dist/ up with its source. Every command starts here, so the check itself loads next to nothing.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The size and time of each source file, as the last build found them. A build writes it last. */
export const STAMPS = "dist/.stamps";

export async function buildIfStale() {
  const sources = listSources();
  const stamps = sources.map(stampOf).join("\n");
  if (existsSync(join(ROOT, STAMPS)) && readFileSync(join(ROOT, STAMPS), "utf8") === stamps) return;
  const { buildPackage } = await import("./build.js");
  await buildPackage(sources, stamps);
}

/** The source files that the site's bundles were last made from, and the stamps of all that it depends on. */
export const SITE_STAMPS = "dist/.site-stamps";

/** What the site depends on besides all that its bundles import. */
const SITE =
  /^(package\.json|observablehq\.config\.ts|tools\/build\/|cli\/(framework|site)\/|runtimes\/|src\/(?!data))/;

/** It takes several times as long as the rest, so only a command that shows pages asks for it. */
export async function buildSiteIfStale() {
  const sources = listSources();
  const stamps = sources.map(stampOf);
  const recordOf = (inputs) => {
    const imported = new Set(inputs);
    const used = stamps.filter((_, i) => imported.has(sources[i]) || SITE.test(sources[i]));
    return JSON.stringify({ inputs: sources.filter((path) => imported.has(path)), used });
  };
  const last = existsSync(join(ROOT, SITE_STAMPS)) && readFileSync(join(ROOT, SITE_STAMPS), "utf8");
  if (last && last === recordOf(JSON.parse(last).inputs)) return;
  const { buildSite } = await import("./site.js");
  await buildSite(sources, recordOf);
}

/** All that a build may draw on, by paths from the root with "/". */
function listSources() {
  const { include } = JSON.parse(readFileSync(join(ROOT, "tsconfig.json"), "utf8"));
  const folders = [...include.filter((name) => !["*.ts", "tools"].includes(name)), "tools/build", "data/creatures"];
  return ["package.json", "index.ts", "runtime.ts", "observablehq.config.ts", ...folders.flatMap(filesIn)].sort();
}

const filesIn = (folder) =>
  readdirSync(`${ROOT}${folder}`, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));

function stampOf(path) {
  const { size, mtimeMs } = statSync(`${ROOT}${path}`);
  return `${path} ${size} ${mtimeMs}`;
}
