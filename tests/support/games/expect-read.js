import { expect } from "vitest";
import { readFiles } from "./full-games.js";

export const saidOf = (game) => [...game.messages, ...game.characters.flatMap(({ messages }) => messages)];

/** That reading a game names a file with a cause. */
export async function expectNamed(files, file, cause) {
  const said = saidOf(await readFiles(files));
  expect(said).toContainEqual(expect.objectContaining({ file, text: expect.stringMatching(cause) }));
}

/** That a game gives a character that moves, and no message. */
export async function expectSound(files) {
  const game = await readFiles(files);
  expect([saidOf(game), game.characters[0].movement.paces[0].name]).toEqual([[], "walk"]);
}
