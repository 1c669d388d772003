import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { attempt } from "../../core/errors.ts";
import { engineOf } from "../../loaders/games/engine-files.ts";
import type { GameFolder } from "../../loaders/games/source.ts";
import { overLimit } from "../../loaders/scene/limits.ts";
import type { Engine, Game } from "../../locomotion/game/game.ts";
import { readLimited } from "./disk-folder.ts";
import { listFiles } from "./find-files.ts";
import type { Location } from "./locate.ts";

export interface OpenGame {
  game: Game;
  /** The bytes of each file that was read whole for it, as they then were. */
  sources: Map<string, Uint8Array>;
}

export const engineAt = ({ root, file }: Location): Engine | null =>
  file === null ? engineOf(attempt(() => readdirSync(root)) ?? []) : null;

/** null where the folder is no engine's project. */
export async function openGame(location: Location, ignore: string[]): Promise<OpenGame | null> {
  const engine = engineAt(location);
  if (!engine) return null;
  const sources = new Map<string, Uint8Array>();
  const refusals = new Map<string, string>();
  let total = 0;
  const whole = (file: string, path: string): Uint8Array | undefined => {
    const { size } = statSync(path);
    const refusal = overLimit("gameFileBytes", size) ?? overLimit("gameBytes", total + size);
    if (refusal) return void refusals.set(file, refusal);
    total += size;
    return readLimited(path);
  };
  const read = async (file: string, bytes?: number): Promise<Uint8Array | null> => {
    const path = join(location.root, file);
    if (bytes !== undefined) return buffer(createReadStream(path, { end: bytes - 1 })).catch(() => null);
    const content = sources.get(file) ?? attempt(() => whole(file, path));
    if (content) sources.set(file, content);
    return content ?? null;
  };
  return { game: await readGame(engine, { files: await listFiles(location.root, ignore), read, refusals }), sources };
}

export async function readGame(engine: Engine, folder: GameFolder): Promise<Game> {
  if (engine === "unity") return (await import("../../loaders/games/unity/read-unity.ts")).readUnity(folder);
  return (await import("../../loaders/games/godot/read-godot.ts")).readGodot(folder);
}

export const NO_GAME = ({ root }: Location): string =>
  `${root} is no game. Give a Unity project's folder, which holds Assets and ProjectSettings, or a Godot project's, which holds project.godot.`;
