import { join } from "node:path";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { pickCharacter } from "../../project/library/library.ts";

export const CORPUS = process.env.GAITBENCH_CORPUS;

/** The default character at `path` in the corpus, or the demo's without one. */
export async function loadCharacter(path) {
  const opened = await openProject(locate(path && join(CORPUS, path)));
  return pickCharacter(opened.library, opened.project);
}
