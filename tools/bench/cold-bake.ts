import { join } from "node:path";
import { AnimationMixer } from "three";
import { bakeUncached } from "../../cli/baking/bake-uncached.ts";
import { findFiles } from "../../cli/files/find-files.ts";
import { type Location, locate } from "../../cli/files/locate.ts";
import { median } from "../../math/numbers.ts";
import { bakeAndMeasure, millisecondsOf } from "./bake-and-measure.ts";
import type { Bench } from "./result.ts";
import { loadWithThree } from "./three-load.ts";

const [WARM_UPS, RUNS] = [2, 7];
const RATE = 60;

/** Reading, baking and measuring with no cache, against three.js only loading the same files and playing their clips. */
export const benchColdBake: Bench = async (path) => {
  const location = locate(path);
  const files = await readByBoth(location);
  if (files.length === 0) return [];
  const [baking, loading]: number[][] = [[], []];
  // In turn, so that a busy spell of the machine falls on both alike.
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    baking.push(await millisecondsOf(() => bakeAndMeasure(location, files)));
    loading.push(await millisecondsOf(() => loadAndSample(location, files)));
  }
  const work = `read, bake and measure ${files.length === 1 ? files[0] : `${files.length} files`}, with no cache`;
  const against = `three.js loading and sampling at ${RATE} Hz`;
  const [ours, theirs] = [baking, loading].map((times) => median(times.slice(WARM_UPS)));
  return [{ work, unit: "ms", ours, against, theirs, most: 1 }];
};

async function loadAndSample({ root: folder }: Location, files: readonly string[]): Promise<void> {
  for (const file of files) {
    const { root, clips } = await loadWithThree(join(folder, file));
    const mixer = new AnimationMixer(root);
    for (const clip of clips) {
      const action = mixer.clipAction(clip).play();
      for (let frame = 0; frame < clip.duration * RATE; frame++) {
        mixer.update(1 / RATE);
        root.updateMatrixWorld();
      }
      action.stop();
    }
  }
}

/** A file that either side refuses would cost that side nothing. */
async function readByBoth(location: Location): Promise<string[]> {
  const { files } = await bakeUncached(location, await findFiles(location, []));
  const readable: string[] = [];
  for (const { file } of files) {
    await loadAndSample(location, [file]).then(
      () => readable.push(file),
      () => {},
    );
  }
  return readable;
}
