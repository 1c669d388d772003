import { InputError } from "./errors.ts";
import { nearest } from "./nearest.ts";

export type Value = number | string | boolean;

/** A number, or a multiple of some quantity that depends on the character. */
export type Amount<Base extends string> = number | readonly [times: number, base: Base];

interface Described {
  label: string;
  /** One line. */
  help: string;
  /** The heading that its control goes under, where that is not the first word of its key. */
  group?: string;
}

export interface NumberParameter<Base extends string = string> extends Described {
  unit: string;
  default: Amount<Base>;
  /** What the slider covers. */
  range: readonly [Amount<Base>, Amount<Base>];
  /** What is accepted at all, ends included. */
  limits: readonly [number, number];
  /** A count, which takes no fraction. */
  whole?: boolean;
  /** What its box shows in place of 0, where that is no amount but leaves the matter to other parameters. */
  zero?: string;
}

export interface ChoiceParameter extends Described {
  /** The first is the default. */
  choices: readonly string[];
}

export interface SwitchParameter extends Described {
  on: boolean;
}

export type Parameter<Base extends string = string> = NumberParameter<Base> | ChoiceParameter | SwitchParameter;

const SWITCH_WORDS = new Map(
  Object.entries({ true: true, on: true, yes: true, 1: true, false: false, off: false, no: false, 0: false }),
);

export function defaultOf<Base extends string>(parameter: Parameter<Base>, bases: Record<Base, number>): Value {
  if ("choices" in parameter) return parameter.choices[0];
  return "on" in parameter ? parameter.on : amountOf(parameter.default, bases);
}

/** The values of a set of declarations, by key. */
export type ValuesOf<Declared> = {
  -readonly [Key in keyof Declared]: Declared[Key] extends { choices: readonly (infer Choice)[] }
    ? Choice
    : Declared[Key] extends { on: boolean }
      ? boolean
      : number;
};

export function amountOf<Base extends string>(amount: Amount<Base>, bases: Record<Base, number>): number {
  return typeof amount === "number" ? amount : amount[0] * bases[amount[1]];
}

/** Checks one value against its declaration. Text, as typed on a command line, is read as a number where one is due. */
export function checkValue(declared: Readonly<Record<string, Parameter>>, key: string, value: unknown): Value {
  if (!Object.hasOwn(declared, key)) throw new InputError(unknownKey(declared, key));
  const parameter = declared[key];
  if ("choices" in parameter) {
    if (typeof value === "string" && parameter.choices.includes(value)) return value;
    throw new InputError(`${key} must be one of ${parameter.choices.join(", ")}, not ${JSON.stringify(value)}.`);
  }
  if ("on" in parameter) {
    const on = SWITCH_WORDS.get(String(value).toLowerCase());
    if (on !== undefined) return on;
    throw new InputError(`${key} must be true or false, not ${JSON.stringify(value)}.`);
  }
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  const [low, high] = parameter.limits;
  if (typeof number === "number" && number >= low && number <= high && (!parameter.whole || Number.isInteger(number)))
    return number;
  throw new InputError(
    `${key} must be a ${parameter.whole ? "whole " : ""}number from ${low} to ${high}${parameter.unit && ` (${parameter.unit})`}, not ${JSON.stringify(value)}.`,
  );
}

export function unknownKey(declared: object, key: string): string {
  return `"${key}" is not a parameter. The nearest is "${nearest(key, Object.keys(declared))}".`;
}
