// The package's main file is CommonJS under "type": "module", which Node cannot load.
import Molang from "molangjs/dist/molang.esm.js";

/** A value at a time in an animation, in seconds. */
export type Signal = (time: number) => number;

export interface Evaluator {
  /** `fallback` is for a value that is absent. */
  compile(source: string | number | null | undefined, fallback: number): Signal;
  /** The names and expressions that have been met and taken as 0. */
  unknown: Set<string>;
}

const CLOCKS = new Set(["query.anim_time", "query.life_time", "time"]);
/** A bake must come out the same every time, so chance gives the middle of its range. */
const CHANCE = /math\.random(_integer)?(?=\()/g;
/** Nested loops can run for hours, and dice are chance again. */
const REFUSED = /loop\(|die_roll/;

/** Evaluates keys' values. `placeholders` is the project's lines of `name = value`, which stand in for a game's. */
export function molangEvaluator(placeholders: string): Evaluator {
  const unknown = new Set<string>();
  const parser = new Molang();
  const fallbacks = new Map<string, Signal>();
  let now = 0;
  parser.global_variables = { "query.midway": (low: number, high: number) => (low + high) / 2 };
  parser.variableHandler = (name) => {
    if (CLOCKS.has(name)) return now;
    // The parser takes a number such as .5 for a name.
    if (Number.isFinite(Number(name))) return Number(name);
    const fallback = fallbacks.get(name);
    if (!fallback) {
      unknown.add(name);
      return undefined;
    }
    // It is out of reach while it is worked out, since it may be defined by itself.
    fallbacks.delete(name);
    const value = fallback(now);
    fallbacks.set(name, fallback);
    return value;
  };

  const compile: Evaluator["compile"] = (source, fallback) => {
    const constant = Number(source ?? fallback);
    if (Number.isFinite(constant)) return () => constant;
    const expression = String(source).toLowerCase().replace(/\s/g, "").replace(CHANCE, "query.midway");
    const refuse = (): number => {
      unknown.add(String(source).trim().slice(0, 40));
      return 0;
    };
    if (REFUSED.test(expression) || isMalformed(expression)) return refuse;
    return (time) => {
      now = time;
      const value = parser.parse(expression);
      return Number.isFinite(value) ? value : refuse();
    };
  };

  for (const line of placeholders.split("\n")) {
    const [, name, value] = /^\s*([\w.]+)\s*=(.+)/.exec(line.toLowerCase()) ?? [];
    if (name) fallbacks.set(name.replace(/^q\./, "query.").replace(/^v\./, "variable."), compile(value, 0));
  }
  return { compile, unknown };
}

/** The parser makes 0 of what it cannot read, without a word. */
function isMalformed(expression: string): boolean {
  const unbalanced = expression.split("(").length !== expression.split(")").length;
  const strayComma = expression.includes(",") && !expression.includes("(");
  return unbalanced || strayComma || /[-+*/]$|[^\w.,;:?!<>=&|+*/(){}'-]/.test(expression);
}
