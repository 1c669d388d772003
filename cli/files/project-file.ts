import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.ts";
import { applyEdits, ConflictError, type Edit } from "../../project/file/edit.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import { decodeExactly, encodeLike } from "./saved-text.ts";
import { causeOf, codeOf } from "./system-error.ts";
import { saveEdit } from "./write-files.ts";

const ATTEMPTS = 3;

/** The text of a folder's project file, or null where there is no such file. */
export async function readProjectText(root: string): Promise<string | null> {
  const bytes = readBytes(join(root, PROJECT_FILE));
  return bytes && decodeExactly(bytes, PROJECT_FILE);
}

/**
 * Applies edits to the project file as it now stands on disk, and gives its new text.
 * A file that is broken, newer or in conflict is left alone.
 */
export async function saveProject(root: string, edits: Edit[]): Promise<string> {
  const path = join(root, PROJECT_FILE);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = readBytes(path);
    const old = before && decodeExactly(before, PROJECT_FILE);
    const text = applyEdits(old, edits);
    if (text === old) return text;
    const bytes = encodeLike(before, text);
    try {
      if (saveEdit(path, bytes, () => isDeepStrictEqual(readBytes(path), before))) return text;
    } catch (error) {
      const remedy = codeOf(error) === "ENOSPC" ? "Free some space" : "Make it and its folder writable";
      throw new InputError(`Cannot save ${PROJECT_FILE}: ${causeOf(error)}. ${remedy}, and save again.`);
    }
  }
  throw new ConflictError(`Another program keeps changing ${PROJECT_FILE}, so nothing was saved. Try again.`);
}

function readBytes(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw new InputError(`Cannot read ${PROJECT_FILE}: ${causeOf(error)}.`);
  }
}
