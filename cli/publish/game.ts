import type { Game } from "../../locomotion/game/game.ts";
import { literalsIn } from "../../project/game/game-fix.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import { gameFilesOf } from "../../project/library/game-cast.ts";
import type { OpenProject } from "../baking/open-project.ts";
import type { Call } from "./call.ts";

/** A report of some characters holds theirs alone: those named, or else those on the chosen models. No script's text is in it. */
export function publishedGame(
  { library, project }: OpenProject,
  { only }: Call,
  chosen: readonly Character[],
): Game | undefined {
  const { game } = library;
  if (!game || !only) return game;
  const onChosen = gameSubjects(library, project).filter(({ owner }) => owner && chosen.includes(owner));
  const named = onChosen.filter(({ name }) => only.some((each) => each.toLowerCase() === name.toLowerCase()));
  const kept = onChosen.filter((each) => named.includes(each) || !named.some(({ owner }) => owner === each.owner));
  const characters = game.characters.filter(({ name }) => kept.some((each) => each.name === name));
  const files = characters.flatMap(gameFilesOf);
  const imports = Object.fromEntries(Object.entries(game.imports).filter(([file]) => files.includes(file)));
  const partial = characters.length < game.characters.length || undefined;
  return { engine: game.engine, version: game.version, characters, imports, partial, messages: [] };
}

/** The scenes, controllers and scripts that hold its characters' numbers. A report's line numbers are of these versions. */
export const setupFiles = (game?: Game): string[] =>
  game?.characters.flatMap((character) => [
    character.graphFile,
    character.scene,
    ...literalsIn({ character }).map(({ file }) => file),
  ]) ?? [];
