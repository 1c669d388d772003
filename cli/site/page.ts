// An address is a path from the site's root, such as /notes/jump or /data/bake.bin. It is never a path on a disk.

import { posix } from "node:path";

/** A Markdown page as Framework has compiled it. It is plain data, and holds nothing of any one project. */
export interface Page {
  /** Its address, with no extension. */
  path: string;
  title: string | null;
  /** The children of its <main>, each with its DOM node type. */
  nodes: { type: number; value: string }[];
  /** Each calls `define`. `files` are the addresses that it attaches. */
  cells: { id: string; code: string; files: string[] }[];
  /** All that its cells and their scripts attach. */
  files: string[];
  /** The URLs of the modules that it needs at once. */
  preloads: string[];
}

export interface Asset {
  /** From the site's root. It changes whenever the content does, so a browser may keep it for good. */
  url: string;
  size?: number;
  content: { path: string } | (() => Content | Promise<Content>);
}

export type Content = string | Uint8Array;

/** What a project's notes add to a site. */
export interface Notes {
  links: NoteLink[];
  pages: Page[];
  /** Only the files that those pages use. A script that is imported is here by its URL, and the others by address. */
  assets: Map<string, Asset>;
  problems: string[];
}

export interface NoteLink {
  path: string;
  title: string;
  /** Its sub-folder of notes/, or "". */
  folder: string;
}

export const NO_NOTES: Notes = { links: [], pages: [], assets: new Map(), problems: [] };

/** A URL from the site's root as a page must write it, to hold under any sub-path. */
export function relativeUrl(from: string, to: string): string {
  const steps = posix.dirname(from).split("/").filter(Boolean);
  return ("../".repeat(steps.length) || "./") + to.slice(1);
}

/** Links keep their ".html", so that any static server can serve a report. */
export const pageUrl = (path: string): string =>
  (path.endsWith("/") || posix.extname(path) ? path : `${path}.html`).replace(/\/index\.html$/, "/");

/** Where a file is published, under a name that holds its hash. */
export const hashedUrl = (folder: "/_file" | "/_import", address: string, hash: string): string =>
  folder + address.replace(/\.\w+$/, `.${hash.slice(0, 8)}$&`);
