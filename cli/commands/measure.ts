import { join } from "node:path";
import { groups } from "d3-array";
import { UsageError } from "../../core/errors.ts";
import { brief, listed, shortName } from "../../core/format.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import type { ClipRow } from "../../tables/clips.ts";
import { setupTable } from "../../tables/setup.ts";
import type { TableName } from "../../tables/table-names.ts";
import { bakedTable } from "../../tables/tables.ts";
import { engineAt, NO_GAME } from "../files/game-folder.ts";
import { isReadable } from "../files/is-readable.ts";
import { type Location, locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printTable } from "../output/print-table.ts";
import { tellOfGameSubjects } from "../support/game-messages.ts";
import type { CharacterOptions } from "../support/options.ts";
import { EMPTY_FOLDER, loadWorkspace } from "../support/workspace.ts";

interface MeasureOptions extends CharacterOptions {
  table: TableName | "setup";
  format: Format;
}

export async function run(paths: string[], options: MeasureOptions): Promise<void> {
  const locations = paths.length > 0 ? paths.map(locate) : [locate()];
  if (options.table === "setup") return printSetup(locations, options);
  const folders = groupByFolder(locations);
  const table = bakedTable(options.table, []);
  let [found, named] = [0, options.character === undefined];
  for (const { location, only } of folders) {
    // With several paths, the character asked for need only be in one of them.
    const workspace = await loadWorkspace(location, folders.length > 1 ? { set: options.set } : options, only);
    const { library, project } = workspace;
    const asked = ({ name }: { name: string }): boolean =>
      (options.character ?? name).toLowerCase() === name.toLowerCase();
    const owners = gameSubjects(library, project).flatMap((each) => (asked(each) ? [each.owner] : []));
    const wanted = library.characters.filter((each) => asked(each) || owners.includes(each));
    table.rows = table.rows.concat(bakedTable(options.table, wanted.map(workspace.subject)).rows);
    found += workspace.files.length;
    named ||= wanted.length > 0;
    if (workspace.failed > 0) process.exitCode = 1;
  }
  if (found === 0) throw new UsageError(EMPTY_FOLDER(locations[0]));
  if (!named) throw new UsageError(`None of these paths has a character "${options.character}".`);
  const columns = Object.keys(table.columns);
  const shown = options.table === "clips" ? columns.slice(0, columns.indexOf("speed_error_mps") + 1) : columns;
  printTable(table, options.format, shown);
  if (options.table === "clips") printAnswer(options.format, ...speedAnswers(table.rows as ClipRow[]));
}

/** For each character, the speeds at which its walk and its run keep their feet planted. */
function speedAnswers(rows: readonly ClipRow[]): string[] {
  const gaits = ["walk", "run"].flatMap((role) => rows.filter((row) => row.role === role && row.kind === "cycle"));
  return groups(gaits, ({ character }) => character).map(([character, own]) => {
    const moves = own.map((row) => {
      const speeds = row.speed_doubt ? [row.speed_low_mps, row.speed_high_mps] : [row.speed_mps];
      const scaled = speeds.map((each) => brief((each ?? 0) * (row.travel_scale ?? 1)));
      return `${shortName(row.clip ?? "")} at ${scaled.join(" to ")} m/s`;
    });
    return `To keep ${character}'s feet planted at play rate 1, move ${listed(moves)}.`;
  });
}

async function printSetup(locations: readonly Location[], options: MeasureOptions): Promise<void> {
  const table = setupTable([], () => ({}));
  for (const location of locations) {
    if (!engineAt(location)) throw new UsageError(NO_GAME(location));
    const workspace = await loadWorkspace(location, options);
    const all = gameSubjects(workspace.library, workspace.project);
    const subjects = options.character === undefined ? all : [workspace.gameSubject() ?? []].flat();
    tellOfGameSubjects(subjects);
    table.rows.push(...setupTable(subjects, (owner) => workspace.subject(owner).settings).rows);
    if (workspace.failed > 0) process.exitCode = 1;
  }
  printTable(table, options.format, "character state clip x y time_scale speed_mps blend clip_file".split(" "));
}

/** Files named from one folder, as a shell's `*.fbx` gives them, are read together so that they can share a character. */
function groupByFolder(locations: readonly Location[]): { location: Location; only?: string[] }[] {
  const folders: { location: Location; only?: string[] }[] = [];
  for (const location of locations) {
    const files =
      location.file === null ? undefined : [location.file].filter((file) => isReadable(join(location.root, file)));
    const group = files && folders.find(({ location: { root }, only }) => only && root === location.root);
    if (group) group.only = [...new Set([...(group.only ?? []), ...files])];
    else folders.push({ location, only: files });
  }
  return folders;
}
