import { statSync } from "node:fs";

/** Milliseconds within which a second change may get the same time, on disks that keep fractions of a second or none. */
const TICK = { fine: 50, coarse: 2000 };

export interface Stamp {
  /** Changes whenever the file does. A copy can keep both its size and its modification time, but not its change time. */
  text: string;
  /** Whether the last change is long enough ago that another would be sure to show. */
  settled: boolean;
}

/** Tells whether a file has changed, without reading it. */
export function stampOf(path: string): Stamp {
  try {
    const { size, mtimeMs, ctimeMs, ino } = statSync(path);
    const settled = Math.abs(Date.now() - ctimeMs) >= (ctimeMs % 10 === 0 ? TICK.coarse : TICK.fine);
    return { text: `${size} ${mtimeMs} ${ctimeMs} ${ino}`, settled };
  } catch {
    return { text: "missing", settled: true };
  }
}
