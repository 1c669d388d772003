import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { bakedTable } from "../../tables/tables.ts";

/** The folder of real clips by other people. Without it, the tests that need it are skipped. */
export const CORPUS = process.env.GAITBENCH_CORPUS;

export const corpusBytes = (path) => new Uint8Array(readFileSync(join(CORPUS, path)));
export const corpusText = (path) => readFileSync(join(CORPUS, path), "utf8");

const opened = new Map();

/** One set, measured as one folder: its files, its problems, and its `clips` table. */
export function measureSet(set) {
  if (!opened.has(set)) opened.set(set, open(set));
  return opened.get(set);
}

async function open(set) {
  const { files, bake, library } = await openProject(locate(join(CORPUS, set)));
  const subjects = library.characters.map((character) => ({ character, settings: {} }));
  return { files, bake, subjects, clips: bakedTable("clips", subjects).rows };
}
