import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pageWaits } from "./page-waits.ts";
import { race } from "./race.ts";
import type { Bench, Result } from "./result.ts";
import { BIN } from "./workbench.ts";

const [ROUNDS, VISITS] = [9, 5];

/** Times whole commands on a warm cache, as multiples of the time that Node takes to start and do nothing. */
export const benchWaiting: Bench = async (path) => {
  const temp = mkdtempSync(join(tmpdir(), "gaitbench-bench-"));
  // Reading extra certificates slows every start of Node, which would flatter the ratios.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CACHE_HOME: join(temp, "cache") };
  const node = (...args: string[]): void => {
    const { stderr, status } = spawnSync(process.execPath, args, { env, encoding: "utf8" });
    if (status !== 0) throw new Error(`node ${args.join(" ")} failed.\n${stderr}`);
  };
  const folder = path ? [path] : [];
  let runs = 0;
  /** A value that no run before has had. */
  const newValue = (): string[] => ["--set", `move.runSpeed=${3 + ++runs / 100}`];
  try {
    const report = () => node(BIN, "report", ...folder, "--out", join(temp, `${runs}`), ...newValue());
    const simulate = () => node(BIN, "simulate", ...folder, ...newValue());
    const { bare, simulated, reported } = race(
      { bare: () => node("-e", "0"), simulated: simulate, reported: report },
      ROUNDS,
    );
    const { open, ...changes } = await pageWaits(path, env, VISITS);
    const waited = (work: string, ours: number, most: number): Result => ({
      work,
      unit: "ms",
      ours,
      against: "`node -e 0`",
      theirs: bare,
      most,
    });
    return [
      waited("`simulate` with a new `--set`", simulated, 12),
      waited("a second `report`, with a new `--set`, to a new folder", reported, 80),
      waited("`open`, until the Overview shows its answer", open, 70),
      waited("from one page to another, the slowest of three", Math.max(...Object.values(changes)), 25),
    ];
  } finally {
    rmSync(temp, { recursive: true, force: true, maxRetries: 5 });
  }
};
