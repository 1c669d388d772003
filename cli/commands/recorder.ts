import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import type { Engine } from "../../locomotion/game/game.ts";
import godot from "../../runtimes/godot/gaitbench_recorder.gd?raw";
import unity from "../../runtimes/unity/GaitbenchRecorder.cs?raw";
import { digestOf, streamOf } from "../files/content.ts";
import { engineAt, NO_GAME } from "../files/game-folder.ts";
import { locate } from "../files/locate.ts";
import { addFiles } from "../files/write-files.ts";
import { tell } from "../output/printable.ts";

const RECORDERS: Record<Engine, { path: string; source: string; use: string }> = {
  godot: {
    path: "gaitbench_recorder.gd",
    source: godot,
    use: "Add a Node under your character, attach that script and play. The Output panel names the recording.",
  },
  unity: {
    path: "Assets/GaitbenchRecorder.cs",
    source: unity,
    use: "Add that component to your character and play. The Console names the recording.",
  },
};

export async function run(game: string): Promise<void> {
  const location = locate(game);
  const engine = engineAt(location);
  if (!engine) throw new UsageError(NO_GAME(location));
  const { path, source, use } = RECORDERS[engine];
  const [file, stream] = [join(game, path), streamOf(source)];
  const added = addFiles(location.root, [{ path, stream }]).length > 0;
  if (!added && digestOf(streamOf(readFileSync(file))) !== digestOf(stream))
    throw new UsageError(`${file} is in the way, and differs from this version's. Delete it to get a fresh one.`);
  tell(`${added ? "Wrote" : "There is already"} ${file}. ${use} Give that file to "gaitbench probe".`);
}
