import { resolve } from "node:path";
import { writeDemoGame } from "../support/demo-game.ts";
import { fetchSample, MANNEQUIN } from "../support/fetch-sample.ts";

export async function run(dir: string, { game }: { game?: true }): Promise<void> {
  if (game) {
    writeDemoGame(resolve(dir));
    return console.error(`Wrote a Godot game to ${dir}. Play it in Godot 4, and give that folder to "gaitbench open".`);
  }
  console.error(`Fetching ${MANNEQUIN.spec} with npm...`);
  const { written, kept } = await fetchSample(resolve(dir), MANNEQUIN);
  if (kept.length > 0) console.error(`Left as they were, since they exist already: ${kept.join(", ")}`);
  console.error(`Wrote ${written.length} files to ${dir}. Give that folder to "gaitbench open" to see them.`);
}
