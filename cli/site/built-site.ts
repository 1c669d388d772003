import { readFileSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "../../core/memo.ts";
import { PACKAGE_ROOT } from "../files/package-root.ts";
import type { Asset, Page } from "./page.ts";

/** The scripts, styles and WebAssembly that every project's pages share. */
export interface Bundles {
  /** The URL of their folder, which is named by their hash. */
  base: string;
  /** By what a page imports: the bundle, and then all that it imports in turn. */
  modules: Record<string, string[]>;
  files: string[];
}

/** All of a site that is the same for every project. tools/build/site.js makes it once. */
export interface BuiltSite {
  bundles: Bundles;
  pages: Page[];
}

const FOLDER = join(PACKAGE_ROOT, "dist", "site");

export const builtSite = lazy((): BuiltSite => JSON.parse(readFileSync(join(FOLDER, "site.json"), "utf8")));

export function bundleAssets(): Asset[] {
  const { base, files } = builtSite().bundles;
  return files.map((name) => ({ url: `${base}/${name}`, content: { path: join(FOLDER, name) } }));
}

export const moduleUrls = ({ base, modules }: Bundles, specifier: string): string[] =>
  modules[specifier].map((name) => `${base}/${name}`);
