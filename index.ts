// The public surface of `gaitbench`. Its types must stand alone, since they are published without the rest.

import "./features/install/project.ts";
import { basename } from "node:path";
import { bakeUncached } from "./cli/baking/bake-uncached.ts";
import { findFiles } from "./cli/files/find-files.ts";
import { locate } from "./cli/files/locate.ts";
import { readProjectText } from "./cli/files/project-file.ts";
import { InputError } from "./core/errors.ts";
import { formatNames } from "./loaders/bake/formats.ts";
import { checkSettings } from "./locomotion/parameters/parameters.ts";
import { parseProject } from "./project/file/parse.ts";
import type { Project } from "./project/file/schema.ts";
import { buildLibrary, type Library, pickCharacter, settingsOf } from "./project/library/library.ts";
import { subjectFor } from "./project/library/subject.ts";
import { TABLE_NAMES } from "./tables/table-names.ts";
import { bakedTable } from "./tables/tables.ts";

/** What `read` found. */
export interface Reading {
  readonly characters: readonly string[];
  /** An error loses a file or one of its clips. A notice loses nothing that is measured. */
  readonly problems: readonly { file: string; severity: "error" | "notice"; message: string }[];
}

export interface MeasureOptions {
  /** The default is `clips`. */
  table?: "clips" | "contacts" | "air" | "frames" | "rigs";
  /** The default is all of them. */
  character?: string;
  /** Parameters over the project file's, as `--set` gives them. */
  set?: Record<string, number | string | boolean>;
}

/** The columns are those that `gaitbench measure` prints. null is what does not apply. */
export type Row = Record<string, string | number | boolean | null>;

const contents = new WeakMap<Reading, { library: Library; project: Project }>();

/**
 * Reads a folder of clips, or one file, with its gaitbench.json. A file that cannot be read is listed in `problems`.
 * It works on the calling thread, and writes nothing: not even to the commands' cache.
 */
export async function read(path: string): Promise<Reading> {
  if (typeof path !== "string") throw new InputError("read needs the path of a folder of clips, or of one file.");
  const location = locate(path);
  const { project, warnings } = parseProject(await readProjectText(location.root));
  const files = await findFiles(location, project.ignore ?? []);
  if (files.length === 0) throw new InputError(`${path} holds no ${formatNames()} file.`);
  const library = buildLibrary(await bakeUncached(location, files, project), project, basename(location.root));
  const notices = [...warnings, ...library.warnings].map(
    (message) => ({ file: "gaitbench.json", severity: "notice", message }) as const,
  );
  const reading: Reading = {
    characters: library.characters.map(({ name }) => name),
    problems: [...library.problems.map(({ file, severity, message }) => ({ file, severity, message })), ...notices],
  };
  contents.set(reading, { library, project });
  return reading;
}

/**
 * The rows of one table.
 *
 * @example
 * const walk = measure(await read("clips")).find((row) => row.role === "walk");
 */
export function measure(reading: Reading, options: MeasureOptions = {}): Row[] {
  const { table = "clips", character, set = {} } = options;
  const content = contents.get(reading);
  if (!content) throw new InputError("measure needs what `await read(path)` gives.");
  if (!TABLE_NAMES.includes(table))
    throw new InputError(`"${table}" is not one of the tables: ${TABLE_NAMES.join(", ")}.`);
  const { library, project } = content;
  const overrides = checkSettings(set);
  const named = character === undefined ? undefined : pickCharacter(library, project, character);
  const subjects = (named ? [named] : library.characters).map((each) =>
    subjectFor(each, settingsOf(project, each.name, overrides)),
  );
  return bakedTable(table, subjects).rows;
}
