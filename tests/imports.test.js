import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT } from "./support/cli.js";

/** What each folder may import besides itself. `packages` is any from npm, and `node` its built-in modules. */
const ALLOWED = {
  core: [],
  motion: ["core"],
  encounters: ["core"],
  physics: ["core", "motion", "loaders", "packages"],
  runtime: ["core", "motion", "packages"],
  exporters: ["core", "motion", "loaders", "runtimes", "packages"],
  loaders: ["core", "motion", "encounters", "packages"],
  components: ["core", "motion", "encounters", "loaders", "physics", "runtime", "exporters", "data", "packages"],
};

function importsOf(folder) {
  const files = readdirSync(join(CHECKOUT, folder), { recursive: true }).filter((name) => name.endsWith(".ts"));
  return files.flatMap((name) => {
    const file = join(CHECKOUT, folder, name);
    return [...readFileSync(file, "utf8").matchAll(/(?:\bfrom |import\()"([^"\s]+)"/g)].map(([, specifier]) => {
      const path = relative(CHECKOUT, join(dirname(file), specifier)).split(sep);
      const target = specifier.startsWith("node:") ? "node" : specifier.startsWith(".") ? path[0] : "packages";
      return { file: [folder, ...name.split(sep)].join("/"), target: path[1] === "node" ? "node" : target };
    });
  });
}

test.each(Object.entries(ALLOWED))("%s imports only %j", (folder, allowed) => {
  const imports = importsOf(folder).filter(({ file }) => !file.startsWith("loaders/node/"));
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(({ target }) => target !== folder && !allowed.includes(target))).toEqual([]);
});
