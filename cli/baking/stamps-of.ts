import { resolve } from "node:path";
import { hashList } from "../cache/hash.ts";
import { stampOf } from "../cache/stamp.js";
import { diskFolder } from "../files/disk-folder.ts";
import type { Location } from "../files/locate.ts";
import type { FolderBake } from "./bake-folder.ts";

export type Stamps = [path: string, stamp: string | null][];

/** Adds the stamps of what was baked to those `seen` on the way. null if a file was unreadable, or has changed since. */
export async function stampsOf(
  location: Location,
  { records }: FolderBake,
  seen: Iterable<Stamps[number]>,
): Promise<Stamps | null> {
  const stamps = [...seen];
  const listings = new Set<string>();
  for (const { inputs } of records) {
    if (!inputs) return null;
    for (const [path, stamp] of inputs.stamps) stamps.push([resolve(location.root, path), stamp]);
    if (inputs.listing !== undefined) listings.add(inputs.listing);
  }
  // Around a single file, a search for a texture goes through folders that no search for clips does.
  if (listings.size > 0) {
    const paths = await diskFolder(location, (path) => stamps.push([path, stampOf(path)])).list();
    listings.delete(hashList(paths));
  }
  return listings.size === 0 ? stamps : null;
}
