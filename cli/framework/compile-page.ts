// Framework's compiler, without its builder and server: those work through a folder, fetch libraries from a CDN, and
// bundle them again for each run. The build calls this for our pages, and a command only for a note that has changed.

import { parseHtml, rewriteHtml } from "@observablehq/framework/dist/html.js";
import { findFiles } from "@observablehq/framework/dist/javascript/files.js";
import { parseProgram } from "@observablehq/framework/dist/javascript/parse.js";
import { transpileJavaScript, transpileModule } from "@observablehq/framework/dist/javascript/transpile.js";
import { type Cell, createMarkdownIt, parseMarkdown } from "@observablehq/framework/dist/markdown.js";
import { attempt, messageOf } from "../../core/errors.ts";
import config from "../../observablehq.config.ts";
import { fenced, literal } from "../../project/notes/quoting.ts";
import type { Page } from "../site/page.ts";
import { Resolver, type Scope } from "./resolver.ts";
import { sqlBlocks } from "./sql-blocks.ts";

export interface Compiled {
  page: Page;
  /** The addresses of the files that it shows, links to or attaches. Only those may be published. */
  used: string[];
  /** The scripts that it imports, by URL. */
  scripts: [url: string, code: string][];
  /** Why some cells or pictures cannot be shown. The page says so in the place of each, and the rest of it runs. */
  problems: string[];
}

const md = sqlBlocks(createMarkdownIt(config));

/** Stands for the address of a file that is out of scope, until its element is replaced. */
const MISSING = "gaitbench-missing-";

export async function compilePage(text: string, path: string, scope: Scope): Promise<Compiled> {
  const own = parseMarkdown(text, { md, path });
  const given = parseMarkdown(impliedImports(own.code, scope), { md, path });
  const code = [...given.code, ...own.code];
  const declared = new Set(code.flatMap(declarationsOf));
  const resolver = new Resolver(scope);
  const problems: string[] = [];
  const cells: Page["cells"] = [];
  for (const cell of code) {
    try {
      // On trial first, so that nothing is published for a cell that fails.
      const trial = new Resolver(scope);
      parseProgram(compileCell(cell, path, trial, declared).code);
      await compileScripts(trial);
      cells.push(compileCell(cell, path, resolver, declared));
    } catch (error) {
      problems.push(messageOf(error));
      cells.push(failingCell(cell, messageOf(error)));
    }
  }
  const main = await compileHtml(given.body + own.body, path, resolver, problems);
  const scripts = await compileScripts(resolver);
  const nodes = [...main.childNodes].map((node) => ({
    type: node.nodeType,
    value: node.nodeValue ?? (node as Element).outerHTML,
  }));
  const errors = [...main.querySelectorAll(".observablehq--error")].map(({ textContent }) => textContent);
  return {
    page: { path, title: own.title, nodes, cells, files: [...resolver.attached], preloads: [...resolver.preloads] },
    used: [...resolver.used],
    scripts,
    problems: [...new Set([...errors.filter((error) => error.startsWith("SyntaxError: ")), ...problems])],
  };
}

const declarationsOf = ({ node }: Cell): string[] => [...new Set(node.declarations?.map(({ name }) => name))];
const referencesOf = ({ node, mode }: Cell): string[] =>
  mode === "jsx" ? ["React"] : node.references.map(({ name }) => name);

/** A cell for each of the scope's names that the page uses and does not declare. */
function impliedImports(cells: readonly Cell[], { implied = {} }: Scope): string {
  const [declared, used] = [declarationsOf, referencesOf].map((names) => new Set(cells.flatMap(names)));
  return Object.entries(implied)
    .flatMap(([name, code]) => (used.has(name) && !declared.has(name) ? fenced("js", code) : []))
    .join("\n");
}

/** Throws if it would draw on anything beyond the resolver's scope. */
function compileCell(cell: Cell, path: string, resolver: Resolver, declared: Set<string>): Page["cells"][number] {
  const { id, mode, node } = cell;
  const files = resolver.attach(path, node.files);
  for (const { name, method } of node.imports) if (method === "static") resolver.preload(path, name);
  resolver.provide(referencesOf(cell).filter((name) => !declared.has(name)));
  return { id, files, code: transpileJavaScript(node, { id, mode, path, ...resolver.from(path) }) };
}

/** It still declares its names, so that the cells that use them show the same cause. */
function failingCell(cell: Cell, message: string): Page["cells"][number] {
  const { id, mode } = cell;
  const head = JSON.stringify({ id, mode: mode === "inline" ? mode : undefined, outputs: declarationsOf(cell) });
  return { id, files: [], code: `define({...${head}, body: () => { throw new Error(${literal(message)}); }});\n` };
}

/** An element that names a file beyond the scope gives way to a message. */
async function compileHtml(html: string, path: string, resolver: Resolver, problems: string[]): Promise<HTMLElement> {
  const resolvers = resolver.from(path);
  const unparsed = new Map<string, unknown>();
  for (const [, name] of html.matchAll(/<script\b[^>]*\bsrc=["']?([^"'\s>]+)/gi)) {
    const trial = new Resolver(resolver.scope);
    if (attempt(() => trial.from(path).resolveScript(name)))
      await compileScripts(trial).catch((error) => unparsed.set(name, error));
  }
  const guarded = (resolve: (name: string) => string) => (name: string) => {
    try {
      if (unparsed.has(name)) throw unparsed.get(name);
      return resolve(name);
    } catch (error) {
      return MISSING + (problems.push(messageOf(error)) - 1);
    }
  };
  const entries = Object.entries(resolvers).map(([name, resolve]) => [name, guarded(resolve)]);
  const { document } = parseHtml(rewriteHtml(html, Object.fromEntries(entries)));
  for (const attribute of ["src", "srcset", "href"])
    for (const element of document.querySelectorAll(`[${attribute}*="${MISSING}"]`)) {
      const index = element.getAttribute(attribute)?.split(MISSING)[1] ?? "";
      const textContent = problems[Number.parseInt(index, 10)];
      const alert = Object.assign(document.createElement("span"), { className: "gb-alert gb-missing", textContent });
      alert.setAttribute("role", "alert");
      // A link's words may hold cells, and the page needs the place of each.
      element.replaceWith(alert, ...element.childNodes);
    }
  return document.body;
}

async function compileScripts(resolver: Resolver): Promise<Compiled["scripts"]> {
  const scripts: Compiled["scripts"] = [];
  // A script that imports another adds to this list.
  for (const address of resolver.scripts) scripts.push(await compileScript(address, resolver));
  return scripts;
}

async function compileScript(address: string, resolver: Resolver): Promise<[url: string, code: string]> {
  const { name, script } = resolver.scope.files[address];
  const program = script && attempt(() => parseProgram(script.source));
  if (!program) throw new Error(`It imports "${name}", which is not a .js file that parses.`);
  resolver.attach(address, findFiles(program, address, script.source));
  return [script.url, await transpileModule(script.source, { path: address, ...resolver.from(address, script.url) })];
}
