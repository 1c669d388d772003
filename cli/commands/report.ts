import type { Command } from "commander";
import { UsageError } from "../../core/errors.ts";
import { locate } from "../files/locate.ts";
import { printable } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import type { DataLoaders } from "../site/data-files.ts";
import { endBetweenWrites } from "../support/end-between-writes.ts";
import { collect, forceOption, setOption } from "../support/options.ts";

interface Options {
  character?: string[];
  set: Record<string, string>;
  out: string;
  force?: true;
  mesh: boolean;
}

export function register(program: Command, loaders: DataLoaders): void {
  program
    .command("report")
    .description("write the workbench as a static site")
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .requiredOption("--out <dir>", "where to write it: a new or empty folder, or an earlier report")
    .addOption(forceOption())
    .option("--no-mesh", "publish skeletons only, for art that may not be passed on")
    .option("--character <name>", "publish only this character; repeatable (default: all)", collect)
    .addOption(setOption())
    .action((path, options) => report(path, options, loaders));
}

async function report(
  path: string | undefined,
  { out, force, mesh, character: only, set }: Options,
  loaders: DataLoaders,
): Promise<void> {
  const location = locate(path);
  const { checkReportFolder, publishReport } = await import("../site/report-folder.ts");
  checkReportFolder(out, force);

  const { EMPTY_FOLDER, loadMeshes, loadWorkspace, mentionWithheld, sourcesOf } = await import(
    "../support/workspace.ts"
  );
  const { found, failed, opened } = await loadWorkspace(location, { set });
  if (found === 0) throw new UsageError(EMPTY_FOLDER(location));
  const { chosenCharacters, isWhole, reportContents } = await import("../publish/contents.ts");
  const call: Call = { location, character: only?.[0], only, set, live: false, meshless: !mesh };
  const characters = chosenCharacters(opened, call);
  await loadMeshes(location, opened, characters);
  if (mesh) mentionWithheld(characters, opened.project);
  const contents = await reportContents(opened, call);
  const { sortNotes } = await import("../notes/marks.ts");
  const notes = await sortNotes(
    location.root,
    characters.map(({ name }) => name),
    isWhole(call),
  );

  console.error("Building the report...");
  const { Notebook } = await import("../notes/notebook.ts");
  const notebook = new Notebook(call, notes.published);
  await notebook.update();
  for (const problem of notebook.notes.problems) console.error(printable(`error: ${problem}`));
  const { reportFiles } = await import("../site/report-files.ts");
  const files = await reportFiles(contents, notebook.notes, loaders, call);
  endBetweenWrites();
  publishReport(files, out, { sources: sourcesOf(location, opened), force });

  const { printContents } = await import("../output/print-contents.ts");
  printContents(contents, notes);
  const { FINDINGS_PAGE } = await import("../site/data-files.ts");
  console.error(
    `Wrote the report to ${out}. Its ${FINDINGS_PAGE} opens from disk. Browsers will not run the rest from there, so put it on any static host, or try:`,
  );
  console.error(`  npx http-server -a 127.0.0.1 ${/^[\w./\\:-]+$/.test(out) ? out : `"${out}"`}`);
  if (failed + notebook.notes.problems.length > 0) process.exitCode = 1;
}
