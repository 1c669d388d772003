// Puts other numbers into one of a game's files, and leaves every other byte as it is.

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../core/errors.ts";
import type { Literal } from "../../locomotion/game/formula.ts";
import { range } from "../../math/numbers.ts";

/** The bytes from `start` that stood for a number, and those that take their place. */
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

  const splices = changes.map(({ literal, to }): Splice => {
    const { file, line, text, earlier } = literal;
    const from = lineStarts[line - 1] ?? count;
    // Numbers are ASCII, which every encoding that is read gives one unit each, so the rest need not be decoded.
    const units = range((lineStarts[line] ?? count) - from)
      .map((i) => String.fromCharCode(unitAt(from + i)))
      .join("");
    const at = range(units.length).filter((i) => units.startsWith(text, i))[earlier];
    if (at === undefined) throw new InputError(`${file}:${line} does not hold ${text}, so nothing was changed.`);
    const written = numberText(literal, to, units.slice(at + text.length));
    const bytes = new Uint8Array(written.length * width);
    for (let i = 0; i < written.length; i++) bytes[i * width + low] = written.charCodeAt(i);
    return { start: (from + at) * width, length: text.length * width, bytes };
  });
  const sorted = splices.toSorted((a, b) => a.start - b.start);
  return sorted.filter((splice, i) => {
    if (splice.start !== sorted[i - 1]?.start) return true;
    if (String(splice.bytes) === String(sorted[i - 1].bytes)) return false;
    const { file, line } = changes[splices.indexOf(splice)].literal;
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
