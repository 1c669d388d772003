import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { pickCharacter } from "../../project/library/library.ts";
import { copyDemo, tempFolder } from "./temp.js";

export const CORPUS = process.env.GAITBENCH_CORPUS;

const { GAITBENCH_PACKS } = process.env;
/** The paths of packs with strafes, crouches or transitions, which may not be passed on, by their folders' names. */
export const PACKS = Object.fromEntries(
  (GAITBENCH_PACKS ? readdirSync(GAITBENCH_PACKS) : []).map((name) => [name, resolve(GAITBENCH_PACKS, name)]),
);

/** The default character at `path`, from the corpus, or else the demo's, which has its `moves` folder only if asked. */
export async function loadCharacter(path, { moves = false } = {}) {
  const opened = await openProject(locate(path ? resolve(CORPUS ?? "", path) : copyDemo(tempFolder(), { moves })));
  return pickCharacter(opened.library, opened.project);
}
