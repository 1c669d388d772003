import { best } from "../../math/numbers.ts";
import { type Guess, OVERRIDDEN } from "./evidence.ts";

/** Thigh plus shin of an adult, in metres. */
const HUMAN_LEG = 0.85;

/** From a mouse to a nine-metre boss. A stated unit that gives legs outside this is taken for a mistake. */
const PLAUSIBLE_LEG = [0.025, 6];

const UNITS: [name: string, metres: number][] = [
  ["metres", 1],
  ["centimetres", 0.01],
  ["millimetres", 0.001],
  ["inches", 0.0254],
  ["decimetres", 0.1],
  ["feet", 0.3048],
  // Capture converted from ASF/AMC keeps that format's usual length factor.
  ["Acclaim units (1/0.45 inch)", 0.0254 / 0.45],
];

/** `leg` is thigh plus shin in the file's units. */
export function findUnit(
  leg: number,
  legs: number,
  stated: number | null,
  override: number | undefined,
): Guess<number> {
  if (override !== undefined) return { value: override, reason: OVERRIDDEN };
  const plausible = (metres: number): boolean => leg * metres >= PLAUSIBLE_LEG[0] && leg * metres <= PLAUSIBLE_LEG[1];
  if (stated !== null && plausible(stated)) return { value: stated, reason: "the file says so" };

  const legsOf = (metres: number): string => `legs of ${Number((leg * metres).toPrecision(3))} m`;
  const doubt = stated === null ? "the file gives no unit" : `the file's own unit gives ${legsOf(stated)}`;
  // Exporters go wrong by a factor of 100, so a unit may also be a hundredth or a hundred times a usual one.
  const slipped = (stated === null ? [] : [0.01, 100]).flatMap((factor) =>
    UNITS.map(([name, metres]): [string, number] => [`${name} × ${factor}`, metres * factor]),
  );
  const misfit = ([, metres]: [string, number]): number => Math.abs(Math.log((leg * metres) / HUMAN_LEG));
  const human =
    legs === 2
      ? best([...UNITS, ...slipped], (unit) => -misfit(unit) - (UNITS.indexOf(unit) in [0, 1] ? 0 : 0.05))
      : undefined;
  if (human && misfit(human) < 0.27)
    return { value: human[1], reason: `guessed: ${doubt}, and ${human[0]} give a person's ${legsOf(human[1])}` };
  const metric = best(
    [...UNITS.slice(0, 3), ...slipped.filter(([name]) => /^(centi)?metres/.test(name))],
    (unit) => -misfit(unit),
  );
  if (metric && misfit(metric) < 1.6 && (legs > 2 || stated !== null || (metric[1] >= 0.01 && misfit(metric) < 1.1))) {
    return { value: metric[1], reason: `guessed: ${doubt}, and ${metric[0]} give ${legsOf(metric[1])}` };
  }
  return {
    value: HUMAN_LEG / leg,
    reason: `guessed: ${doubt} and no usual one fits, so it is scaled to an adult's ${legsOf(HUMAN_LEG / leg)}`,
  };
}

export const isGuessed = (unit: Guess<number>): boolean => unit.reason.startsWith("guessed");
