/** Draws a bar on stderr, over the last one, if that is a terminal. `fraction` runs from 0 to 1. */
export function showBar(fraction: number, text: string): void {
  if (!process.stderr.isTTY) return;
  const bar = "█".repeat(Math.round(20 * fraction)).padEnd(20, "░");
  process.stderr.write(`\r\x1b[K${`${bar} ${text}`.slice(0, process.stderr.columns - 1)}`);
}

export function clearBar(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}
