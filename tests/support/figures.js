import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "./cli.js";

/** The names that docs/notes.md lists for `chart` or `showTable`. The figures themselves need a page to load. */
export function documentedFigures(call) {
  const sections = readFileSync(join(CHECKOUT, "docs", "notes.md"), "utf8").split(/^#+ /m);
  const section = sections.find((text) => text.startsWith(call === "chart" ? "Charts" : "Tables"));
  const cells = [...section.matchAll(/^\|[^|]+\|([^|]+)\|/gm)].map(([, names]) => names);
  return [...cells.join().matchAll(/`([\w-]+)`/g)].map(([, name]) => name);
}
