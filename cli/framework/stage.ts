import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles } from "../files/find-files.ts";
import { built, PACKAGE_ROOT } from "../files/package-root.ts";
import { stageFile } from "./bundles.ts";
import { bundleComponents } from "./components.ts";
import { stageLibraries } from "./libraries.ts";
import { NOTE_LIST } from "./navigation.ts";

/** Such as data/tables.zip.ts, which Framework runs to make data/tables.zip. */
const DATA_LOADER = /^data\/.+\.\w+\.ts$/;

/**
 * Fills an empty folder with a root that Framework can run from. Run from the package itself, it would go to the
 * network for libraries, write its cache there, and refuse the pages' imports from outside src/.
 */
export async function fillStage(stage: string, { live }: { live: boolean }): Promise<void> {
  const root = join(stage, "src");
  await stageFile(join(stage, "package.json"), '{ "type": "module" }\n');
  await stageFile(join(stage, NOTE_LIST), "[]");
  await copyPages(root);
  await bundleComponents(join(root, "components"), { keepIdentifiers: live });
  await stageLibraries(join(root, ".observablehq", "cache", "_npm"));
}

async function copyPages(root: string): Promise<void> {
  const source = join(PACKAGE_ROOT, "src");
  for (const file of await listFiles(source, ["components"])) {
    const script = file.replace(/\.ts$/, ".js");
    // A data loader stays in the package, where its own imports resolve.
    const stub = `import ${JSON.stringify(pathToFileURL(built(basename(script))))};\n`;
    if (DATA_LOADER.test(file)) await stageFile(join(root, script), stub);
    else await stageFile(join(root, file), await readFile(join(source, file)));
  }
}
