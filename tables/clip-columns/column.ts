import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Summary } from "../../project/library/recipe.ts";

/** One column of the `clips` table. It is named by its export, and its unit is that name's ending, such as `_mps`. */
export interface Column<Value extends string | number | boolean> {
  /** Its place in the table. Scripts may read CSV by position, so a new one goes last. */
  order: number;
  type: Value extends string ? "text" : Value extends boolean ? "boolean" : "number";
  /** In Markdown, for docs/measurements.md and the pages. */
  help: string;
  /** Set where the Clips page's table shows it. */
  listed?: true;
  /** Set where no measuring threshold bears on it, so that a page can show it before the clip is measured again. */
  settled?: true;
  /** null where it does not apply. It must not read the clip's frames, which a page may not have loaded. */
  value(summary: Summary, asset: ClipAsset, character: Character): Value | null;
}
