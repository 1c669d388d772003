// Plain JavaScript, for replay.js.

import { readdirSync, statSync } from "node:fs";

/** Milliseconds within which a second change may get the same time, on disks that keep fractions of a second or none. */
const TICK = { fine: 50, coarse: 2000 };

export function stampOf(path) {
  try {
    const stats = statSync(path);
    // Not every file system moves a folder's times when its entries change.
    if (stats.isDirectory()) return `/${readdirSync(path, { withFileTypes: true }).map(describe).sort().join("")}`;
    const { size, mtimeMs, ctimeMs, ino } = stats;
    const age = Math.abs(Date.now() - ctimeMs);
    return age < (ctimeMs % 10 === 0 ? TICK.coarse : TICK.fine) ? null : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
  } catch {
    return "missing";
  }
}

const describe = (entry) => `${entry.isFile() ? "f" : entry.isDirectory() ? "d" : "l"}${entry.name}/`;
