// The numbers of a user's game, as formulas over the numbers in its files. So changing one of those changes all that
// follows from it, as when a script divides by its top speed, or sets a blend's positions from its speeds.

/** Where something is written. */
export interface Place {
  /** From the game's folder, with forward slashes. */
  file: string;
  /** From 1. */
  line: number;
}

/** A number as it is written in one of the game's files, at the place where it takes effect. */
export interface Literal extends Place {
  /** Made of `file`, `object` and `field`, so it outlasts other edits to the file. */
  id: string;
  /** What holds it and what it is called, in the engine's own words: "Locomotion / Walk" and "Threshold". */
  object: string;
  field: string;
  value: number;
  /** Its characters without any suffix, and how many times they come earlier on the line. Empty where no file holds it yet. */
  text: string;
  earlier: number;
  /** Where no file holds it yet: how to add it by hand, as a sentence, and how it is written where that can be done. */
  byHand?: string;
  addition?: Addition;
  /** Whether the file allows only a whole number there. */
  whole?: boolean;
  /** What must be written after it once it has a fraction: C# takes `5` for a float, and `5.5` only as `5.5f`. */
  suffix?: string;
  /**
   * Others that must be written whenever this one is: with `to`, or else with this one's new value. They are a switch
   * that would undo the change, such as Unity's Automate Thresholds, and the copies that a character's other instances hold.
   * One with `bound` is an end of a blend space's axis, and is written only if the new value lies beyond it.
   */
  along?: { literal: Literal; to?: number; bound?: "min" | "max" }[];
}

/** New text for a file, with a number between `before` and `after`. */
export interface Addition {
  /** The line that it follows, as lines of its own, or that it goes into. */
  line: number;
  /** Within a line, it goes in front of the closing bracket that has so many before it. */
  bracket?: number;
  before: string;
  after: string;
}

/** Whether a change to it can be written, and is not for the user to make. */
export const isWritable = ({ text, addition }: Literal): boolean => text !== "" || addition !== undefined;

/** What a script may know of its character. It stands on the ground, and left and right are the character's own. */
export type Sense =
  /** m/s over the ground: in all, the way that it faces, and to its right. */
  | "speed"
  | "forward"
  | "right"
  /** The stick, from 0 to 1 in all and from −1 to 1 in those directions. */
  | "input"
  | "inputForward"
  | "inputRight";

export const OPERATORS = {
  "+": (a: number, b: number): number => a + b,
  "-": (a: number, b: number): number => a - b,
  "*": (a: number, b: number): number => a * b,
  "/": (a: number, b: number): number => (b === 0 ? 0 : a / b),
  min: Math.min,
  max: Math.max,
  hypot: Math.hypot,
  "<": (a: number, b: number): number => Number(a < b),
  "<=": (a: number, b: number): number => Number(a <= b),
  "==": (a: number, b: number): number => Number(a === b),
  and: (a: number, b: number): number => Number(a !== 0 && b !== 0),
  or: (a: number, b: number): number => Number(a !== 0 || b !== 0),
};

/** True is 1, and false is 0. */
export type Formula =
  /** A constant that no file holds, or that is not ours to change. */
  | number
  | { literal: Literal }
  | { sense: Sense }
  /** Whether the player is asking for that pace. */
  | { pace: string }
  /** The present value of one of the graph's parameters. */
  | { parameter: string }
  | { operator: keyof typeof OPERATORS; left: Formula; right: Formula }
  | { condition: Formula; yes: Formula; no: Formula };

/** Other values for some literals, by id. */
export type Changed = Readonly<Record<string, number>>;

/** All that a formula may ask. */
export interface Situation {
  changed: Changed;
  senses: Record<Sense, number>;
  pace: string;
  parameters: Record<string, number>;
}

/** Standing still, with the files as they are or with some values changed. */
export const atRest = (changed: Changed = {}): Situation => ({
  changed,
  senses: { speed: 0, forward: 0, right: 0, input: 0, inputForward: 0, inputRight: 0 },
  pace: "",
  parameters: Object.create(null),
});

export function evaluate(formula: Formula, now: Situation): number {
  if (typeof formula === "number") return formula;
  if ("literal" in formula) return now.changed[formula.literal.id] ?? formula.literal.value;
  if ("sense" in formula) return now.senses[formula.sense];
  if ("pace" in formula) return Number(formula.pace === now.pace);
  if ("parameter" in formula) return now.parameters[formula.parameter] ?? 0;
  if ("condition" in formula) return evaluate(evaluate(formula.condition, now) !== 0 ? formula.yes : formula.no, now);
  return OPERATORS[formula.operator](evaluate(formula.left, now), evaluate(formula.right, now));
}

/** A formula and all those inside it. */
export function termsOf(formula: Formula): Exclude<Formula, number>[] {
  if (typeof formula === "number") return [];
  if ("condition" in formula) return [formula, ...[formula.condition, formula.yes, formula.no].flatMap(termsOf)];
  return "operator" in formula ? [formula, ...termsOf(formula.left), ...termsOf(formula.right)] : [formula];
}

export const literalsOf = (formula: Formula): Literal[] =>
  termsOf(formula).flatMap((term) => ("literal" in term ? term.literal : []));
