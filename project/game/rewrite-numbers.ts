// Puts other numbers into one of a game's files, and leaves every other byte as it is.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../core/errors.ts";
import type { Literal } from "../../locomotion/game/formula.ts";
import { range } from "../../math/numbers.ts";

/** The bytes from `start` that stood for a number, which are none where it is new, and those that take their place. */
export interface Splice {
  start: number;
  length: number;
  bytes: Uint8Array;
}

/** The bytes in a code unit, and which of them is the low one. */
const UNITS = { "utf-8": { width: 1, low: 0 }, "utf-16le": { width: 2, low: 0 }, "utf-16be": { width: 2, low: 1 } };

/** In the order of the file. It throws where the file does not have a literal at its place. */
export function splicesFor(content: Uint8Array, changes: readonly { literal: Literal; to: number }[]): Splice[] {
  const { width, low } = UNITS[getBOMEncoding(content) ?? "utf-8"];
  const unitAt = (index: number): number => {
    const at = index * width;
    return width === 1 || content[at + 1 - low] === 0 ? content[at + low] : 0xfffd;
  };
  const count = Math.floor(content.length / width);
  const lineStarts = [0];
  for (let i = 0; i < count; i++) if (unitAt(i) === 10) lineStarts.push(i + 1);
  const newline = unitAt(lineStarts[1] - 2) === 13 ? "\r\n" : "\n";

  const splices = changes.map(({ literal, to }): Splice => {
    const { file, text, earlier, addition } = literal;
    const { line } = addition ?? literal;
    const from = lineStarts[line - 1] ?? count;
    // Numbers are ASCII, which every encoding that is read gives one unit each, so the rest need not be decoded.
    const units = range((lineStarts[line] ?? count) - from)
      .map((i) => String.fromCharCode(unitAt(from + i)))
      .join("");
    const find = (sought: string, skipped: number): number => {
      const at = range(units.length).filter((i) => units.startsWith(sought, i))[skipped];
      if (at === undefined) throw new InputError(`${file}:${line} does not hold ${sought}, so nothing was changed.`);
      return at;
    };
    const put = (at: number, written: string): Splice => {
      return { start: (from + at) * width, length: text.length * width, bytes: encoded(written, width, low) };
    };
    if (!addition) {
      const at = find(text, earlier);
      return put(at, numberText(literal, to, units.slice(at + text.length)));
    }
    const added = addition.before + numberText({ ...literal, text: "1.0" }, to, addition.after) + addition.after;
    if (addition.bracket !== undefined) return put(find(")", addition.bracket), added);
    return put(units.replace(/\r?\n$/, "").length, `\n${added}`.replaceAll("\n", newline));
  });
  const sorted = splices.toSorted((a, b) => a.start - b.start);
  return sorted.filter((splice, i) => {
    if (splice.start !== sorted[i - 1]?.start) return true;
    if (String(splice.bytes) === String(sorted[i - 1].bytes)) return false;
    const { file, line, addition } = changes[splices.indexOf(splice)].literal;
    if (addition && addition.bracket === undefined) return true;
    throw new InputError(
      `${file}:${line} would need two values at once. Fix one character at a time, with --character.`,
    );
  });
}

export function spliced(content: Uint8Array, splices: readonly Splice[]): Uint8Array {
  const result = new Uint8Array(
    splices.reduce((size, { length, bytes }) => size + bytes.length - length, content.length),
  );
  let [read, written] = [0, 0];
  for (const { start, length, bytes } of splices) {
    result.set(content.subarray(read, start), written);
    written += start - read;
    result.set(bytes, written);
    [read, written] = [start + length, written + bytes.length];
  }
  result.set(content.subarray(read), written);
  return result;
}

/** The splices that take the result back to `content`. */
export function reversed(content: Uint8Array, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, length, bytes }) => {
    const back = {
      start: start + shift,
      length: bytes.length,
      bytes: Uint8Array.from(content.subarray(start, start + length)),
    };
    shift += bytes.length - length;
    return back;
  });
}

/** A number of the same type as the one that is there. `after` is the rest of its line. */
function numberText({ text, suffix = "", file }: Literal, to: number, after: string): string {
  const digits = to.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 10 });
  const [wasFloat, isFloat] = [/[.e]/i.test(text), digits.includes(".")];
  const hasSuffix = /^[a-z]/i.test(after);
  // Without its point a float would become an integer, and what it divides would be rounded. Unity's files have no types.
  if (!isFloat) return wasFloat && !hasSuffix && /\.(cs|gd|tscn|tres)$/i.test(file) ? `${digits}.0` : digits;
  return wasFloat || hasSuffix ? digits : digits + suffix;
}

/** A new line may name a node in any language. Godot's files are UTF-8, unless they are marked as UTF-16. */
function encoded(text: string, width: number, low: number): Uint8Array {
  if (width === 1) return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), low === 0);
  return new Uint8Array(view.buffer);
}
