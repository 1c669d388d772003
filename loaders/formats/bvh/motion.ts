import { InputError } from "../../../core/errors.ts";
import { snapRate } from "../../scene/keys.ts";
import { checkLimit } from "../../scene/limits.ts";
import { cutShort, damaged } from "../../scene/scene.ts";

export interface BvhMotion {
  /** Every channel's value, frame after frame. */
  rows: Float32Array;
  width: number;
  frames: number;
  fps: number;
}

const [TAB, LINE_FEED, RETURN, SPACE, COMMA, MINUS, POINT, ZERO, NINE] = [..."\t\n\r ,-.09"].map((character) =>
  character.charCodeAt(0),
);
/** Too few for a number to overflow a 32-bit float. */
const MOST_DIGITS = 30;

/** The MOTION section that starts at `from`, with `width` values to a frame. */
export function readMotion(text: string, from: number, width: number): BvhMotion {
  const header = /\s*MOTION\s+Frames\s*:\s*(\d+)\s+Frame\s*Time\s*:\s*(\S+)/iy;
  header.lastIndex = from;
  const match = header.exec(text);
  if (!match) throw damaged('"Frames:" and "Frame Time:" do not follow MOTION');
  const [frames, step] = [Number(match[1]), toNumber(match[2])];
  if (!(step >= 1e-4 && step <= 10)) throw damaged(`its frame time is "${match[2].slice(0, 20)}"`);
  checkLimit("frames", frames);
  checkLimit("samples", (frames * width) / 3);
  const rows = new Float32Array(frames * width);
  let frame = 0;
  for (let at = header.lastIndex; frame < frames; frame++) {
    const end = readPlainRow(text, at, rows, frame, width);
    at = end < 0 ? readAnyRow(text, at, rows, frame, width) : end;
    if (at < 0) break;
  }
  // Some exporters count frames from 0 to n inclusive, and write one fewer.
  const countedOneOver = frame === frames - 1 && /[\r\n]\s*$/.test(text.slice(-100));
  if (frame < frames && !countedOneOver) throw cutShort(`it holds ${frame} of its ${frames} frames`);
  return { rows, width, frames: frame, fps: snapRate(1 / step) };
}

/** Reads the next line, and returns where it ends; −1 if the text ends first. */
function readAnyRow(text: string, from: number, rows: Float32Array, frame: number, width: number): number {
  const line = /\S[^\r\n]*/g;
  line.lastIndex = from;
  const found = line.exec(text);
  const values = found?.[0].trimEnd().split(/\s+/) ?? [];
  if (!found || (values.length < width && text.slice(line.lastIndex).trim() === "")) return -1;
  if (values.length !== width)
    throw damaged(`${placeOf(text, found.index, frame)} has ${values.length} values for ${width} channels`);
  for (let i = 0; i < width; i++) {
    rows[frame * width + i] = toNumber(values[i]);
    if (Number.isFinite(rows[frame * width + i])) continue;
    throw new InputError(
      `A key is not a number: ${placeOf(text, found.index, frame)} has "${values[i].slice(0, 20)}". Fix it and export again.`,
    );
  }
  return line.lastIndex;
}

/**
 * The same for a line of just `width` plain decimals, and −1 for any other. A long take has millions of numbers, and
 * making a string of each takes ten times as long.
 */
function readPlainRow(text: string, from: number, rows: Float32Array, frame: number, width: number): number {
  let at = from;
  let code = codeAt(text, at);
  while (code === LINE_FEED || code === RETURN || code === SPACE || code === TAB) code = codeAt(text, ++at);
  for (let i = 0; i < width; i++) {
    let divisor = code === MINUS ? -1 : 1;
    if (code === MINUS) code = codeAt(text, ++at);
    let value = 0;
    let digits = 0;
    for (; code >= ZERO && code <= NINE; code = codeAt(text, ++at), digits++) value = 10 * value + (code - ZERO);
    if (code === POINT || code === COMMA) {
      for (code = codeAt(text, ++at); code >= ZERO && code <= NINE; code = codeAt(text, ++at), digits++) {
        value = 10 * value + (code - ZERO);
        divisor *= 10;
      }
    }
    if (digits === 0 || digits > MOST_DIGITS || code > SPACE) return -1;
    rows[frame * width + i] = value / divisor;
    while (code === SPACE || code === TAB) code = codeAt(text, ++at);
  }
  return code === LINE_FEED || code === RETURN ? at : -1;
}

/** 0 past the end, where `charCodeAt`'s NaN would make the engine treat every code as a float. */
const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : 0);

/** Exporters that follow the system's locale write decimal commas. */
export const toNumber = (word: string): number => Number(word.replace(",", "."));

export const lineAt = (text: string, index: number): number => text.slice(0, index).split(/\r\n?|\n/).length;

const placeOf = (text: string, index: number, frame: number): string =>
  `line ${lineAt(text, index)} (frame ${frame + 1})`;
