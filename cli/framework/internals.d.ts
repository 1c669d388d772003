// Framework has no public API and ships no types. These are the parts of its dist/ that we call, which is why its
// version is pinned exactly. None of them touches the disk or the network when it is given its resolvers.

declare module "@observablehq/framework/dist/markdown.js" {
  import type { Uses } from "@observablehq/framework/dist/javascript/parse.js";
  import type MarkdownIt from "markdown-it";
  export interface Cell {
    id: string;
    mode: "block" | "inline" | "jsx";
    node: Uses & { references: { name: string }[]; declarations: { name: string }[] | null };
  }
  export function createMarkdownIt(options: { markdownIt(md: MarkdownIt): MarkdownIt }): MarkdownIt;
  export function parseMarkdown(
    text: string,
    options: { md: MarkdownIt; path: string },
  ): { title: string | null; body: string; code: Cell[] };
}

declare module "@observablehq/framework/dist/html.js" {
  type Resolvers = Record<`resolve${"File" | "Import" | "Script" | "Link"}`, (specifier: string) => string>;
  export function rewriteHtml(html: string, resolvers: Resolvers): string;
  export function parseHtml(html: string): Window;
}

declare module "@observablehq/framework/dist/libraries.js" {
  export function getImplicitInputImports(inputs: Iterable<string>): Set<string>;
  export function getImplicitFileImports(methods: Iterable<string | undefined>): Set<string>;
  export function getImplicitDependencies(imports: Iterable<string>): Set<string>;
}

declare module "@observablehq/framework/dist/path.js" {
  export function isPathImport(specifier: string): boolean;
  export function resolvePath(from: string, specifier: string): string;
}

declare module "@observablehq/framework/dist/javascript/parse.js" {
  export interface Uses {
    files: { name: string; method?: string }[];
    imports: { name: string; method: "static" | "dynamic" | "resolve" }[];
  }
  export function parseProgram(source: string): object;
}

declare module "@observablehq/framework/dist/javascript/files.js" {
  import type { Uses } from "@observablehq/framework/dist/javascript/parse.js";
  export function findFiles(program: object, path: string, source: string): Uses["files"];
}

declare module "@observablehq/framework/dist/javascript/transpile.js" {
  import type { Cell } from "@observablehq/framework/dist/markdown.js";

  type Options = Record<"resolveImport" | "resolveFile", (specifier: string) => string> & { path: string };
  export function transpileJavaScript(node: Cell["node"], options: Options & Omit<Cell, "node">): string;
  export function transpileModule(source: string, options: Options): Promise<string>;
}

declare module "@observablehq/framework/dist/info.js" {
  export function parseInfo(info: string): { tag: string; attributes: Record<string, string | undefined> };
}

declare module "@observablehq/framework/dist/tag.js" {
  export function transpileTag(content: string, tag: string, raw: boolean): string;
}
