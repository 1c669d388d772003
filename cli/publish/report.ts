import { perObject } from "../../core/memo.ts";
import { chaptersOf, type Report } from "../../exporters/report/chapters.ts";
import { sortSettings } from "../../project/file/sections.ts";
import { gameSubjects, pickGameSubject } from "../../project/game/game-subject.ts";
import { pickCharacter, settingsOf } from "../../project/library/library.ts";
import { subjectFor } from "../../project/library/subject.ts";
import type { Call } from "./call.ts";
import type { Contents } from "./contents.ts";

/** What findings.html and findings.md say, of every character, beginning with the one that the pages open on. */
export const reportOf = perObject((contents: Contents, call: Call): Report => {
  const { project, library } = contents;
  const first = pickCharacter(library, project, call.character);
  // As on the pages, --set is for that character alone.
  const { tuning } = sortSettings(call.set);
  const subjects = library.characters
    .toSorted((a, b) => Number(b === first) - Number(a === first))
    .map((character) => subjectFor(character, settingsOf(project, character.name, character === first ? tuning : {})));
  const inGame = gameSubjects(library, project);
  return {
    folder: contents.folder !== null && call.location.demo ? "demo" : contents.folder,
    chapters: chaptersOf(subjects, inGame, project, call, pickGameSubject(inGame, first, call.character)),
    project,
    problems: library.problems,
  };
});
