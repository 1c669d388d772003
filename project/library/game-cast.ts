import { droppedAtStart } from "../../animation/clip.ts";
// What a game settles that would otherwise be guessed: which files are one character's, its size, and how takes are cut.

import { distinct } from "../../core/distinct.ts";
import type { BakedFile, Casting } from "../../loaders/bake/baked-file.ts";
import type { Cut } from "../../loaders/scene/bake-options.ts";
import type { Game, GameCharacter } from "../../locomotion/game/game.ts";
import { clipKey } from "../../locomotion/game/game-set.ts";
import { type GameClip, nodesOf } from "../../locomotion/game/graph.ts";
import type { Span } from "../../math/spans.ts";
import { edited, valueAt } from "../file/edit.ts";
import type { Project } from "../file/schema.ts";
import { type Group, withBestBody } from "./group-files.ts";
import { canPlay } from "./likeness.ts";
import { clipNames } from "./names.ts";

/** Each once. */
export function gameClipsOf({ graph }: GameCharacter): GameClip[] {
  const clips = nodesOf(graph).flatMap((node) => (node.kind === "clip" ? node.clip : []));
  return [...new Map(clips.map((clip) => [clipKey(clip), clip])).values()];
}

/** Its model's file, and then its clips'. */
export function gameFilesOf(character: GameCharacter): string[] {
  const clips = gameClipsOf(character).filter(({ problem }) => !problem);
  return [...new Set([character.model, ...clips.map(({ file }) => file)])].filter((file) => file !== null);
}

/** The frames that the game cuts from a file's takes. */
export function cutsOf(game: Game | undefined, file: string): Cut[] {
  const clips = game?.characters.flatMap(gameClipsOf).filter((clip) => clip.file === file) ?? [];
  return clips.flatMap(({ take, cut }) => (cut?.unit === "frames" ? { take, from: cut.from, to: cut.to } : []));
}

/** Its model. Where that is missing, one of its clips' files lends its skeleton. */
export function bodyOf(character: GameCharacter, files: readonly BakedFile[]): BakedFile | undefined {
  const own = gameFilesOf(character).flatMap((path) => files.find(({ file }) => file === path) ?? []);
  if (own.length === 0 || own[0].file === character.model) return own[0];
  return own.find(({ mesh }) => mesh) ?? own.find(({ rig }) => rig.restStands) ?? withBestBody(own)[0];
}

/** One character for each model, with the clips that the game plays on it. */
export function castOf({ characters }: Game, files: readonly BakedFile[]): Casting[] {
  const bodies = characters.map((character) => bodyOf(character, files));
  const owned = new Set(bodies);
  return [...new Set(bodies)].flatMap((body) => {
    if (!body) return [];
    const used = characters.filter((_, i) => bodies[i] === body).flatMap(gameFilesOf);
    const played = files.filter((each) => each !== body && used.includes(each.file) && canPlay(body, each));
    const [own, borrowed] = [false, true].map((taken) => played.filter((each) => owned.has(each) === taken));
    for (const file of own) owned.add(file);
    return { files: [body, ...own].map(({ file }) => file), borrowed: borrowed.map(({ file }) => file) };
  });
}

/** Metres from its soles to its top, in the game. `body` is as it was read. */
export function heightInGame({ imports }: Game, character: GameCharacter, { file, guesses, rig }: BakedFile): number {
  const { scale = 1, fileUnits = true } = imports[file] ?? {};
  const metresPerUnit = scale * (fileUnits ? (guesses.unit.stated ?? 1) : 1);
  return (rig.height * character.scale * metresPerUnit) / guesses.unit.value;
}

/** Where in a baked file a game's clip is. `range` is absent where it is all of the take. */
export interface Excerpt {
  take: string;
  range?: Span & { name: string; loop?: true };
}

export function excerptOf({ name, take, cut, loop }: GameClip, source: BakedFile): Excerpt | undefined {
  const index = take === null || source.clips.length === 1 ? 0 : source.clips.findIndex((each) => each.name === take);
  const [clip, names] = [source.clips[index], clipNames(source)];
  if (!clip) return undefined;
  if (!cut) return { take: names[index] };
  const { fps, duration, start = 0, timelineFps = fps } = clip;
  const dropped = droppedAtStart(clip);
  const seconds = (time: number): number => (cut.unit === "frames" ? time / timelineFps - start : time) - dropped;
  const [from, to] = [Math.max(0, seconds(cut.from)), Math.min(duration, seconds(cut.to))];
  // Baking may have added a closing key, or dropped a doubled one.
  const whole = from < 0.5 / fps && to > duration - 1.5 / fps;
  // Only a range closes the seam of a take that the game loops though its ends differ.
  if (whole && (clip.loop || !loop)) return { take: names[index] };
  if (to <= from) return undefined;
  const free = distinct([...names, name]).at(-1) as string;
  return { take: names[index], range: { name: free, from, to, ...(loop && { loop }) } };
}

/** The project with the game's cuts as ranges, and its sizes as heights, wherever the project file has none of its own. */
export function withGame(project: Project, game: Game, groups: readonly Group[], names: readonly string[]): Project {
  const files = groups.flatMap((group) => group.files);
  const settings = game.characters.flatMap((character) => {
    const ranges = gameClipsOf(character).flatMap((clip) => {
      const source = files.find(({ file }) => file === clip.file);
      const { take, range } = (source && excerptOf(clip, source)) ?? {};
      if (!source || !take || !range) return [];
      const { name, ...value } = range;
      return { path: ["files", source.file, "clips", take, "ranges", name], value };
    });
    const body = bodyOf(character, files);
    const name = names[groups.findIndex((group) => group.files[0] === body)];
    if (!body || name === undefined) return ranges;
    const height = heightInGame(game, character, body);
    const value = Math.abs(height / body.rig.height - 1) < 1e-6 ? undefined : height;
    return [...ranges, { path: ["characters", name, "height"], value }];
  });
  // The first character to use a model decides.
  return edited(project, settings.filter(({ path }) => valueAt(project, path) === undefined).reverse());
}
