import { isWide } from "./parse-binary.ts";
import { child, type FbxRecord } from "./records.ts";

const RAW = "R".charCodeAt(0);

/**
 * A copy of a file for FBXLoader, which cannot be told to skip takes and spends most of its time on them. In a binary
 * file, each run of animation records becomes one nameless record of raw bytes, so that no offset moves.
 */
export function withBlankTakes(bytes: Uint8Array, root: FbxRecord): ArrayBuffer {
  const runs: { from: number; to: number }[] = [];
  for (const { name, start, end } of child(root, "Objects")?.children ?? []) {
    if (!name.startsWith("Animation") || start === undefined || end === undefined) continue;
    const last = runs.at(-1);
    if (last?.to === start) last.to = end;
    else runs.push({ from: start, to: end });
  }
  const copy = new Uint8Array(bytes);
  const view = new DataView(copy.buffer);
  for (const { from, to } of runs) {
    // A record has its end, its count of values and their length, then its name's length, and then the values.
    const size = isWide(bytes) ? 8 : 4;
    const values = from + 3 * size + 1;
    copy.fill(0, from, values);
    for (const [i, length] of [to, 1, to - values].entries()) view.setUint32(from + i * size, length, true);
    view.setUint8(values, RAW);
    view.setUint32(values + 1, to - values - 5, true);
  }
  return copy.buffer;
}
