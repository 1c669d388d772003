import { strFromU8, unzipSync } from "fflate";
import { findingsOf } from "../../findings/character-findings.ts";
import { findingsTable } from "../../findings/table.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { type Library, settingsOf } from "../../project/library/library.ts";
import { type Subject, subjectFor } from "../../project/library/subject.ts";
import { framedClips, tablesKey } from "../../project/site.ts";
import { byColumn, joinToArrow, toArrow } from "../../tables/arrow.ts";
import { FRAME_COLUMNS } from "../../tables/frames.ts";
import { segmentsOf } from "../../tables/segments.ts";
import { setupTable } from "../../tables/setup.ts";
import type { Table } from "../../tables/table.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable } from "../../tables/tables.ts";
import { sweepTable } from "../../tables/tuning.ts";
import type { Attachment } from "../loading/site-bakes.ts";
import { loadedGame } from "./loaded-game.ts";
import { QUERY_TABLES } from "./query-tables.ts";
import type { Store } from "./store.ts";
import { lastSweep } from "./sweep-result.ts";

/** Clips whose frames are tabled between two pauses for the page to draw. */
const BATCH = 40;

/**
 * All tables as Arrow streams: the data loader's, unless dropped files or edits have outdated them. `character_clips`,
 * `segments`, `findings` and `sweep` are `character`'s. In a large library, `frames` holds only the movesets' clips unless `everyFrame` is set.
 * Only those that are `wanted` are made.
 */
export async function arrowTables(
  store: Store,
  character: Character,
  settings: Settings,
  zip: Attachment,
  everyFrame = false,
  wanted = (_name: string): boolean => true,
): Promise<Record<string, Uint8Array>> {
  const { library, project, course } = store;
  if (!library) return {};
  const features = QUERY_TABLES.all.filter(({ descriptions }) => Object.keys(descriptions).some(wanted));
  const added = Promise.all(features.map(({ tables }) => tables(store)));
  const tables = await clipTables(store, library, zip, everyFrame, TABLE_NAMES.filter(wanted));
  const makers: Record<string, () => Table | Promise<Table>> = {
    ...(library.game && {
      setup: () => setupTable(gameSubjects(library, project), ({ name }) => settingsOf(project, name)),
    }),
    character_clips: () => bakedTable("clips", [{ character, settings }]),
    segments: async () => segmentsOf({ character, settings }, await loadedGame(store, character), course),
    findings: () => findingsTable(findingsOf({ character, settings }, project)),
    sweep: async () => (await lastSweep(store, "sweep")) ?? sweepTable({ axes: [], metrics: [], settings, course }),
  };
  if (wanted("character_clips") && !store.loader.small)
    await store.status.meanwhile((say) => store.loader.measure([{ character, settings }], say));
  for (const [name, make] of Object.entries(makers)) if (wanted(name)) tables[name] = toArrow(await make());
  for (const [name, table] of (await added).flat()) tables[name] = toArrow(table);
  return tables;
}

async function clipTables(
  store: Store,
  library: Library,
  zip: Attachment,
  everyFrame: boolean,
  names: (typeof TABLE_NAMES)[number][],
): Promise<Record<string, Uint8Array>> {
  const { project, added: files, loader } = store;
  if (names.length === 0) return {};
  const filter = ({ name }: { name: string }): boolean =>
    name === "key" || names.some((each) => name === `${each}.arrow`);
  const loaded = unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter });
  const current = files.length === 0 && strFromU8(loaded.key) === tablesKey(library, project);
  const subjects = library.characters.map((each) => subjectFor(each, settingsOf(project, each.name)));
  if (!current && !loader.small) await store.status.meanwhile((say) => loader.measure(subjects, say));
  const framed =
    everyFrame || loader.small
      ? subjects.flatMap((each) => each.character.assets)
      : [...framedClips(subjects.map((each) => each.character))];
  const tables: Record<string, Uint8Array> = {};
  for (const name of names) {
    if (name === "frames" && (everyFrame || !current)) tables[name] = await framesArrow(store, subjects, framed);
    else tables[name] = current ? loaded[`${name}.arrow`] : toArrow(bakedTable(name, subjects));
  }
  return tables;
}

function framesArrow(store: Store, subjects: Subject[], assets: ClipAsset[]): Promise<Uint8Array> {
  return store.status.meanwhile(async (say) => {
    const batches = [byColumn(bakedTable("frames", []))];
    for (let from = 0; from < assets.length; from += BATCH) {
      const batch = assets.slice(from, from + BATCH);
      if (from > 0) say(`Listing frames: ${from} of ${assets.length} clips`);
      await Promise.all([
        store.loader.blobStore.load(batch.map(({ blob }) => blob)),
        new Promise((go) => setTimeout(go)),
      ]);
      batches.push(byColumn(bakedTable("frames", subjects, new Set(batch))));
    }
    return joinToArrow(FRAME_COLUMNS, batches);
  });
}
