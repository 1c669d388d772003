import { posix } from "node:path";
import { blobPath } from "../../project/site.ts";
import type { Call } from "../publish/call.ts";
import type { Contents } from "../publish/contents.ts";
import type { Content } from "./page.ts";

/** The addresses of what the data loaders in src/data/ make. */
export const DATA_FILES = {
  bake: "/data/bake.bin",
  tables: "/data/tables.zip",
  project: "/data/project.json",
  inputs: "/data/inputs.json",
  findings: "/data/findings.html",
  markdown: "/data/findings.md",
} as const;

export type DataFile = (typeof DATA_FILES)[keyof typeof DATA_FILES];

/** They all run in the command's own process, on one opening of the project. */
export type DataLoaders = Record<
  DataFile,
  () => Promise<{ default(contents: Contents, call: Call): Content | Promise<Content> }>
>;

/** The data files that people pass on, which lie at the top of a site under their own names. */
export const SENT_FILES: Partial<Record<DataFile, string>> = {
  [DATA_FILES.findings]: "/findings.html",
  [DATA_FILES.markdown]: "/findings.md",
};

/** Of a blob that is not in bake.bin. */
export const blobUrl = (id: string): string => posix.join("/_file", posix.dirname(DATA_FILES.bake), blobPath(id));
