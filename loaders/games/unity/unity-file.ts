// Unity's text format: YAML documents, one to an object, each after a `--- !u!CLASS &ID` line. A scene can hold a
// hundred megabytes of them, so it is split by those lines, and a document is parsed only when it is asked for.

import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { attempt } from "../../../core/errors.ts";
import { lazy } from "../../../core/memo.ts";
import type { Literal, Place } from "../../../locomotion/game/formula.ts";
import { overLimit } from "../../scene/limits.ts";
import { numberOf, type Source } from "../source.ts";
import { checkGameLimit } from "../unreadable.ts";

/** Unity's class ids. */
export const CLASS = {
  gameObject: 1,
  transform: 4,
  rigidbody: 54,
  animationClip: 74,
  animatorController: 91,
  animator: 95,
  animation: 111,
  monoBehaviour: 114,
  skinnedMeshRenderer: 137,
  characterController: 143,
  navMeshAgent: 195,
  blendTree: 206,
  overrideController: 221,
  rectTransform: 224,
  prefabInstance: 1001,
} as const;

/** Ids have 64 bits, so they stay text. Without a `guid`, the object is in the same file. */
export interface Reference {
  id: string;
  guid?: string;
}

/** Lists that are most of a model's `.meta` file, and the overrides that are most of a prefab instance. */
const UNUSED = [
  /^( +)(?:transformMask|curves|events|human|skeleton):\r?\n(?:\1[ -].*\r?\n)+/gm,
  /^ +- target: [^}]{0,200}\}\s+propertyPath: m_Local(?:Position|Rotation)\.[^}]{0,200}\}/gm,
];

const OPTIONS = { schema: "failsafe", uniqueKeys: false, prettyErrors: false } as const;
const NOT_YAML = "It is not valid YAML here, so some of its values may be missed. Restore it from version control.";

/** A part of a YAML document. One that is absent reads as empty. */
export class Value {
  constructor(
    private readonly node: unknown,
    private readonly source: Source,
    /** Of the document in the file. */
    private readonly offset: number,
  ) {}

  static parse(source: Source, start: number = 0, end: number = source.text.length): Value {
    const blank = (part: string): string => " ".repeat(part.length);
    const text = UNUSED.reduce(
      (rest, pattern) => rest.replace(pattern, (part) => `${blank(part.slice(1))}\n`),
      // Converting line ends twice doubles the carriage return.
      source.text.slice(start, end).replace(/\r(?=\r)/g, " "),
    )
      // Unity closes a string that ends in a line break at the margin, which YAML does not allow.
      .replace(/(?<![\r\n])[\r\n]+(?='\r?$)/gm, blank);
    const tooLarge =
      overLimit("objectCharacters", text.length) && overLimit("objectCharacters", text.replace(/ +/g, "").length);
    // The parser overflows the stack on deep nesting.
    const document = tooLarge ? undefined : attempt(() => parseDocument(text, OPTIONS));
    if (!document || document.errors.length > 0)
      source.warn(start + (document?.errors[0].pos[0] ?? 0), tooLarge ?? NOT_YAML);
    return new Value(document?.contents, source, start);
  }

  get(key: string): Value {
    return this.wrap(isMap(this.node) ? this.node.get(key, true) : undefined);
  }

  get items(): Value[] {
    return isSeq(this.node) ? this.node.items.map((item) => this.wrap(item)) : [];
  }

  get entries(): [string, Value][] {
    return isMap(this.node) ? this.node.items.map(({ key, value }) => [this.wrap(key).text, this.wrap(value)]) : [];
  }

  /** Of a C++ map, which is a list of `first` and `second`. Old versions put each under `data`. */
  get pairs(): [Value, Value][] {
    return [...this.items, ...this.entries.map(([, pair]) => pair)].map((pair) => [
      pair.get("first"),
      pair.get("second"),
    ]);
  }

  get text(): string {
    return isScalar(this.node) ? String(this.node.value ?? "") : "";
  }

  get number(): number | undefined {
    if (/^-?\d+,\d+$/.test(this.text))
      this.warn(`${this.text} is not read as a number. If it is one, write ${this.text.replace(",", ".")}.`);
    return numberOf(this.text);
  }

  get on(): boolean {
    return Boolean(this.number);
  }

  /** null where it refers to nothing. */
  get reference(): Reference | null {
    return referenceTo(this.get("fileID").text, this.get("guid").text);
  }

  /** The number with its place. `owner` tells it from those of other objects that have the same name. */
  literal(object: string, field: string, owner: string): Literal | undefined {
    if (!isScalar(this.node) || !this.node.range || this.number === undefined) return undefined;
    const start = this.source.text.indexOf(this.text, this.offset + this.node.range[0]);
    const literal = this.source.literalAt(start, start + this.text.length, object, field);
    return { ...literal, id: `${literal.id}#${owner}` };
  }

  /** Its numbers, strings and references, by the property paths that overrides use. */
  flatten(path: string = "", depth: number = 0): [string, Value][] {
    checkGameLimit("gameDepth", depth, this.source.file);
    if (isSeq(this.node)) return this.items.flatMap((item, i) => item.flatten(`${path}.Array.data[${i}]`, depth + 1));
    if (!isMap(this.node) || this.node.has("fileID")) return [[path, this]];
    return this.entries.flatMap(([key, value]) => value.flatten(path ? `${path}.${key}` : key, depth + 1));
  }

  warn(text: string): void {
    this.source.warn(this.offset + ((isNode(this.node) && this.node.range?.[0]) || 0), text);
  }

  private wrap(node: unknown): Value {
    return new Value(node, this.source, this.offset);
  }
}

const referenceTo = (id: string = "", guid: string = ""): Reference | null =>
  /^-?[1-9]\d*$/.test(id) ? { id, ...(guid && { guid }) } : null;

const REFERENCE = String.raw`\{\s*fileID:\s+(-?\d+)(?:\s*,\s*guid:\s+(\w+))?`;
const linkPatterns = new Map<string, RegExp>();

/** Every reference in some text, or those that follow `prefix`. */
export const referencesIn = (text: string, prefix: string = ""): Reference[] =>
  [...text.matchAll(new RegExp(prefix + REFERENCE, "g"))].flatMap(([, id, guid]) => referenceTo(id, guid) ?? []);

/** One object's document. */
export class Stored {
  private parsed?: Value;

  constructor(
    readonly source: Source,
    readonly classId: number,
    readonly id: string,
    /** Whether it only stands for an object of a prefab instance, so that others can refer to that. */
    readonly stripped: boolean,
    private readonly start: number,
    private readonly end: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get place(): Place {
    return this.source.placeAt(this.start);
  }

  get body(): Value {
    this.parsed ??= Value.parse(this.source, this.start, this.end);
    return this.parsed.entries[0]?.[1] ?? this.parsed;
  }

  private flat?: [string, Value][];

  /** Its values by property path. */
  fields(): [string, Value][] {
    this.flat ??= this.body.flatten();
    return this.flat;
  }

  /** One of Unity's own references, by its names in new and old versions. It spares parsing a hierarchy to walk it. */
  link(keys: string): Reference | null {
    const pattern = linkPatterns.get(keys) ?? new RegExp(` (?:${keys}):\\s+${REFERENCE}`);
    linkPatterns.set(keys, pattern);
    const match = pattern.exec(this.text);
    return referenceTo(match?.[1], match?.[2]);
  }
}

const TWICE = "Two of its objects have one id, as after a bad merge, and the later is read. Remove one of them.";

export class UnityFile {
  constructor(readonly source: Source) {}

  readonly objects = lazy((): Map<string, Stored> => {
    const { text } = this.source;
    const headers = [...text.matchAll(/^--- !u!(\d+) &(-?\d+)( +stripped)?.*\r*\n/gm)];
    const seen = new Set<string>();
    for (const { 2: id, index } of headers) if (seen.size === seen.add(id).size) this.source.warn(index, TWICE);
    return new Map(
      headers.map(({ 0: line, 1: classId, 2: id = "", 3: stripped, index }, i) => [
        id,
        new Stored(
          this.source,
          Number(classId),
          id,
          !!stripped,
          index + line.length,
          headers[i + 1]?.index ?? text.length,
        ),
      ]),
    );
  });

  private readonly byClass = new Map<number, Stored[]>();

  /** Those that it holds itself. */
  all(classId: number): Stored[] {
    const found =
      this.byClass.get(classId) ??
      [...this.objects().values()].filter((one) => one.classId === classId && !one.stripped);
    this.byClass.set(classId, found);
    return found;
  }
}
