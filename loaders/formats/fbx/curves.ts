import { clamp, lerp } from "../../../math/numbers.ts";
import { hermite, inOrder, type KeyedTrack, keyBefore, varies } from "../../scene/keys.ts";
import { damaged } from "../../scene/scene.ts";
import { arrayOf, child, type FbxRecord } from "./records.ts";

/** Bits of a key's flags. `AUTO` and `HOLDS_NEXT` share one, which means the latter on a constant key. */
const [CONSTANT, CUBIC, AUTO, HOLDS_NEXT, TCB, USER, NO_OVERSHOOT] = [0x2, 0x8, 0x100, 0x100, 0x200, 0x400, 0x4000];

export interface Curve extends KeyedTrack {
  at(time: number): number;
}

/** One animated number, by seconds. null for a curve without keys. */
export function readCurve(record: FbxRecord, ticksPerSecond: number): Curve | null {
  const times = arrayOf(record, "KeyTime").map((time) => time / ticksPerSecond);
  const values = arrayOf(record, "KeyValueFloat");
  if (values.length !== times.length) throw damaged("an animation curve has more times than values, or fewer");
  if (!inOrder(times)) throw damaged("a curve's keys are out of order");
  if (times.length === 0) return null;
  // Runs of keys share one attribute: its flags, the slope out of the key, and the slope into the next.
  const [flags, slopes] = [arrayOf(record, "KeyAttrFlags"), arrayOf(record, "KeyAttrDataFloat")];
  // ASCII files write each slope's 32 bits as an integer.
  const asText = child(child(record, "KeyAttrDataFloat"), "a") !== undefined && slopes.every(Number.isInteger);
  if (asText) slopes.set(new Float32Array(Int32Array.from(slopes).buffer));
  const attributes = new Uint32Array(times.length);
  arrayOf(record, "KeyAttrRefCount").reduce((first, count, i) => {
    attributes.fill(i, first, first + Math.max(0, count));
    return first + Math.max(0, count);
  }, 0);

  // Only a user's tangents are stored. Taking an automatic one's zeros for slopes would stop the motion at every key.
  const slopeAt = (key: number, stored: number): number => {
    const bits = flags[attributes[key]];
    const automatic = bits & CUBIC && bits & (AUTO | TCB) && !(bits & USER);
    return automatic ? autoSlope(times, values, key, (bits & NO_OVERSHOOT) !== 0) : stored;
  };
  let key = 0;
  const at = (time: number): number => {
    key = keyBefore(times, time, key);
    const attribute = attributes[key];
    const span = times[key + 1] - times[key];
    if (!(span > 0)) return values[key];
    const t = clamp((time - times[key]) / span, 0, 1);
    if (flags[attribute] & CONSTANT) return values[flags[attribute] & HOLDS_NEXT && t > 1e-3 ? key + 1 : key];
    if (!(flags[attribute] & CUBIC)) return lerp(values[key], values[key + 1], t);
    const out = slopeAt(key, slopes[4 * attribute]);
    const into = slopeAt(key + 1, slopes[4 * attribute + 1]);
    if (!Number.isFinite(out + into)) return lerp(values[key], values[key + 1], t);
    return hermite(values[key], out * span, values[key + 1], into * span, t);
  };
  return { times, at, moves: varies(values, 1, 1e-5) };
}

/** The slope from the key before to the key after; with `clamped`, no steeper than keeps the curve between them. */
function autoSlope(times: Float64Array, values: Float64Array, key: number, clamped: boolean): number {
  const before = Math.max(0, key - 1);
  const after = Math.min(times.length - 1, key + 1);
  const slope = slopeBetween(times, values, before, after);
  if (!clamped) return slope;
  const sign = Math.sign(slope);
  const into = sign * slopeBetween(times, values, before, key);
  const out = sign * slopeBetween(times, values, key, after);
  return sign * clamp(3 * Math.min(into, out), 0, Math.abs(slope));
}

const slopeBetween = (times: Float64Array, values: Float64Array, a: number, b: number): number =>
  a < b ? (values[b] - values[a]) / (times[b] - times[a]) : 0;
