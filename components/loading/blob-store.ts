import { spread } from "../../core/spread.ts";
import type { Part } from "../../loaders/bake/baked-file.ts";
import type { Entry } from "../../project/library/clip-asset.ts";
import type { PartList, ReadPart } from "../../project/library/stored.ts";
import { partPath } from "../../project/site.ts";

/** Where a part is: at an address, among the dropped files, or at hand. */
export type Place = string | Blob | Uint8Array;

/** As many as a browser opens connections to one host. */
const AT_ONCE = 6;

/** The frames and meshes that a page has loaded, and the way to the others. */
export class Shelf {
  /** The address of data/bake.bin. */
  base = "";
  dropped = new Map<string, Blob>();
  private readonly held = new Map<string, Uint8Array>();

  readonly read: ReadPart = (id, file) => {
    const bytes = this.held.get(id);
    if (!bytes) throw new Error(`${file} was used before it was loaded. Await store.loadClip first.`);
    return bytes;
  };

  add(parts: PartList): void {
    for (const [id, bytes] of parts) this.held.set(id, bytes);
  }

  holds({ part }: Pick<Entry, "part">): boolean {
    return !part || this.held.has(part.id);
  }

  placeOf({ id }: Part): Place {
    return this.held.get(id) ?? this.dropped.get(id) ?? new URL(partPath(id), this.base).href;
  }

  async load(parts: readonly (Part | undefined)[]): Promise<void> {
    const missing = new Map(parts.flatMap((part) => (part && !this.held.has(part.id) ? [[part.id, part]] : [])));
    await spread([...missing], AT_ONCE, async ([id, part]) => this.held.set(id, await bytesAt(this.placeOf(part))));
  }
}

export async function bytesAt(place: Place): Promise<Uint8Array> {
  if (place instanceof Uint8Array) return place;
  if (place instanceof Blob) return new Uint8Array(await place.arrayBuffer());
  const response = await fetch(place).catch(() => null);
  // Some hosts answer for a missing file with a page.
  if (response?.ok && !response.headers.get("Content-Type")?.includes("html"))
    return new Uint8Array(await response.arrayBuffer());
  throw new Error(
    response
      ? "A clip's frames or mesh are missing from the server. If the report was rebuilt, reload this page."
      : "A clip's frames or mesh could not be downloaded. Is the server still running?",
  );
}
