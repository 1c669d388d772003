// One formula for all of a character's cases, from the formula that each of them came to.

import {
  type Changed,
  evaluate,
  type Formula,
  literalsOf,
  type Sense,
  type Situation,
  termsOf,
} from "../../../locomotion/game/formula.ts";
import { range } from "../../../math/numbers.ts";
import { close, TESTS } from "./model/terms.ts";

export interface Sample {
  pace: string;
  senses: Record<Sense, number>;
  formula: Formula;
}

const sense = (name: Sense): Formula => ({ sense: name });
const below = (left: Formula, right: Formula): Formula => ({ operator: "<", left, right });
const STEERED = below(0.01, sense("input"));
const DIRECTIONS = [
  below(sense("inputForward"), -0.1),
  below(0.1, sense("inputForward")),
  below(sense("inputRight"), -0.1),
  below(0.1, sense("inputRight")),
];
/** Where nothing in the script says at what point between half and full the stick makes a difference. */
const FULLY = below(0.75, sense("input"));

export const situationOf = ({ pace, senses }: Omit<Sample, "formula">, changed: Changed = {}): Situation => ({
  changed,
  senses,
  pace,
  parameters: {},
});

/** Other values for all the literals, so that two that happen to be equal are told apart. */
function stirred(formulas: Formula[]): Changed {
  const literals = new Map(formulas.flatMap(literalsOf).map((literal) => [literal.id, literal.value]));
  return Object.fromEntries([...literals].map(([id, value], i) => [id, value * (1 + 0.013 * Math.sqrt(i + 1))]));
}

/** `conditions` are those that the script itself tests, the likeliest first. */
export function fitFormula(samples: Sample[], conditions: Formula[]): Formula {
  const changes = [{}, stirred(samples.map(({ formula }) => formula))];
  const fits = (formula: Formula, sample: Sample): boolean =>
    changes.every((changed) => {
      const now = situationOf(sample, changed);
      return Math.abs(evaluate(formula, now) - evaluate(sample.formula, now)) < 1e-6;
    });
  const single = (some: Sample[]): Formula | undefined =>
    some.map(({ formula }) => formula).find((formula) => some.every((sample) => fits(formula, sample)));
  const paces = [...new Set(samples.map(({ pace }) => pace))].slice(1).map((pace): Formula => ({ pace }));
  const splits = [...conditions, STEERED, ...paces, ...DIRECTIONS, FULLY];

  const fit = (some: Sample[]): Formula => {
    const whole = single(some);
    if (whole !== undefined) return whole;
    const options = splits.flatMap((condition) => {
      const yes = some.filter((sample) => evaluate(condition, situationOf(sample)) !== 0);
      const sides = [yes, some.filter((sample) => !yes.includes(sample))];
      if (sides.some((side) => !side.length)) return [];
      const solved = sides.filter((side) => single(side) !== undefined).flat().length;
      // A threshold that happens to part two paces would stop doing so when their speeds were changed.
      const partsPaces =
        conditions.includes(condition) && !sides[0].some(({ pace }) => sides[1].some((other) => other.pace === pace));
      return [{ condition, sides, score: solved - (partsPaces ? 0.5 : 0) }];
    });
    const [best] = options.sort((a, b) => b.score - a.score);
    if (!best) return some[0].formula;
    const [yes, no] = best.sides.map(fit);
    if (yes === 1 && no === 0) return best.condition;
    return { condition: best.condition, yes, no };
  };
  return fit(samples);
}

const SENSES: Sense[] = ["speed", "forward", "right", "input", "inputForward", "inputRight"];

/** A formula as a plain product, if it is one: `walk × boost`, where the script took the length of a longer one. */
export function tidied(formula: Formula): Formula {
  const operators = termsOf(formula).flatMap((term) => ("operator" in term ? term.operator : []));
  if (operators.length < 2 || operators.some((operator) => TESTS.has(operator))) return formula;
  const literals = [...new Map(literalsOf(formula).map((literal) => [literal.id, literal])).values()];
  const situations = range(12).map((i): Situation => {
    const [angle, speed, input] = [0.3 + 1.7 * i, 0.1 * 1.7 ** i, 1 - i / 12];
    const [forward, right] = [speed * Math.cos(angle + 1), speed * Math.sin(angle + 1)];
    const senses = {
      speed,
      forward,
      right,
      input,
      inputForward: input * Math.cos(angle),
      inputRight: input * Math.sin(angle),
    };
    const changed = literals.map(({ id, value }, n) => [id, value * (i ? 3 ** Math.sin(7 * i * (n + 1)) : 1)]);
    return situationOf({ pace: "", senses }, Object.fromEntries(changed));
  });
  const [first] = situations;
  const powerOf = (id: string): number =>
    Math.log2(
      evaluate(formula, { ...first, changed: { ...first.changed, [id]: 2 * first.changed[id] } }) /
        evaluate(formula, first),
    );
  const powers = literals.map((literal) => ({ literal, power: Math.round(powerOf(literal.id)) }));
  const times = (left: Formula, right: Formula): Formula =>
    left === 1 ? right : right === 1 ? left : { operator: "*", left, right };
  for (const lead of [1, ...SENSES.map(sense)]) {
    const above = powers
      .filter(({ power }) => power === 1)
      .reduce((left, { literal }) => times(left, { literal }), lead);
    const product = powers
      .filter(({ power }) => power === -1)
      .reduce<Formula>((left, { literal }) => ({ operator: "/", left, right: { literal } }), above);
    const candidate = times(Number((evaluate(formula, first) / evaluate(product, first)).toPrecision(10)), product);
    if (situations.every((now) => close(evaluate(candidate, now), evaluate(formula, now), 1e-7))) return candidate;
  }
  return formula;
}
