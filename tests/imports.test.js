// The layout's rules. Type imports count too.

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { CHECKOUT } from "./support/cli.js";

/** Each may import only those before it. */
const LAYERS =
  `math core animation analysis locomotion loaders project tables findings runtimes exporters components cli
  features src bin tools`.split(/\s+/);
const PURE = LAYERS.slice(0, LAYERS.indexOf("loaders"));
/** Small libraries that know no DOM, Node or three.js. */
const PURE_PACKAGES = ["@exodus/bytes/encoding-lite.js", "d3-array"];

const FILES = LAYERS.flatMap((layer) =>
  readdirSync(join(CHECKOUT, layer), { recursive: true })
    .filter((name) => /\.[jt]s$/.test(name))
    .map((name) => `${layer}/${name.replaceAll("\\", "/")}`),
);

const IMPORTS = FILES.flatMap((from) =>
  ts.preProcessFile(readFileSync(join(CHECKOUT, from), "utf8")).importedFiles.map(({ fileName }) => {
    const own = fileName.startsWith(".");
    return { from, to: own ? posix.join(posix.dirname(from), fileName) : fileName, own };
  }),
);

const layerOf = (path) => path.split("/")[0];
const broken = (breaks) => IMPORTS.filter(breaks).map(({ from, to }) => `${from} -> ${to}`);

test("the layers import downwards", () => {
  expect(IMPORTS.length).toBeGreaterThan(FILES.length);
  expect(broken(({ from, to, own }) => own && LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from)))).toEqual([]);
});

/** The folders in which two paths part. A folder's own files count as one more of its sub-folders. */
function partingOf({ from, to }) {
  const [a, b] = [from, to].map((path) => [...path.split("/").slice(0, -1), "*"]);
  const depth = a.findIndex((step, i) => step !== b[i]);
  return depth < 0 ? null : [a, b].map((steps) => steps.slice(0, depth + 1).join("/"));
}

test("no folders within a layer import each other, at any depth or by way of others", () => {
  const within = ({ from, to, own }) => own && layerOf(from) === layerOf(to) && partingOf({ from, to });
  const edges = new Map();
  for (const [from, to] of IMPORTS.map(within).filter(Boolean)) edges.set(from, new Set(edges.get(from)).add(to));
  const leadsTo = (start, end) => {
    const reached = new Set([start]);
    for (const folder of reached) for (const next of edges.get(folder) ?? []) reached.add(next);
    return reached.has(end);
  };
  expect(broken((each) => within(each) && leadsTo(...partingOf(each).reverse()))).toEqual([]);
});

test("the pure folders import neither Node nor three.js", () => {
  expect(broken(({ from, to, own }) => PURE.includes(layerOf(from)) && !own && !PURE_PACKAGES.includes(to))).toEqual(
    [],
  );
});

test("what runs in a page imports nothing from Node", () => {
  const isNode = (path) => /^(cli|bin|tools|src\/data)\/|^features\/[^/]+\/node\//.test(path);
  expect(broken(({ from, to }) => !isNode(from) && (isBuiltin(to) || isNode(to)))).toEqual([]);
});
