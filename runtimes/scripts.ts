// A bundle gets this module's value in place of its code: see tools/build/scripts.js.

import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("./", import.meta.url);

/** The text of each engine's source files, by their paths within this folder, as in `godot/locomotion.gd`. */
export const SCRIPTS: Record<string, string> = Object.fromEntries(
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(gd|cs|py)$/.test(name))
    .map((name) => name.replaceAll("\\", "/"))
    .sort()
    .map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
);
