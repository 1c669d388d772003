import { bisectRight, cumsum, group } from "d3-array";
import { type Splice, spliced } from "../../project/game/rewrite-numbers.ts";

const CONTEXT = 3;

/**
 * A patch for `git apply` or `patch -p1`, of splices that each stay within a line. It goes by bytes, so it keeps any
 * encoding and any line endings.
 */
export function unifiedDiff(path: string, before: Uint8Array, splices: readonly Splice[]): Buffer {
  const was = linesOf(before);
  const starts = [0, ...cumsum(was.slice(0, -1), (line) => line.length)];
  const byLine = group(splices, ({ start }) => bisectRight(starts, start) - 1);
  /** What each line becomes. */
  const is = was.map((line, i) => {
    const own = byLine.get(i)?.map((splice) => ({ ...splice, start: splice.start - starts[i] }));
    return own ? linesOf(spliced(Buffer.from(line, "latin1"), own)) : [line];
  });
  const hunks: { from: number; to: number }[] = [];
  for (let i = 0; i < was.length; i++) {
    if (!byLine.has(i)) continue;
    const [from, to, last] = [Math.max(0, i - CONTEXT), Math.min(was.length, i + CONTEXT + 1), hunks.at(-1)];
    if (last && from <= last.to) last.to = to;
    else hunks.push({ from, to });
  }
  const marked = (mark: string, line: string): string =>
    mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`);
  const count = (from: number, to: number): number => is.slice(from, to).flat().length;
  const body = hunks.flatMap(({ from, to }) => [
    `@@ -${from + 1},${to - from} +${count(0, from) + 1},${count(from, to)} @@\n`,
    ...is.slice(from, to).flatMap((lines, i) => {
      const kept = lines[0] === was[from + i];
      return [marked(kept ? " " : "-", was[from + i]), ...lines.slice(Number(kept)).map((line) => marked("+", line))];
    }),
  ]);
  // The tab ends a name that has spaces. With no "diff --git" line, git takes the paths from the folder that it is run in.
  const name = (side: string): string => (/["\\\p{Cc}]/u.test(path) ? JSON.stringify(side + path) : `${side}${path}\t`);
  return Buffer.concat([Buffer.from(`--- ${name("a/")}\n+++ ${name("b/")}\n`), Buffer.from(body.join(""), "latin1")]);
}

const linesOf = (bytes: Uint8Array): string[] =>
  Buffer.from(bytes)
    .toString("latin1")
    .split(/(?<=\n)/);
