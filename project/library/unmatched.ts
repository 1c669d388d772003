import { nearest } from "../../core/nearest.ts";
import { PROJECT_FILE, type Project } from "../file/schema.ts";
import type { Library } from "./library.ts";

/** Messages on the settings for a character, file or clip that a whole folder's library lacks. Saves keep them. */
export function unmatchedSettings(project: Project, { characters, problems }: Library): string[] {
  const message = (what: string, key: string, known: string[]): string =>
    `${PROJECT_FILE} has settings for the ${what}, which is not here. They are kept.${known.length > 0 ? ` The nearest is "${nearest(key, known)}".` : ""}`;
  const names = characters.map(({ name }) => name);
  const files = [...characters.flatMap((character) => character.files), ...problems].map(({ file }) => file);
  const unreadable = (file?: string): boolean => problems.some((each) => each.file === file);
  const clipsOf = (file: string): string[] =>
    characters.flatMap(({ assets }) => assets.filter((asset) => asset.file === file).map(({ name }) => name));
  return [
    ...Object.entries(project.characters ?? {})
      .filter(([name, { file, fingerprint, ...settings }]) => !names.includes(name) && Object.keys(settings).length > 0)
      .map(([name, { file }]) =>
        file === undefined
          ? message(`character "${name}"`, name, names)
          : `${message(`character "${name}" of ${file}`, name, [])} If another model has taken its place, put that path under "file".`,
      ),
    ...Object.entries(project.files ?? {}).flatMap(([file, { clips = {} }]) => {
      if (!files.includes(file)) return message(`file "${file}"`, file, files);
      const known = clipsOf(file);
      return Object.keys(unreadable(file) ? {} : clips)
        .filter((clip) => !known.includes(clip))
        .map((clip) => message(`clip "${clip}" of ${file}`, clip, known));
    }),
  ];
}
