import { deflateSync, inflateSync } from "fflate";
import { pack, unpack } from "../core/pack.ts";
import type { BakedFile, BlobRef, StoredFile } from "../loaders/bake/baked-file.ts";
import type { Keep } from "../locomotion/game/fix/propose-fix.ts";
import { ANIMATOR_KEYS, type Settings, settingsKey } from "../locomotion/parameters/parameters.ts";
import { sum } from "../math/numbers.ts";
import type { Corrections } from "./file/overrides.ts";
import type { Project } from "./file/schema.ts";
import type { SortedSettings } from "./file/sections.ts";
import type { Character } from "./library/character.ts";
import { type ClipAsset, thresholdsKey } from "./library/clip-asset.ts";
import { type Library, settingsOf } from "./library/library.ts";
import type { MeasurementList } from "./library/measurement-cache.ts";
import type { BlobList, StoredBake } from "./library/stored.ts";

/** The most that a page downloads at once, and measures again at each move of a slider. */
export const SMALL = { clips: 100, bytes: 16e6 };

export function isSmall(files: readonly StoredFile[]): boolean {
  const clips = files.flatMap((file) => file.clips);
  return clips.length <= SMALL.clips && sum(clips.map(({ blob }) => blob.bytes)) <= SMALL.bytes;
}

/** What data/bake.bin holds. */
export interface SiteBake {
  bake: StoredBake;
  measurements: MeasurementList;
  /** A small library's frames, and the meshes that fit. Any other blob is at `blobPath`. */
  blobs: BlobList;
  /** Hashes of `bake`, and of the code that made it. */
  version: string;
  code: string;
  /** Those that it was baked with. A report has none, since it cannot bake with others. */
  corrections?: Corrections;
}

/** Readable or not. */
export const filesOf = ({ files, problems }: StoredBake): string[] => [...files, ...problems].map(({ file }) => file);

/** What a page may ask of `open`, besides its files. */
export const ROUTES = { save: "/_gaitbench/save", bake: "/_gaitbench/bake", notes: "/_gaitbench/notes" } as const;

/** Hosts do not compress a .bin, and all but the blobs shrinks to a fraction. */
export const packSite = ({ blobs, ...index }: SiteBake): Uint8Array =>
  pack({ blobs, index: deflateSync(pack(index), { level: 3 }) });

export function unpackSite(bytes: Uint8Array): SiteBake {
  const { blobs, index } = unpack<{ blobs: BlobList; index: Uint8Array }>(bytes);
  return { ...unpack<Omit<SiteBake, "blobs">>(inflateSync(index)), blobs };
}

/** Takes the place of a mesh that is not published. The file still counts as having one, so it groups as before. */
export const WITHHELD: BlobRef = { id: "withheld", bytes: 0 };

export const hasModel = ({ mesh, stored }: BakedFile): boolean =>
  mesh !== null && stored?.mesh?.blob.id !== WITHHELD.id;

/** Relative to data/bake.bin. */
export const blobPath = (id: string): string => `parts/${id}.bin`;

/** The clips that the Query page's `frames` table starts with in a large library. */
export const framedClips = (characters: readonly Character[]): Set<ClipAsset> =>
  new Set(characters.flatMap((character) => character.movesetClips()).slice(0, SMALL.clips));

/** What `report` was asked to compare. */
export interface Comparing {
  /** `game`, `defaults` or a preset. Without it, a game is compared with itself as it stands, and clips with the defaults. */
  against?: string;
  /** As in `fix`. */
  keep?: Keep;
  tried?: boolean;
}

/** What the pages are told besides the bake. It holds no absolute path, since a report publishes it. */
export interface Site extends Comparing {
  /** Tells this project's unsaved edits from another's at the same address. */
  id: string;
  /** Under `open`, the id that the first release kept dropped files under. */
  formerId?: string;
  folder: string;
  /** The project file as it is on disk, or the values that a report publishes of it; null if there is none. */
  text: string | null;
  /** Whether there is a server to save to. */
  live: boolean;
  /** Whether the pages have all of the folder, so that settings which match nothing can be told. */
  whole: boolean;
  demo: boolean;
  /** From `--character` and `--set`. */
  character?: string;
  set: SortedSettings;
}

/** A file that a site was made from. */
export interface Input {
  /** From the project's folder. */
  file: string;
  sha256: string;
  /** The two as `sha256sum` prints them. */
  line: string;
}

/** Equal for two projects that sort a bake into the same characters, sizes, clips and roles. Tuning does not count. */
export function structureKey({ characters = {}, files = {} }: Project): string {
  const roles = Object.entries(characters).flatMap(([name, { roles, blend, transitions, height, clips, borrow }]) => {
    const chosen = [roles, blend, transitions, height, clips, borrow];
    return chosen.some(Boolean) ? [[name, ...chosen]] : [];
  });
  return JSON.stringify([roles, files]);
}

/** Equal for two tunings of a character that give the same baked tables. */
export const measuringKey = (settings: Settings): string =>
  thresholdsKey(settings) + settingsKey(settings, ANIMATOR_KEYS);

/** Equal for two projects that give the same baked tables. */
export function tablesKey({ characters }: Library, project: Project, overrides: Settings = {}): string {
  const thresholds = characters.map(({ name }) => [name, measuringKey(settingsOf(project, name, overrides))]);
  return JSON.stringify([structureKey(project), thresholds]);
}
