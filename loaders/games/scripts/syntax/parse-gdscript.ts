// GDScript's grammar for tree-sitter is published only as native code, so it is parsed here. A line that cannot be
// parsed is passed over, with the block under it.

import type { Place } from "../../../../locomotion/game/formula.ts";
import { stemOf } from "../../../scene/file-types.ts";
import type { Source } from "../../source.ts";
import {
  binary,
  type Class,
  chainOf,
  constant,
  type Expression,
  enumFields,
  type Field,
  type Method,
  Numbers,
  named,
  newClass,
  type Script,
  type Statement,
  UNKNOWN,
} from "./syntax.ts";

interface Token {
  kind: "text" | "number" | "word" | "sign" | "end";
  text: string;
  start: number;
  /** On the first token of a line: its indentation. */
  indent?: number;
  /** Whether it is inside brackets, where a new line ends nothing, unless it is in a lambda. */
  inside: boolean;
}

const TOKEN =
  /(?<skip>\\\r*\n|#.*|[^\S\n]+)|(?<line>\n[ \t]*)|(?<text>[&^r]?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])*'))|(?<unclosed>"[\s\S]*|'.*)|(?<number>0[xb][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d+)?)|(?<word>@?[\p{L}_][\p{L}\p{M}\d_]*)|(?<sign>\*\*|<<|>>|&&|\|\||->|[-+*/%&|^<>=!:]=|[\s\S])/giu;

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let [indent, depth]: [number | undefined, number] = [0, 0];
  for (const { groups = {}, index: start, 0: found } of text.matchAll(TOKEN)) {
    if (groups.line) indent = found.length - 1;
    if (groups.line || groups.skip) continue;
    const kind = groups.text ? "text" : groups.number ? "number" : groups.word ? "word" : "sign";
    // So that a bracket that is never closed spoils only its own function.
    if (indent === 0 && found === "func") depth = 0;
    tokens.push({ kind, text: found, start, indent, inside: depth > 0 });
    if (kind === "sign") depth = Math.max(0, depth + Number("([{".includes(found)) - Number(")]}".includes(found)));
    indent = undefined;
  }
  return [...tokens, { kind: "end", text: "", start: text.length, indent: -1, inside: false }];
}

/** From the loosest to the tightest. */
const LEVELS = ["or ||", "and &&", "not", "in", "== != < > <= >=", "|", "^", "&", "<< >>", "+ -", "* / %", "-x", "**"];
const BINDING = new Map(LEVELS.flatMap((signs, level) => signs.split(" ").map((sign) => [sign, level + 1] as const)));
const WORDS = new Map(Object.entries({ true: 1, false: 0, PI: Math.PI, TAU: 2 * Math.PI, INF: Infinity }));

class Unparsed extends Error {}

export const parseGdscript = (source: Source): Script => new Reader(source).script();

class Reader {
  private readonly tokens: Token[];
  private readonly numbers: Numbers;
  private readonly result: Script = { classes: [], errors: [] };
  private at = 0;
  /** The brackets that are open in the present statement. */
  private depth = 0;
  private indent = 0;
  private whole = false;

  constructor(private readonly source: Source) {
    this.tokens = tokensOf(source.text);
    this.numbers = new Numbers(source);
  }

  script(): Script {
    const own = newClass(stemOf(this.source.file), this.source.file);
    this.result.classes.push(own);
    while (this.next.kind !== "end") this.line(() => this.member(own));
    return this.result;
  }

  private get next(): Token {
    return this.tokens[this.at];
  }

  private get place(): Place {
    return this.source.placeAt(this.next.start);
  }

  /** Whether the statement's line goes on. */
  private get more(): boolean {
    return this.next.kind !== "end" && (this.next.indent === undefined || this.depth > 0);
  }

  private take(): Token {
    if (this.next.kind === "end") throw new Unparsed();
    return this.tokens[this.at++];
  }

  private accept(...texts: string[]): boolean {
    return texts.includes(this.next.text) && Boolean(this.take());
  }

  private continues(...texts: string[]): boolean {
    return this.more && this.accept(...texts);
  }

  private name(): string {
    if (this.next.kind !== "word") throw new Unparsed();
    return this.take().text;
  }

  private expect(text: string): void {
    if (!this.accept(text)) throw new Unparsed();
  }

  private line<T>(read: () => T[]): T[] {
    const [{ depth, indent }, start, place] = [this, this.at, this.place];
    [this.depth, this.indent] = [0, this.next.indent ?? indent];
    const own = this.indent;
    try {
      const made = read();
      this.accept(";");
      return made;
    } catch (error) {
      if (!(error instanceof Unparsed)) throw error;
      this.result.errors.push(place);
      this.at = start + 1;
      while (this.at < this.tokens.length && (this.next.inside || (this.next.indent ?? Infinity) > own)) this.at++;
      this.at = Math.min(this.at, this.tokens.length - 1);
      return [];
    } finally {
      [this.depth, this.indent] = [depth, indent];
    }
  }

  /** What follows a colon: the rest of the line, or the lines under it. */
  private block<T>(read: () => T[]): T[] {
    const [made, inline] = [[] as T[], this.next.indent === undefined];
    const goesOn = (): boolean => this.next.indent === undefined || (!inline && this.next.indent > this.indent);
    while (goesOn() && ![")", "]", "}", ","].includes(this.next.text)) made.push(...this.line(read));
    return made;
  }

  private body(): Statement[] {
    this.expect(":");
    return this.block(() => this.statement());
  }

  /** After its opening bracket. */
  private list<T>(close: string, read: () => T): T[] {
    const items: T[] = [];
    this.depth++;
    while (!this.accept(close)) {
      items.push(read());
      if (this.next.text !== close) this.expect(",");
    }
    this.depth--;
    return items;
  }

  private type(): string {
    let name = this.take().text;
    while (this.continues(".")) name = this.take().text;
    if (this.continues("[")) this.list("]", () => this.type());
    return name;
  }

  private member(owner: Class): never[] {
    const marks: string[] = [];
    while (/^(@\w+|static|export|onready|tool)$/.test(this.next.text)) {
      marks.push(this.take().text.replace("@", ""));
      if (this.continues("(")) this.list(")", () => this.expression());
    }
    if (this.next.kind === "end") return [];
    const place = this.place;
    const { text: word, kind } = this.take();
    if (word === "extends") owner.bases = [this.next.kind === "text" ? unquoted(this.take()) : this.type()];
    else if (word === "class_name") owner.name = this.take().text;
    else if (word === "func") {
      this.numbers.enter(owner.name, this.next.text, false);
      owner.methods.push(this.method(this.name().replace(/^_init$/, "new")));
    } else if (word === "var" || word === "const") {
      const field = this.field(owner, marks, word === "const");
      owner.fields.set(field.name, field);
    } else if (word === "signal") {
      const name = this.name();
      if (this.continues("(")) this.list(")", () => this.variable());
      owner.fields.set(name, { name, type: "Signal", value: null, place, keys: [] });
    } else if (word === "enum") {
      const name = this.next.text === "{" ? "" : this.take().text;
      this.expect("{");
      const members = this.list("}", () => this.variable());
      const fields = enumFields(
        members.map((one) => [one.name, one.value]),
        place,
      );
      if (name) this.result.classes.push({ ...newClass(name, owner.file), isEnum: true, fields });
      else for (const field of fields.values()) owner.fields.set(field.name, field);
    } else if (word === "class") {
      const inner = newClass(this.take().text, owner.file);
      this.result.classes.push(inner);
      if (this.accept("extends")) inner.bases = [this.type()];
      this.expect(":");
      this.block(() => this.member(inner));
    } else if (kind !== "text" && word !== "pass") throw new Unparsed();
    return [];
  }

  /** `name`, with any type and value. An exported one takes the type of its value. */
  private variable(inferred = false): Method["parameters"][number] {
    // As in `func log(...parts)`.
    while (this.accept("."));
    const name = this.name();
    const typed = this.more && this.next.text === ":" && this.tokens[this.at + 1].indent === undefined;
    const annotated = typed && !["set", "get"].includes(this.tokens[this.at + 1].text) && this.accept(":");
    let type = annotated && this.next.text !== "=" ? this.type() : "";
    const infers = inferred || annotated || this.next.text === ":=";
    if (!this.continues("=", ":=")) return { name, type, value: null };
    const [number, after] = this.tokens.slice(this.at + Number(this.next.text === "-"), this.at + 3);
    if (!type && infers && /^[\d_]+$/.test(number.text) && !BINDING.has(after?.text)) type = "int";
    this.whole = type === "int";
    const value = this.expression();
    this.whole = false;
    return { name, type, value };
  }

  private field(owner: Class, marks: string[], isConstant: boolean): Field {
    const place = this.place;
    this.numbers.enter(owner.name, this.next.text, true);
    const exported = marks.some((mark) => /^export(?!_(group|subgroup|category)$)/.test(mark));
    const variable = this.variable(exported);
    const field: Field = { ...variable, place, keys: exported ? [variable.name] : [], whole: variable.type === "int" };
    field.shared = isConstant || marks.includes("static");
    field.late = marks.includes("onready");
    if (!this.continues(":")) return field;
    this.block(() => {
      const which = this.take().text === "get" ? "get" : "set";
      if (this.accept("=")) {
        const { text: name } = this.take();
        const value: Expression = { kind: "call", callee: named(name), args: which === "set" ? [named("value")] : [] };
        const parameters = [{ name: "value", type: "", value: null }];
        field[which] = { name, parameters, body: [{ kind: "return", value, place }], text: "" };
        this.accept(",");
      } else field[which] = this.method(field.name);
      return [];
    });
    return field;
  }

  private method(name: string): Method {
    const { start } = this.next;
    const parameters = this.accept("(") ? this.list(")", () => this.variable()) : [];
    if (this.accept("->")) this.type();
    const body = this.next.text === ":" ? this.body() : [];
    return { name, parameters, body, text: this.source.text.slice(start, this.next.start) };
  }

  private statement(): Statement[] {
    const place = this.place;
    if (this.next.text.startsWith("@")) {
      this.take();
      if (this.continues("(")) this.list(")", () => this.expression());
      return [];
    }
    if (this.accept("pass", "breakpoint")) return [];
    if (this.accept("break")) return [{ kind: "break", place }];
    if (this.accept("continue")) return [{ kind: "continue", place }];
    if (this.accept("var", "const")) return [{ kind: "let", ...this.variable(), place }];
    if (this.accept("return")) {
      const bare = !this.more || [";", ")", ","].includes(this.next.text);
      return [{ kind: "return", value: bare ? UNKNOWN : this.expression(), place }];
    }
    if (this.accept("if", "elif")) {
      const [test, yes] = [this.expression(), this.body()];
      const goesOn = this.next.indent === this.indent;
      const no =
        goesOn && this.next.text === "elif" ? this.statement() : goesOn && this.accept("else") ? this.body() : [];
      return [{ kind: "if", test, yes, no, place }];
    }
    if (this.accept("while")) return [{ kind: "while", test: this.expression(), step: [], body: this.body(), place }];
    if (this.accept("for")) {
      const { name } = this.variable();
      this.expect("in");
      return [{ kind: "each", name, of: this.expression(), body: this.body(), place }];
    }
    if (this.tokens[this.at + 1]?.text !== "=" && this.accept("match")) {
      const value = this.expression();
      this.expect(":");
      return [{ kind: "let", name: "$", type: "", value, place }, ...chainOf(this.block(() => [this.case()]))];
    }
    const waits = this.next.text === "await";
    let value = this.expression();
    if (this.more && /^[-+*/%&|^]?=$/.test(this.next.text))
      value = { kind: "assign", operator: this.take().text.slice(0, -1), target: value, value: this.expression() };
    return [{ kind: "do", value, place }, ...(waits ? [{ kind: "wait" as const, place }] : [])];
  }

  private case(): Parameters<typeof chainOf>[0][number] {
    const place = this.place;
    const pattern = (): Expression => {
      if (this.accept("_")) return constant(1);
      if (this.accept("var")) return { kind: "is", of: named("$"), type: "Variant", bind: this.take().text };
      return binary("==", named("$"), this.expression());
    };
    let test = pattern();
    while (this.accept(",")) test = binary("or", test, pattern());
    if (this.accept("when")) test = binary("and", test, this.expression());
    return { test, body: this.body(), place };
  }

  private expression(): Expression {
    let value = this.operation(1);
    if (this.continues("if")) {
      const test = this.expression();
      this.expect("else");
      value = { kind: "choice", test, yes: value, no: this.expression() };
    }
    return value;
  }

  private operation(level: number): Expression {
    let left = this.operand();
    while (this.more) {
      const negated = this.next.text === "not" && this.tokens[this.at + 1].text === "in";
      const sign = negated ? "in" : this.next.text;
      const binding = BINDING.get(sign) ?? 0;
      if (binding < level || sign === "not") break;
      this.at += negated ? 2 : 1;
      left = binary({ "&&": "and", "||": "or" }[sign] ?? sign, left, this.operation(binding + 1));
      if (negated) left = { kind: "not", of: left };
    }
    return left;
  }

  private operand(): Expression {
    if (this.accept("not", "!")) return { kind: "not", of: this.operation(BINDING.get("not") as number) };
    if (this.accept("+", "~", "await")) return this.operand();
    const { start } = this.next;
    if (this.accept("-")) {
      const joined = this.next.kind === "number" && this.next.start === start + 1;
      return joined ? this.number(this.take(), start) : binary("*", constant(-1), this.operand());
    }
    for (let of = this.primary(); ; ) {
      if (this.continues(".")) of = { kind: "member", of, name: this.take().text };
      else if (this.continues("(")) of = { kind: "call", callee: of, args: this.list(")", () => this.expression()) };
      else if (this.continues("[")) of = { kind: "index", of, index: this.list("]", () => this.expression())[0] };
      else if (this.continues("as")) this.type();
      else if (this.continues("is")) {
        const negated = this.accept("not");
        of = { kind: "is", of, type: this.type() };
        if (negated) of = { kind: "not", of };
      } else return of;
    }
  }

  private number(token: Token, start = token.start): Expression {
    if (/^0[xb]/i.test(token.text)) return constant(Number(token.text.replaceAll("_", "")));
    return this.numbers.at(start, token.start + token.text.length, this.whole ? { whole: true } : {});
  }

  private primary(): Expression {
    const token = this.take();
    if (token.kind === "number") return this.number(token);
    if (token.kind === "text") return { kind: "text", value: unquoted(token) };
    if (token.text === "null") return { kind: "text", value: null };
    if (token.text === "func")
      return { kind: "lambda", method: this.method(this.next.kind === "word" ? this.take().text : "") };
    if (WORDS.has(token.text)) return constant(WORDS.get(token.text) as number);
    if (token.kind === "word") return named(token.text.replace(/^self$/, "this").replace(/^super$/, "base"));
    if (token.text === "(") return this.list(")", () => this.expression())[0] ?? UNKNOWN;
    if (token.text === "[") return { kind: "list", items: this.list("]", () => this.expression()) };
    if (token.text === "{") return { kind: "table", entries: this.list("}", () => this.entry()) };
    if (token.text !== "$" && token.text !== "%") throw new Unparsed();
    let path = token.text === "%" ? "%" : "";
    do {
      if (this.accept("%")) path += "%";
      path += this.next.kind === "text" ? unquoted(this.take()) : this.take().text;
      path += "/";
    } while (this.continues("/"));
    return { kind: "call", callee: named("get_node"), args: [{ kind: "text", value: path.slice(0, -1) }] };
  }

  private entry(): [Expression, Expression] {
    const key = this.expression();
    if (key.kind === "name" && this.accept("=")) return [{ kind: "text", value: key.name }, this.expression()];
    this.expect(":");
    return [key, this.expression()];
  }
}

const unquoted = ({ text }: Token): string => text.replace(/^[&^r]?("""|'''|"|')([\s\S]*)\1$/, "$2");
