// For text files that are edited and written back.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "../../core/decode-text.ts";
import { InputError } from "../../core/errors.ts";

/** It throws unless `encodeLike` would give the same bytes back. `name` is the file's, for the error. */
export function decodeExactly(bytes: Buffer, name: string): string {
  const text = decodeText(bytes);
  // A guess at the code page would garble names silently, and the next save would make that permanent.
  if (text.includes("\0") || !encodeLike(bytes, text).equals(bytes))
    throw new InputError(`${name} is not UTF-8, or UTF-16 with a byte order mark. Save it again as UTF-8.`);
  return text;
}

/** With the encoding and the byte order mark that a file had. */
export function encodeLike(before: Buffer | null, text: string): Buffer {
  const marked = before && getBOMEncoding(before);
  if (!marked) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, marked === "utf-8" ? "utf8" : "utf16le");
  return marked === "utf-16be" ? bytes.swap16() : bytes;
}
