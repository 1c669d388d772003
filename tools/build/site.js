// Makes dist/site/: all of `open` and `report` that is the same for every project. It needs dist/node/.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { browserBundles } from "./browser.js";
import { writeBuild } from "./build.js";
import { ROOT, SITE_STAMPS } from "./fresh.js";
import { NOTICES, noticesOf } from "./notices.js";

const PAGE = /^src\/[^/]+\.md$/;

/** `recordOf` gives the text of its stamps, from the files that were bundled. */
export async function buildSite(sources, recordOf) {
  const [{ files, modules, inputs }, { compilePage }] = await Promise.all([
    browserBundles(),
    import("../../dist/node/compile-page.js"),
  ]);
  files.set(NOTICES, noticesOf(inputs));
  const digest = createHash("sha256");
  for (const [name, contents] of files) digest.update(name).update(contents);
  const bundles = { base: `/_lib/${digest.digest("hex").slice(0, 12)}`, modules, files: [...files.keys()] };
  const data = sources.flatMap((path) => /^src(\/data\/.+\.\w+)(?<!\.d)\.ts$/.exec(path)?.[1] ?? []);
  const pages = [];
  for (const path of sources.filter((each) => PAGE.test(each))) {
    const text = readFileSync(join(ROOT, path), "utf8");
    const { page, problems } = await compilePage(text, `/${basename(path, ".md")}`, { bundles, data, files: {} });
    if (problems.length > 0) throw new Error(`${path}: ${problems.join(" ")}`);
    pages.push(page);
  }
  files.set("site.json", JSON.stringify({ bundles, pages }));
  const outputs = [...files].map(([name, contents]) => ({ path: join(ROOT, "dist", "site", name), contents }));
  writeBuild(outputs, SITE_STAMPS, recordOf(inputs));
}
