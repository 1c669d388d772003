// Framework's compiler, without its builder and server: those work through a folder, fetch libraries from a CDN, and
// bundle them again for each run. The build calls this for our pages, and a command only for a note that has changed.

import { parseHtml, rewriteHtml } from "@observablehq/framework/dist/html.js";
import { findFiles } from "@observablehq/framework/dist/javascript/files.js";
import { parseProgram } from "@observablehq/framework/dist/javascript/parse.js";
import { transpileJavaScript, transpileModule } from "@observablehq/framework/dist/javascript/transpile.js";
import { type Cell, createMarkdownIt, parseMarkdown } from "@observablehq/framework/dist/markdown.js";
import { attempt } from "../../core/errors.ts";
import config from "../../observablehq.config.ts";
import type { Page } from "../site/page.ts";
import { Resolver, type Scope } from "./resolver.ts";

export interface Compiled {
  page: Page;
  /** The addresses of the files that it shows, links to or attaches. Only those may be published. */
  used: string[];
  /** The scripts that it imports, by URL. */
  scripts: [url: string, code: string][];
  /** The first cell that does not parse. The page shows it in place, and its other cells run. */
  syntaxError: string | null;
}

const md = createMarkdownIt(config);

/** Throws if the page would draw on anything beyond `scope`. */
export async function compilePage(text: string, path: string, scope: Scope): Promise<Compiled> {
  const { title, body, code } = parseMarkdown(text, { md, path });
  const resolver = new Resolver(scope);
  const resolvers = resolver.from(path);
  const cells = code.map(({ id, mode, node }) => {
    const files = resolver.attach(path, node.files);
    for (const { name, method } of node.imports) if (method === "static") resolver.preload(path, name);
    return { id, files, code: transpileJavaScript(node, { id, mode, path, ...resolvers }) };
  });
  const main = parseHtml(rewriteHtml(body, resolvers)).document.body;
  resolver.provide(freeNames(code));
  const scripts: Compiled["scripts"] = [];
  // A script that imports another adds to this list.
  for (const address of resolver.scripts) scripts.push(await compileScript(address, resolver));
  const nodes = [...main.childNodes].map((node) => ({
    type: node.nodeType,
    value: node.nodeValue ?? (node as Element).outerHTML,
  }));
  const errors = [...main.querySelectorAll(".observablehq--error")].map(({ textContent }) => textContent);
  return {
    page: { path, title, nodes, cells, files: [...resolver.attached], preloads: [...resolver.preloads] },
    used: [...resolver.used],
    scripts,
    syntaxError: errors.find((error) => error.startsWith("SyntaxError: ")) ?? null,
  };
}

/** The names that cells use and none declares, which are Framework's to provide. */
function freeNames(cells: readonly Cell[]): string[] {
  const declared = new Set(cells.flatMap(({ node }) => node.declarations?.map(({ name }) => name) ?? []));
  const used = cells.flatMap(({ node, mode }) => (mode === "jsx" ? "React" : node.references.map(({ name }) => name)));
  return used.filter((name) => !declared.has(name));
}

async function compileScript(address: string, resolver: Resolver): Promise<[url: string, code: string]> {
  const { name, script } = resolver.scope.files[address];
  const program = script && attempt(() => parseProgram(script.source));
  if (!program) throw new Error(`It imports "${name}", which is not a .js file that parses.`);
  resolver.attach(address, findFiles(program, address, script.source));
  return [script.url, await transpileModule(script.source, { path: address, ...resolver.from(address, script.url) })];
}
