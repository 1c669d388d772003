import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.ts";
import { applyEdits, ConflictError, type Edit } from "../../project/file/edit.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import { causeOf, codeOf } from "./system-error.ts";
import { saveEdit } from "./write-files.ts";

type Encoding = "utf-8" | "utf-16le" | "utf-16be";

const ATTEMPTS = 3;

/** The text of a folder's project file, with its BOM if it has one, or null where there is no such file. */
export async function readProjectText(root: string): Promise<string | null> {
  const bytes = readBytes(join(root, PROJECT_FILE));
  return bytes && decode(bytes);
}

/**
 * Applies edits to the project file as it now stands on disk, and gives its new text.
 * A file that is broken, newer or in conflict is left alone.
 */
export async function saveProject(root: string, edits: Edit[]): Promise<string> {
  const path = join(root, PROJECT_FILE);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = readBytes(path);
    const old = before && decode(before);
    const text = applyEdits(old, edits);
    if (text === old) return text;
    const bytes = encode(text, before ? encodingOf(before) : "utf-8");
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

/** JSON starts with an ASCII character, so without a BOM a zero byte gives UTF-16 away. */
function encodingOf([first, second]: Buffer): Encoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

function decode(bytes: Buffer): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    // A guess at the code page would garble names silently, and the next save would make that permanent.
    throw new InputError(`${PROJECT_FILE} is not UTF-8 or UTF-16 text. Save it again as UTF-8.`);
  }
}

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
