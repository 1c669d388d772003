// The little of C# and GDScript that bears on movement, as one tree for both.

import type { Literal, Place } from "../../../../locomotion/game/formula.ts";
import { resolve } from "../../../scene/sidecars.ts";
import type { Source } from "../../source.ts";

export type Expression =
  /** Without a literal, it is no number that a user would tune. */
  | { kind: "number"; value: number; literal?: Literal; isInteger?: boolean }
  | { kind: "text"; value: string | null }
  | { kind: "name"; name: string }
  | { kind: "member"; of: Expression; name: string }
  | { kind: "index"; of: Expression; index: Expression }
  /** `type` is the type argument, as in `GetComponent<Animator>()`. */
  | { kind: "call"; callee: Expression; args: Expression[]; type?: string }
  | { kind: "new"; type: string; namespace?: string; args: Expression[]; entries: [Expression, Expression][] }
  | { kind: "not"; of: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  /** `operator` is that of a compound assignment, or empty. */
  | { kind: "assign"; operator: string; target: Expression; value: Expression }
  | { kind: "choice"; test: Expression; yes: Expression; no: Expression }
  /** One that `casts` is `as`, and gives the value or null. */
  | { kind: "is"; of: Expression; type: string; bind?: string; casts?: boolean }
  /** Arguments that a call assigns to. One has a type where it declares the variable. */
  | { kind: "out"; target: Expression; type?: string }
  | { kind: "ref"; target: Expression; type?: string }
  | { kind: "lambda"; method: Method }
  | { kind: "list"; items: Expression[] }
  | { kind: "table"; entries: [Expression, Expression][] }
  | { kind: "unknown" };

export type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export type Statement = { place: Place } & (
  | { kind: "do" | "return"; value: Expression }
  | { kind: "let"; name: string; type: string; value: Expression | null }
  | { kind: "if"; test: Expression; yes: Statement[]; no: Statement[] }
  | { kind: "while"; test: Expression; step: Expression[]; body: Statement[] }
  | { kind: "each"; name: string; of: Expression; body: Statement[] }
  /** What a C# `break` leaves. */
  | { kind: "switch"; body: Statement[] }
  | { kind: "break" | "continue" | "wait" }
);

export interface Method {
  name: string;
  parameters: { name: string; type: string; value: Expression | null }[];
  body: Statement[];
  text: string;
}

export interface Field {
  name: string;
  /** Empty where it is not written. */
  type: string;
  value: Expression | null;
  place: Place;
  shared?: boolean;
  /** The keys that a scene may store it under, the present one first. There are none unless it is serialized. */
  keys: string[];
  whole?: boolean;
  /** GDScript's `@onready`. */
  late?: boolean;
  get?: Method;
  set?: Method;
}

/** A class, a struct or an enum. A constructor is the method `new`. */
export interface Class {
  name: string;
  file: string;
  namespace?: string;
  /** By name, or by a `res://` path. */
  bases: string[];
  fields: Map<string, Field>;
  methods: Method[];
  isEnum?: boolean;
}

export interface Script {
  /** In GDScript, the file's own is the first. */
  classes: Class[];
  /** The lines that could not be parsed. */
  errors: Place[];
}

export const UNKNOWN: Expression = { kind: "unknown" };
export const named = (name: string): Expression => ({ kind: "name", name });
export const constant = (value: number): Expression => ({ kind: "number", value });
export const binary = (operator: string, left: Expression, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});

/** The name that an expression is about. */
export const nameOf = (node: Expression): string => {
  if (node.kind === "call") return nameOf(node.callee);
  if (node.kind === "binary") return nameOf(node.left) || nameOf(node.right);
  return node.kind === "name" || node.kind === "member" ? node.name : "";
};

export const newClass = (name: string, file: string): Class => ({
  name,
  file,
  bases: [],
  fields: new Map(),
  methods: [],
});

/** Each member is one more than the last, unless it says otherwise. */
export function enumFields(members: [string, Expression | null][], place: Place): Map<string, Field> {
  let last = -1;
  return new Map(
    members.map(([name, given]) => {
      last = given?.kind === "number" ? given.value : last + 1;
      return [name, { name, type: "", value: constant(last), place, shared: true, keys: [] }];
    }),
  );
}

/** A `switch` or a `match`, whose tests are about a variable that holds its subject. */
export function chainOf(cases: { test: Expression; body: Statement[]; place: Place }[]): Statement[] {
  return cases.reduceRight<Statement[]>(
    (no, { test, body, place }) => [{ kind: "if", test, yes: body, no, place }],
    [],
  );
}

/** Names the numbers of a file by the member that they are in, and by what they are assigned to or else by their order. */
export class Numbers {
  private object = "";
  private member = "";
  private isField = false;
  private readonly counts = new Map<string, number>();

  constructor(private readonly source: Source) {}

  enter(object: string, member: string, isField: boolean): void {
    Object.assign(this, { object, member, isField });
  }

  at(start: number, end: number, traits: Pick<Literal, "whole" | "suffix"> = {}): Expression {
    const before = this.source.text.slice(Math.max(0, start - 80), start);
    const assigned = this.isField ? undefined : /(\w+)(?: *: *\w*)? *[*/]?= *$/.exec(before)?.[1];
    const key = `${this.object}.${this.member}.${assigned}`;
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    const name = assigned ? `${assigned}${count > 1 ? ` (${count})` : ""}` : `number ${count}`;
    const field = this.isField && count === 1 ? this.member : `${name} in ${this.member}`;
    const literal = { ...this.source.literalAt(start, end, this.object, field), ...traits };
    // Its order tells it apart in the id, and means nothing to a reader.
    if (!assigned && field !== this.member) literal.field = `the ${literal.text} in ${this.member}`;
    // In a method, 0 and 1 are arithmetic and not tuning.
    const plain = literal.value === 0 || (!this.isField && Math.abs(literal.value) === 1);
    const isInteger = /^-?[\d_]+[^.\w]/.test(this.source.text.slice(start, end + 1));
    return { kind: "number", value: literal.value, literal: plain ? undefined : literal, isInteger };
  }
}

/** A relative path from a folder or a node. null if it leads out of the topmost one. */
export const pathFrom = (start: string, path: string): string | null => resolve([], `${start}/${path}`.split("/"));
