import { strToU8, zipSync } from "fflate";
import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { sortSettings } from "../../project/file/sections.ts";
import { settingsOf } from "../../project/library/library.ts";
import { subjectFor } from "../../project/library/subject.ts";
import { framedClips, isSmall, tablesKey } from "../../project/site.ts";
import { toArrow } from "../../tables/arrow.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable } from "../../tables/tables.ts";

/** Every baked table as Arrow, with the key of the settings that they were measured under. */
export default function tablesZip({ library, project, stored }: Contents, { set }: Call): Uint8Array {
  const overrides = sortSettings(set).tuning;
  const subjects = library.characters.map((character) =>
    subjectFor(character, settingsOf(project, character.name, overrides)),
  );
  const framed = isSmall(stored.files) ? undefined : framedClips(subjects.map((each) => each.character));
  const tables = TABLE_NAMES.map((name) => [
    `${name}.arrow`,
    toArrow(bakedTable(name, subjects, name === "frames" ? framed : undefined)),
  ]);
  const key = strToU8(tablesKey(library, project, overrides));
  // With today's date in it, a report of the same project would differ each time.
  return zipSync({ ...Object.fromEntries(tables), key }, { level: 1, mtime: new Date(2000, 0) });
}
