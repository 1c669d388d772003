import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildIfStale } from "../../tools/build/fresh.js";

/** One folder for all that a test run writes, the cache included, so that none of it outlives the run. */
export default async function setup() {
  // Commands and threads run from dist/, even where a test imports the source.
  await buildIfStale();
  const root = realpathSync(mkdtempSync(join(tmpdir(), "gaitbench-test-")));
  process.env.GAITBENCH_TEST_ROOT = root;
  process.env.XDG_CACHE_HOME = join(root, "cache");
  mkdirSync(process.env.XDG_CACHE_HOME);
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
