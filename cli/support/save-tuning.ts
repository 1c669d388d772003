import { join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { counted } from "../../core/format.ts";
import { KEYS, type Settings } from "../../locomotion/parameters/parameters.ts";
import { edited, valueAt } from "../../project/file/edit.ts";
import { parseProject } from "../../project/file/parse.ts";
import { tuningPath } from "../../project/file/presets.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import { pinEdits } from "../../project/library/identity.ts";
import type { Library } from "../../project/library/library.ts";
import type { Location } from "../files/locate.ts";
import { readProjectText, saveProject } from "../files/project-file.ts";
import { tell } from "../output/printable.ts";

type Save = (library: Library, character: string, tuning: Settings) => Promise<void>;

/**
 * Notes the project file as it is now, and gives a way to save a character's tuning, or its `preset`, that will not
 * overwrite what changes meanwhile.
 */
export async function prepareSave(location: Location, preset?: string): Promise<Save> {
  if (location.demo)
    throw new UsageError(
      '--write needs a PATH, since the demo is part of Gaitbench. "gaitbench sample DIR" makes one.',
    );
  const { project } = parseProject(await readProjectText(location.root));
  return async ({ characters }, character, tuning) => {
    const edits = KEYS.map((key) => ({ path: [...tuningPath(character, preset), key], value: tuning[key] }))
      .map((edit) => ({ ...edit, was: valueAt(project, edit.path) }))
      .filter(({ value, was }) => value !== was);
    const pins = pinEdits(characters, edited(project, edits));
    if (pins.length + edits.length > 0) await saveProject(location.root, [...pins, ...edits]);
    if (edits.length === 0) return console.error("No better values were found, so none were saved.");
    const to = preset === undefined ? "tuning" : `preset "${preset}"`;
    tell(`Saved ${counted(edits.length, "value")} to ${character}'s ${to} in ${join(location.root, PROJECT_FILE)}`);
  };
}
