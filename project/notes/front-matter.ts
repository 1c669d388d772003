// What a note says of itself. Its text has "\n" for line ends.

import { attempt } from "../../core/errors.ts";
import { markdownText } from "./quoting.ts";

const FRONT_MATTER = /^---.*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** Which reports a note is for: none, the whole project's, or those that hold all of these characters. */
export type Mark = boolean | string[];

export interface SplitNote {
  title: string | null;
  mark: Mark;
  /** The character that it opens on. */
  character?: string;
  body: string;
}

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

/**
 * Framework's reader of front matter would run it in Node if it were JavaScript, and its `style` can pull in any file on
 * the disk, so nothing else of it is kept.
 */
export function splitNote(source: string): SplitNote {
  const { fields, body } = partsOf(withLineFeeds(source));
  return { title: scalar(fields, "title") ?? null, mark: markOf(fields), character: scalar(fields, "character"), body };
}

export function withMark(text: string, mark: Mark): string {
  return withField(text, "report", mark === false ? null : JSON.stringify(mark));
}

/** Changes the title where the note has it: in the front matter, or as the heading that it starts with. */
export function withTitle(text: string, title: string): string {
  const { fields, body } = partsOf(text);
  const heading = /^(\s*)# .*/;
  const renamed = body.replace(heading, (_, lead: string) => `${lead}# ${markdownText(title)}`);
  const whole = text.slice(0, text.length - body.length) + renamed;
  const inMatter = scalar(fields, "title") !== undefined || !heading.test(body);
  return inMatter ? withField(whole, "title", JSON.stringify(title)) : whole;
}

export function newNote(title: string, character?: string): string {
  return withField(`# ${markdownText(title)}\n`, "character", character ? JSON.stringify(character) : null);
}

function partsOf(text: string): { fields: string; body: string } {
  const [matter = "", fields = ""] = FRONT_MATTER.exec(text) ?? [];
  // Between two rules there may be prose.
  return /^\s*[\w-]+:/m.test(fields) ? { fields, body: text.slice(matter.length) } : { fields: "", body: text };
}

/** What carries a value on: an indented line or a list's item, after any blank lines and comments. */
const CARRIED_ON = String.raw`(?:\n[ \t]*(?:#.*)?)*\n(?:[ \t]+[^\s#]|- ).*`;

/** A key's line, and the rest of its value. */
const fieldPattern = (key: string, flags = "m"): RegExp =>
  new RegExp(String.raw`^${key}:((?:[ \t]*\[[^\]]*\])?.*(?:${CARRIED_ON})*)\n`, flags);

/** null takes the key out, and the front matter too if that leaves nothing. The rest stays as it was written. */
function withField(text: string, key: string, value: string | null): string {
  const { fields, body } = partsOf(text);
  // A pattern's "." would stop at these two.
  const written = value?.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  const next = fields.replace(fieldPattern(key, "gm"), "") + (value === null ? "" : `${key}: ${written}\n`);
  if (/^\s*[\w-]+:/m.test(next)) return `---\n${next}---\n${fields ? "" : "\n"}${body}`;
  // With no key, the lines that are left would be taken for prose.
  if (next.trim() !== "") return `---\n${next}${key}: false\n---\n${body}`;
  return fields ? body.replace(/^\n/, "") : body;
}

const unquoted = (inner: string): string => attempt((): string => JSON.parse(`"${inner}"`)) ?? inner;

function scalar(fields: string, key: string): string | undefined {
  const [, quote, value] = new RegExp(String.raw`^${key}:[ \t]*(["']?)(.+?)\1[ \t]*$`, "m").exec(fields) ?? [];
  return quote === '"' ? unquoted(value) : value;
}

/** `report:` takes true, a name, or names in either of YAML's kinds of list. */
function markOf(fields: string): Mark {
  const written = fieldPattern("report").exec(fields)?.[1] ?? "";
  const value = written.replace(/("(?:[^"\\\n]|\\.)*")|(?:^|[ \t])#.*/gm, "$1").trim();
  if (/^(true|false|yes|no)$/i.test(value)) return /^[ty]/i.test(value);
  if (value.startsWith("[") && !value.endsWith("]")) return false;
  const items = value.replace(/^\[|\]$/g, "").replace(/^[ \t]*- /gm, "");
  const names = [...items.matchAll(/"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^,\s][^,\n]*)/g)].map(([, a, b, c]) =>
    a === undefined ? (b ?? c.trim()) : unquoted(a),
  );
  return names.length > 0 && names;
}
