import { basename } from "node:path";
import { bakeUncached } from "../../cli/baking/bake-uncached.ts";
import type { Location } from "../../cli/files/locate.ts";
import { buildLibrary } from "../../project/library/library.ts";
import type { Table } from "../../tables/table.ts";
import { bakedTable } from "../../tables/tables.ts";

/** All the work from files on disk to their `clips` table. */
export async function bakeAndMeasure(location: Location, files: readonly string[]): Promise<Table> {
  const { characters } = buildLibrary(await bakeUncached(location, files), { version: 1 }, basename(location.root));
  const subjects = characters.map((character) => ({ character, settings: {} }));
  return bakedTable("clips", subjects);
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
