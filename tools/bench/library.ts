import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { PACKAGE_ROOT } from "../../cli/files/package-root.ts";
import { median, range } from "../../math/numbers.ts";
import { pickCharacter } from "../../project/library/library.ts";
import { type Bench, budget, type Result } from "./result.ts";
import { writeVariedClips } from "./varied-clips.ts";

const [FEW, MANY] = [200, 2000];
const LAYOUTS = [
  { name: "a file each", perFile: () => 1 },
  { name: "in 4 files", perFile: (clips: number) => clips / 4 },
];
const WARM_RUNS = 3;

/** Prints the process's peak memory in kilobytes as it ends. Workers are its threads, so they count. */
const PEAK = `data:text/javascript,import { isMainThread } from "node:worker_threads"; import { writeSync } from "node:fs";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** Times the whole `measure` command on generated libraries: cold, again, and with one file more. */
export const benchLibrary: Bench = async (path) => {
  const opened = await openProject(locate(path));
  const character = pickCharacter(opened.library, opened.project);
  if (!character?.assets.length) throw new Error("The library benchmark needs a character with clips.");
  const results: Result[] = [];
  for (const { name, perFile } of LAYOUTS) {
    const temp = mkdtempSync(join(tmpdir(), "gaitbench-bench-"));
    try {
      const [few, many] = [join(temp, "few"), join(temp, "many")];
      await writeVariedClips(character, few, { to: FEW, perFile: perFile(FEW) });
      await writeVariedClips(character, many, { to: MANY, perFile: perFile(MANY) });
      const small = measure(few, join(temp, "few-cache"), FEW);
      const cache = join(temp, "many-cache");
      const cold = measure(many, cache, MANY);
      const warm = median(range(WARM_RUNS).map(() => measure(many, cache, MANY).seconds));
      await writeVariedClips(character, many, { from: MANY, to: MANY + 1 });
      const added = measure(many, cache, MANY + 1).seconds;
      const clips = `2,000 clips, ${name}`;
      const timed = (work: string, ours: number, against: string, theirs: number, most: number) =>
        results.push({ work: `${clips}: ${work}`, unit: "s", ours, against, theirs, most });
      timed("measure again", warm, "cold", cold.seconds, 0.1);
      timed("one file added", added, "cold", cold.seconds, 0.5);
      timed("cold", cold.seconds, "200 clips", small.seconds, 11);
      results.push(budget(`${clips}: peak memory`, "MB", cold.megabytes, 1000));
    } finally {
      rmSync(temp, { recursive: true, force: true, maxRetries: 5 });
    }
  }
  return results;
};

/** Runs the command as a user does, and checks that it gave a row for every clip. */
function measure(folder: string, cache: string, clips: number): { seconds: number; megabytes: number } {
  const args = ["--import", PEAK, join(PACKAGE_ROOT, "bin", "gaitbench.js"), "measure", folder];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    env: { ...process.env, XDG_CACHE_HOME: cache },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  const [, table, errors, peak] = output.map((text) => text ?? "");
  const rows = table.trimEnd().split("\n").length - 1;
  if (status !== 0 || rows !== clips) throw new Error(`measure gave ${rows} rows for ${clips} clips.\n${errors}`);
  return { seconds, megabytes: (Number(peak) * 1024) / 1e6 };
}
