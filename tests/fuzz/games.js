// Seeds that are one file of a game, which is then read, played and fixed.

import { bakeFile } from "../../loaders/bake/bake-file.ts";
import { mergeBakes } from "../../loaders/bake/baked-file.ts";
import { valuesOf } from "../../loaders/games/merge-alike.ts";
import { fixGame, withAlong } from "../../project/game/game-fix.ts";
import { gameSlides } from "../../project/game/game-slides.ts";
import { gameSubjects, messagesOf } from "../../project/game/game-subject.ts";
import { splicesFor } from "../../project/game/rewrite-numbers.ts";
import { planLibrary } from "../../project/library/library.ts";
import { MeasurementCache } from "../../project/library/measurement-cache.ts";
import { readFiles } from "../support/games/full-games.js";

const PROJECT = { version: 2 };
const COURSE = {
  ...{ version: 1, name: "short", ground: "flat" },
  segments: ["walk", "run"].map((move) => ({ name: move, duration_s: 1, move })),
};

/** Those of a game's files whose names match. */
export async function gameSeeds(files, pattern) {
  const models = Object.keys(files).filter((file) => file.endsWith(".glb"));
  const bake = mergeBakes(await Promise.all(models.map((file) => bakeFile(file, files[file], async () => null))));
  const measurements = new MeasurementCache();
  const played = new Set();

  async function read(all) {
    const game = await readFiles(all);
    // Most mutants come to a set-up that has been played.
    const { key } = valuesOf([game.imports, game.characters.map((each) => ({ ...each, messages: [] }))]);
    if (played.has(key)) return game;
    played.add(key);
    const subjects = gameSubjects(planLibrary({ ...bake, game }, PROJECT, "game", measurements).finish(), PROJECT);
    const fix = fixGame(subjects, subjects, ({ set }) => set({}), "speeds");
    const changes = withAlong(fix.changes);
    for (const change of changes.filter(({ literal }) => literal.text))
      splicesFor(Buffer.from(all[change.literal.file]), [change]);
    const slides = subjects.map((subject) => gameSlides(subject, {}, COURSE));
    return { game, changes, slides, messages: subjects.map(messagesOf) };
  }

  return Object.keys(files)
    .filter((file) => pattern.test(file))
    .map((name) => ({ name, content: files[name], read: (content) => read({ ...files, [name]: content }) }));
}
