import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { PACKAGE_ROOT } from "../../cli/files/package-root.ts";
import { median } from "../../math/numbers.ts";
import { pickCharacter } from "../../project/library/library.ts";
import { bakeAndMeasure, millisecondsOf } from "./bake-and-measure.ts";
import { type Bench, budget } from "./result.ts";
import { type Walk, walkTake } from "./walk-take.ts";

const [WARM_UPS, SETTLING_RUNS, RUNS] = [1, 2, 5];
const [SHORT, LONG] = ["one-minute.bvh", "ten-minutes.bvh"];

/** Whether the cost of a take grows in step with its length. The takes are made from the path's walk, or the demo's. */
export const benchLongTake: Bench = async (path) => {
  const walk = (await walkOf(path)) ?? (await walkOf(undefined));
  if (!walk) throw new Error("The demo has no walk.");
  const folder = await mkdtemp(join(tmpdir(), "gaitbench-takes-"));
  try {
    await writeFile(join(folder, SHORT), walkTake(walk, 60));
    await writeFile(join(folder, LONG), walkTake(walk, 600));
    const [short, long]: number[][] = [[], []];
    for (let run = 0; run < WARM_UPS + RUNS; run++) {
      // The runs just after a long take pay for collecting it, which would flatter the ratio.
      for (let i = 0; i < SETTLING_RUNS; i++) await measureTake(folder, SHORT);
      short.push(await millisecondsOf(() => measureTake(folder, SHORT)));
      long.push(await millisecondsOf(() => measureTake(folder, LONG)));
    }
    const [ours, theirs] = [long, short].map((times) => median(times.slice(WARM_UPS)));
    const megabytes = await peakMemory(join(folder, LONG));
    return [
      { work: "read, bake and measure a ten-minute take", unit: "ms", ours, against: "one minute", theirs, most: 11 },
      budget("peak memory for a ten-minute take", "MB", megabytes, 1000),
    ];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
};

/** null where there is no walk that loops, and so can be repeated. */
async function walkOf(path: string | undefined): Promise<Walk | null> {
  const { library, project } = await openProject(locate(path));
  const character = pickCharacter(library, project);
  const asset = character?.roles().walk;
  const speed = asset && character.measure(asset).travel?.speed;
  return asset?.clip().loop && speed ? { rig: asset.rig, clip: asset.clip(), speed } : null;
}

async function measureTake(folder: string, file: string): Promise<void> {
  const { rows } = await bakeAndMeasure(locate(folder), [file]);
  // A take that is refused, or in which no steps are found, skips most of the work.
  if (!rows[0]?.stride_m) throw new Error(`No gait was found in the generated take ${file}.`);
}

async function peakMemory(file: string): Promise<number> {
  const child = ["--import", "tsx", join(PACKAGE_ROOT, "tools", "bench", "long-take-child.ts"), file];
  // A process's peak starts at the size of the one that spawned it, so a small one stands between.
  const relay = 'require("child_process").execFileSync(process.execPath, process.argv.slice(1), { stdio: "inherit" })';
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", relay, "--", ...child], { cwd: PACKAGE_ROOT });
  return Number(stdout);
}
