import { clamp, lerp, range } from "../math/numbers.ts";
import { InputError } from "./errors.ts";
import { checkValue, type NumberParameter, type Parameter, unknownKey, type Value } from "./parameters.ts";
import { spread } from "./spread.ts";

/** One parameter of a sweep, with the values that it takes. */
export interface Axis<Key extends string = string> {
  key: Key;
  values: Value[];
}

/** A metric that a sweep can show. */
export interface Metric {
  label: string;
  unit: string;
  /** One line. */
  help: string;
  /** Set where less is plainly better. The others are a matter of feel. */
  least?: boolean;
}

type Metrics = Record<string, number | null>;

/** A sweep's combinations, and what each comes to. */
export interface Grid<Key extends string = string> {
  axes: Axis<Key>[];
  /** In the order of `cellsOf`. undefined is not yet run, and null could not be. */
  metrics: (Metrics | null | undefined)[];
}

/** At a few milliseconds each, more than this is a slip of the keyboard. */
const MOST_CELLS = 100_000;

/**
 * Reads `KEY=FROM:TO:COUNT`, `KEY=A,B,C`, or a bare `KEY` for every setting of a choice or a switch.
 *
 * @example
 * parseAxis(PARAMETERS, "turn.time=0.1:0.3:3"); // { key: "turn.time", values: [0.1, 0.2, 0.3] }
 */
export function parseAxis<Key extends string>(declared: Readonly<Record<Key, Parameter>>, text: string): Axis<Key> {
  const [name, ...rest] = text.split("=");
  const [key, spec] = [name.trim() as Key, rest.length > 0 ? rest.join("=") : undefined];
  if (!Object.hasOwn(declared, key)) throw new InputError(unknownKey(declared, key));
  const options = optionsOf(declared[key]);
  if (options && spec === undefined) return { key, values: options };
  if (spec !== undefined && !spec.includes(":"))
    return { key, values: [...new Set(spec.split(",").map((value) => checkValue(declared, key, value.trim())))] };
  if (options) throw new InputError(`${key} is not a number, so list its values: ${key}=${options.join(",")}.`);
  const parts = spec?.split(":") ?? [];
  if (parts.length !== 3) throw new InputError(`Write it as ${key}=FROM:TO:COUNT, or list its values with commas.`);
  const [from, to] = parts.slice(0, 2).map((end) => checkValue(declared, key, end) as number);
  const count = Number(parts[2]);
  if (!Number.isInteger(count) || count < 1 || count > MOST_CELLS)
    throw new InputError(`The count for ${key} must be a whole number from 1 to ${MOST_CELLS}, not "${parts[2]}".`);
  const { whole } = declared[key] as NumberParameter;
  return { key, values: whole ? [...new Set(spaced(from, to, count).map(Math.round))] : spaced(from, to, count) };
}

/** Every value of a choice or a switch; null for a number. */
export function optionsOf(parameter: Parameter): Value[] | null {
  return "choices" in parameter ? [...parameter.choices] : "on" in parameter ? [false, true] : null;
}

/** Evenly spaced, with both ends, and without the 0.30000000000000004 that plain arithmetic gives. */
export function spaced(from: number, to: number, count: number): number[] {
  return range(count).map((i) => (i === 0 ? from : Number(lerp(from, to, i / (count - 1)).toPrecision(12))));
}

/** Every combination of the axes' values. The last axis changes fastest. */
export function cellsOf<Key extends string>(axes: readonly Axis<Key>[]): Partial<Record<Key, Value>>[] {
  const twice = axes.find(({ key }, i) => axes.findIndex((other) => other.key === key) < i);
  if (twice) throw new InputError(`${twice.key} is varied twice.`);
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_CELLS) throw new InputError(`That is ${count} combinations, over the limit of ${MOST_CELLS}.`);
  return axes.reduce<Partial<Record<Key, Value>>[]>(
    (cells, { key, values }) => cells.flatMap((cell) => values.map((value) => ({ ...cell, [key]: value }))),
    [{}],
  );
}

/** The indices of `cellsOf`, a sparse grid first and then ever finer ones, so that a sweep shows its shape early. */
export function coarseToFine(axes: readonly Axis[]): number[] {
  const spacings = axes.reduce(
    (outer, { values }) =>
      // An index's lowest set bit is the spacing of the coarsest grid that holds it.
      outer.flatMap((spacing) =>
        values.map((_, i) => Math.min(spacing, i === 0 || i === values.length - 1 ? MOST_CELLS : i & -i)),
      ),
    [MOST_CELLS],
  );
  return [...spacings.keys()].sort((a, b) => spacings[b] - spacings[a]);
}

/** Fills in `metrics` on some `workers`, coarsest grid first, and calls `progress` with the count done after each batch. */
export async function fillGrid<Key extends string>(
  { axes, metrics }: Grid<Key>,
  workers: number,
  largestBatch: number,
  run: (cells: Partial<Record<Key, Value>>[]) => Promise<(Metrics | null)[]>,
  progress: (done: number, total: number) => void,
): Promise<void> {
  const [cells, order] = [cellsOf(axes), coarseToFine(axes)];
  const size = clamp(Math.floor(cells.length / (20 * workers)), 1, largestBatch);
  const batches = range(Math.ceil(order.length / size)).map((i) => order.slice(i * size, (i + 1) * size));
  let done = 0;
  // Two batches for each worker, so that none waits while the last result is drawn.
  await spread(batches, 2 * workers, async (batch) => {
    for (const [i, result] of (await run(batch.map((index) => cells[index]))).entries()) metrics[batch[i]] = result;
    done += batch.length;
    progress(done, cells.length);
  });
}

/** The next value above (1) or below (−1) `value` on an axis whose numbers rise; `value` itself at the end. */
export function neighbourOn({ values }: Axis, value: Value, direction: number): Value {
  if (typeof value !== "number") return values[values.indexOf(value) + direction] ?? value;
  const beyond = values.filter((each) => (Number(each) - value) * direction > 0);
  return beyond.at(direction > 0 ? 0 : -1) ?? value;
}
