// A value in Godot's text format. It is a span of its file, and is parsed only as far as it is asked about, since most of
// a scene's text is meshes and keys.

import type { Literal, Place } from "../../../locomotion/game/formula.ts";
import { numberOf, type Source } from "../source.ts";
import { Unreadable } from "../unreadable.ts";

const BLANK = /(?:\s+|;.*)*/y;
const WORD = /[-+#\w.]+/y;
const OPENING = /[ \t]*[([{]/y;
const MARK = /[";()[\]{}]/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };

/** Text that Godot could not load either. */
export class Malformed extends Error {
  constructor(
    readonly offset: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** What `parse` gives, with a fault in it named by its file and line. */
export function parsing<T>(source: Source, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    const text = `It is damaged: ${error.message}. Godot cannot load it either. Restore it from version control.`;
    throw new Unreadable(source.placeAt(error.offset), text);
  }
}

/** Where a sticky pattern's match at `at` ends; `at` itself if there is none. */
export function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

export const pastBlank = (text: string, at: number): number => past(BLANK, text, at);

function pastString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  throw new Malformed(start, "a string is not closed");
}

function pastBrackets(text: string, start: number): number {
  let depth = 0;
  for (let at = start; ; ) {
    const end = past(MARK, text, at);
    if (end === at) throw new Malformed(start, "a bracket is not closed");
    const mark = text[end - 1];
    at = mark === '"' ? pastString(text, end - 1) : mark === ";" ? pastBlank(text, end - 1) : end;
    if (mark !== '"' && mark !== ";") depth += "([{".includes(mark) ? 1 : -1;
    if (depth === 0) return at;
  }
}

/** The end of the value that starts at `start`. */
export function pastValue(text: string, start: number): number {
  const quote = "&^".includes(text[start]) ? start + 1 : start;
  if (text[quote] === '"') return pastString(text, quote);
  if (text[start] === "[" || text[start] === "{") return pastBrackets(text, start);
  let end = past(WORD, text, start);
  if (end === start) throw new Malformed(start, "a value is missing");
  // As in `Vector2(0, 1)` and `Array[int]([0, 1])`.
  while (past(OPENING, text, end) > end) end = pastBrackets(text, end);
  return end;
}

export class Variant {
  constructor(
    readonly source: Source,
    readonly start = 0,
    readonly end = start,
  ) {}

  get raw(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get place(): Place {
    return this.source.placeAt(this.start);
  }

  /** Whether a file holds it. One that is absent answers every question with nothing. */
  get stored(): boolean {
    return this.end > this.start;
  }

  get number(): number | undefined {
    return numberOf(this.raw);
  }

  get flag(): boolean | undefined {
    return this.raw === "true" ? true : this.raw === "false" ? false : undefined;
  }

  /** That of a String, a StringName or a NodePath. */
  get text(): string | undefined {
    if (this.type === "NodePath") return this.items[0]?.text;
    if (!/^[&^]?"/.test(this.raw)) return undefined;
    return this.raw
      .slice(this.raw.indexOf('"') + 1, -1)
      .replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, code: string) =>
        code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
      );
  }

  /** The name before its brackets, such as `Vector2` or `SubResource`. */
  get type(): string | undefined {
    return /^([A-Za-z]\w*)[ \t]*[([]/.exec(this.raw)?.[1];
  }

  /** An array's items or a constructor's arguments. A dictionary's are its keys and values by turns. */
  get items(): Variant[] {
    const items = parsing(this.source, () => this.split());
    // As in `Array[int]([0, 1])`.
    const [inner] = this.type === "Array" || this.type === "Dictionary" ? items : [];
    return inner ? parsing(this.source, () => inner.split()) : items;
  }

  private split(): Variant[] {
    const { source, type } = this;
    const { text } = source;
    let at = past(OPENING, text, this.start + (type?.length ?? 0));
    if (!this.stored || (!type && at === this.start)) return [];
    if (type && text[at - 1] === "[") at = past(OPENING, text, pastBrackets(text, at - 1));
    const items: Variant[] = [];
    for (at = pastBlank(text, at); at < this.end - 1; at = pastBlank(text, at)) {
      if (",:".includes(text[at])) at++;
      else {
        items.push(new Variant(source, at, pastValue(text, at)));
        at = items[items.length - 1].end;
      }
    }
    return items;
  }

  get isDictionary(): boolean {
    return this.type === "Dictionary" || this.raw.startsWith("{");
  }

  get entries(): Map<string, Variant> {
    const items = this.isDictionary ? this.items : [];
    return new Map(groupsOf(items, 2).map(([key, value]) => [key.text ?? key.raw, value]));
  }

  /** `holder` tells its node or resource from the file's others, since `object` is for people and need not. */
  literal(object: string, field: string, holder = object): Literal | undefined {
    if (this.number === undefined) return undefined;
    const literal = this.source.literalAt(this.start, this.end, object, field);
    return { ...literal, id: `${literal.file}#${holder}#${field}` };
  }
}

/** Godot stores a list of records as one flat array. */
export const groupsOf = (items: Variant[], size: number): Variant[][] =>
  Array.from({ length: Math.floor(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
