import "../../features/install/report.ts";
import { JSDOM } from "jsdom";
import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { hashInputs } from "../../cli/publish/inputs.ts";
import { findingsPage } from "../../exporters/report/findings-page.ts";
import { sortSettings } from "../../project/file/sections.ts";
import { pickCharacter, settingsOf } from "../../project/library/library.ts";
import { subjectFor } from "../../project/library/subject.ts";

/** The text of findings.html for every character, beginning with the one that the pages open on. */
export default async function findingsHtml(
  contents: Contents,
  { location, character: name, set }: Call,
): Promise<string> {
  const { project, library } = contents;
  const folder = contents.folder !== null && location.demo ? "demo" : contents.folder;
  const inputs = await hashInputs(location, contents.inputs);
  const first = pickCharacter(library, project, name);
  // As on the pages, --set is for that character alone.
  const { tuning } = sortSettings(set);
  const subjects = library.characters
    .toSorted((a, b) => Number(b === first) - Number(a === first))
    .map((character) => subjectFor(character, settingsOf(project, character.name, character === first ? tuning : {})));
  return findingsPage({ folder, subjects, project, problems: library.problems, inputs }, new JSDOM().window.document);
}
