import { UsageError } from "../../core/errors.ts";
import type { Comparing } from "../../project/site.ts";
import { locate } from "../files/locate.ts";
import { sortNotes } from "../notes/marks.ts";
import { Notebook } from "../notes/notebook.ts";
import { printContents, printSummary } from "../output/print-contents.ts";
import { tell, typedPath } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import { chosenCharacters, isWhole, reportContents } from "../publish/contents.ts";
import { reportOf } from "../publish/report.ts";
import type { DataLoaders } from "../site/data-files.ts";
import { reportFiles } from "../site/report-files.ts";
import { checkReportFolder, publishReport } from "../site/report-folder.ts";
import { checkComparing } from "../support/check-comparing.ts";
import { endBetweenWrites } from "../support/end-between-writes.ts";
import { EMPTY_FOLDER, loadMeshes, loadWorkspace, mentionWithheld, sourcesOf } from "../support/workspace.ts";

interface Options extends Comparing {
  character?: string[];
  set: Record<string, string>;
  out: string;
  force?: true;
  mesh: boolean;
}

export async function run(
  path: string | undefined,
  { out, force, mesh, character: only, set, against, keep, tried }: Options,
  loaders: DataLoaders,
): Promise<void> {
  const location = locate(path);
  checkReportFolder(out, force);

  const workspace = await loadWorkspace(location, { set });
  if (workspace.files.length === 0) throw new UsageError(EMPTY_FOLDER(location));
  const call: Call = { location, character: only?.[0], only, set, live: false, meshless: !mesh, against, keep, tried };
  const characters = chosenCharacters(workspace, call);
  checkComparing(workspace, characters, call);
  await loadMeshes(workspace, characters);
  if (mesh) mentionWithheld(characters, workspace.project);
  const contents = await reportContents(workspace, call);
  const names = characters.map(({ name }) => name);
  const notes = await sortNotes(location.root, names, isWhole(call));

  console.error("Building the report...");
  const notebook = new Notebook(call, notes.published);
  await notebook.update();
  for (const problem of notebook.notes.problems) tell(`error: ${problem}`);
  const files = await reportFiles(contents, notebook.notes, loaders, call);
  endBetweenWrites();
  publishReport(files, out, { sources: sourcesOf(workspace), force });

  printSummary(reportOf(contents, call));
  printContents(contents, notes);
  console.error(
    `Wrote the report to ${out}. Its findings.html opens from disk and can be mailed, and findings.md suits a pull request. The rest needs a web server, so put it on any static host, or try:`,
  );
  console.error(`  npx http-server -a 127.0.0.1 ${typedPath(out)}`);
  if (workspace.failed + notebook.notes.problems.length > 0) process.exitCode = 1;
}
