import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { decodeText } from "../../core/decode-text.ts";
import { attempt, InputError } from "../../core/errors.ts";
import { isClipFile } from "../../loaders/bake/formats.ts";

/** In each folder that we write to. It lists our files, which a later run may replace and the search for clips skips. */
export const MANIFEST = ".gaitbench-output";

const VERSION = 2;

/** What a file was written for. */
export type Owner = { kind: "report" | "trace" | "export" } | CharacterOwner;

export interface CharacterOwner {
  kind: "character";
  character: string;
  /** What its files are named after. */
  name: string;
  /** A hash of the way from the folder to its model, and that model's fingerprint. */
  place: string;
  fingerprint: string;
  /** Whether it was made from clips in this very folder, among which it must not be counted. */
  local: boolean;
}

export interface Written {
  /** Two while it is being replaced, and none where it was written before hashes were kept. */
  sha256: string[];
  owner: Owner;
}

/** By path from the folder, with forward slashes. */
export type Manifest = Map<string, Written>;

/** A damaged one counts as empty, so that all its files are taken for the user's. */
export function readManifest(folder: string): Manifest {
  const stored = attempt(() => Object(JSON.parse(decodeText(readFileSync(join(folder, MANIFEST))) || "{}")));
  if (!stored) return new Map();
  if (stored.version === undefined) return fromVersion1(folder, stored.report);
  if (stored.version !== VERSION)
    throw new InputError(`${join(folder, MANIFEST)} is from a later release. Update Gaitbench.`);
  const isSound = ([path, { sha256, owner }]: [string, Written]): boolean =>
    Array.isArray(sha256) && owner !== undefined && !path.split(/[\\/]/).includes("..");
  return new Map(Object.entries<Written>(Object(stored.files)).filter(isSound));
}

/** A line for each file, so that version control can merge two. */
export function manifestText(manifest: Manifest): string {
  const lines = [...manifest].map(([path, written]) => `${JSON.stringify(path)}: ${JSON.stringify(written)}`);
  return `{ "version": ${VERSION}, "files": {\n${lines.sort().join(",\n")}\n} }\n`;
}

/** How a report's own files are named, which tells them from those that were added among them. */
const REPORT_FILE = /^[^/]*$|^_(npm|observablehq|duckdb)\/|\.[\da-f]{8}\.\w+$|^notes\/.*\.html$|\/parts\/\w+\.bin$/;

/** That was an empty object in an export's folder, and the top entries in a report's. */
function fromVersion1(folder: string, report: unknown): Manifest {
  const isOurs = (path: string): boolean =>
    Array.isArray(report) ? report.includes(path.split("/")[0]) && REPORT_FILE.test(path) : isClipFile(path);
  const owner: Owner = { kind: Array.isArray(report) ? "report" : "export" };
  const paths = filesUnder(folder).filter((path) => path !== MANIFEST && isOurs(path));
  return new Map(paths.map((path) => [path, { sha256: [], owner }]));
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => existsSync(join(folder, path)) && statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"));
}
