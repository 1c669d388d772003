import { decodeText } from "../../core/decode-text.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { isObject } from "../../project/file/parse.ts";
import { CLIP_TYPES, type ClipRow } from "../../tables/clips.ts";

/** A clip as it was measured before. A column that its version of Gaitbench lacked is undefined. */
export type BaselineRow = Partial<ClipRow> & { clip: string };

const HOW = "Make one with: gaitbench measure PATH --format json > baseline.json";
const TYPES = { text: "string", number: "number", integer: "number", boolean: "boolean" };

/** Reads what `measure --format json` printed. Throws an InputError that names the file and what is wrong with it. */
export function parseBaseline(bytes: Uint8Array, file: string): BaselineRow[] {
  const refuse = (cause: string): InputError => new InputError(`The baseline ${file} ${cause}. ${HOW}`);
  const text = decodeText(bytes).trim();
  if (text === "") throw refuse("is empty");
  const rows = parseJson(text, refuse);
  if (!Array.isArray(rows)) throw refuse("is not a list of clips");
  if (rows.length === 0) throw refuse("lists no clips");
  return rows.map((row, i) => {
    if (!isClip(row))
      throw refuse(i === 0 ? "is not the clips table" : `has something other than a clip in row ${i + 1}`);
    for (const [column, type] of Object.entries(CLIP_TYPES)) {
      if (row[column] === Infinity || row[column] === -Infinity)
        throw refuse(`has too large a number for ${column} in row ${i + 1}`);
      if (row[column] == null || typeof row[column] === TYPES[type]) continue;
      throw refuse(
        `has ${JSON.stringify(row[column]).slice(0, 40)} for ${column} in row ${i + 1}, where a ${TYPES[type]} belongs`,
      );
    }
    return row as BaselineRow;
  });
}

/** A row of `frames` has a clip and a speed too. */
const isClip = (row: unknown): row is Record<string, unknown> =>
  isObject(row) && typeof row.clip === "string" && ("duration_s" in row || "speed_mps" in row) && !("frame" in row);

function parseJson(text: string, refuse: (cause: string) => InputError): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.startsWith("version https://git-lfs")) throw refuse('is a Git LFS pointer: run "git lfs pull"');
    if (/^"?file"?[,;\s]/.test(text)) throw refuse("is a table or CSV, and not JSON");
    if (/^<{7}/m.test(text)) throw refuse("has a merge conflict in it");
    if (!/^[[{]/.test(text) && /^\[\r?$/m.test(text))
      throw refuse("has other text before its JSON, such as npm's banner or messages sent there by 2>&1");
    if (text.startsWith("[") && !text.endsWith("]")) throw refuse("is cut short, or has other text after its JSON");
    throw refuse(`is not JSON (${messageOf(error).replace(/[\p{Cc}\s]+/gu, " ")})`);
  }
}
