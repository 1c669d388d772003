import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { type BuildOptions, build, version } from "esbuild";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { hash } from "../cache/hash.ts";
import { PACKAGE_ROOT } from "../files/package-root.ts";

export const BROWSER_BUNDLE = {
  absWorkingDir: PACKAGE_ROOT,
  bundle: true,
  format: "esm",
  platform: "browser",
  target: "es2022",
  // The same output in a checkout and under node_modules, where esbuild reads no tsconfig.json.
  tsconfigRaw: {},
  // This also drops the comments in which esbuild names the path of each source file.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  logLevel: "silent",
} satisfies BuildOptions;

/** Puts the output of some builds in `folder`, from the cache unless something in `inputs` has changed. */
export async function stageBundles(
  folder: string,
  inputs: (string | Uint8Array)[],
  builds: BuildOptions[],
): Promise<void> {
  const key = hash(version, JSON.stringify(BROWSER_BUNDLE), ...inputs);
  let files = readCached<[path: string, bytes: Uint8Array][]>(key);
  if (!files) {
    const built = await Promise.all(builds.map((each) => build({ ...BROWSER_BUNDLE, ...each, write: false })));
    files = built
      .flatMap(({ outputFiles }) => outputFiles)
      .map(({ path, contents }) => [relative(folder, path), contents]);
    writeCached(key, files);
  }
  for (const [path, bytes] of files) await stageFile(join(folder, path), bytes);
}

/** Written rather than copied, since a copy from a read-only package would be read-only too. */
export async function stageFile(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}
