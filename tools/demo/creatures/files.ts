import { BADGER } from "./badger.ts";
import { GIANT } from "./giant.ts";
import { layOut } from "./layout.ts";
import { LIZARD } from "./lizard.ts";
import { MOTH } from "./moth.ts";
import { paintSheet } from "./paint.ts";
import { tableText } from "./table-text.ts";

/** Each creature's table and sheet, by their paths in `data/`. */
export function creatureFiles(): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const design of [BADGER, LIZARD, MOTH, GIANT]) {
    const layout = layOut(design);
    files.set(`creatures/${design.name}.json`, new TextEncoder().encode(tableText(design, layout)));
    files.set(`creatures/${design.name}.png`, paintSheet(design, layout));
  }
  return files;
}
