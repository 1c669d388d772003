import { InputError } from "../../../../core/errors.ts";
import { checkValue, defaultOf, type ValuesOf } from "../../../../core/parameters.ts";
import { sum } from "../../../../math/numbers.ts";
import { ENCOUNTER_PARAMETERS } from "./parameter-list.ts";

export type EncounterKey = keyof typeof ENCOUNTER_PARAMETERS;
export type EncounterTuning = ValuesOf<typeof ENCOUNTER_PARAMETERS>;
/** Only what differs from the defaults. */
export type EncounterSettings = Partial<EncounterTuning>;
export type Rule = EncounterTuning["director.rule"];
type NumberKey = { [Each in EncounterKey]: EncounterTuning[Each] extends number ? Each : never }[EncounterKey];

/** A character's tuned speeds, in m/s. */
export interface Speeds {
  walk: number;
  run: number;
}

export const ENCOUNTER_KEYS = Object.keys(ENCOUNTER_PARAMETERS) as EncounterKey[];

/** In a second. Inside the simulation, time is in ticks. */
export const TICKS = 20;
export const ticksIn = (seconds: number): number => Math.round(seconds * TICKS);
export const minutesOf = (ticks: number): number => ticks / (60 * TICKS);

/** The first of each pair may not be above the second. */
const ORDERS: [NumberKey, NumberKey, string][] = [
  ["director.thresholdMin", "director.thresholdMax", "no threshold lies between them"],
  ["director.bandMin", "director.bandMax", "no depth lies between them"],
  ["director.bandMax", "director.fillDepth", "the band is deeper than the fill"],
  ["director.bandMin", "director.fillCells", "the fill has too few cells to reach the band"],
  ["director.sideMin", "director.sideMax", "no offset lies between them"],
  ["director.wakeAlways", "director.wakeRange", "it would always wake from beyond its range"],
  ["director.bandMin", "director.abandonRange", "a creature would be abandoned as it is placed"],
  ["explorer.walkSpeed", "explorer.sprintSpeed", "a sprint would be slower than a walk"],
];

/** Each kind of stop: its length, and the time on the move between two. */
const RESTS: [NumberKey, NumberKey][] = [
  ["explorer.idleFor", "explorer.idleEvery"],
  ["explorer.awayFor", "explorer.surfaceEvery"],
  ["explorer.awayFor", "explorer.leaveEvery"],
];
/** Time at rest may be this many times the time on the move. The sliders stay under it. */
const MOST_REST = 50;

/** Throws an InputError that names the first key or value that is wrong. */
export function checkEncounterSettings(settings: Readonly<Record<string, unknown>>): EncounterSettings {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, checkValue(ENCOUNTER_PARAMETERS, key, value)]),
  );
}

/** Every parameter's value. It throws an InputError that names the keys where they contradict each other. */
export function resolveEncounters(settings: EncounterSettings = {}, speeds?: Speeds): EncounterTuning {
  const tuning = Object.fromEntries(
    ENCOUNTER_KEYS.map((key) => [key, settings[key] ?? defaultOf<never>(ENCOUNTER_PARAMETERS[key], {})]),
  ) as EncounterTuning;
  if (tuning["explorer.speeds"] === "tuned") {
    if (!speeds) throw new InputError("explorer.speeds is tuned, and there is no character that walks or runs.");
    const { walk, run } = speeds;
    const own = { "explorer.walkSpeed": Math.min(walk, run), "explorer.sprintSpeed": Math.max(walk, run) };
    Object.assign(tuning, checkEncounterSettings(own));
  }
  const named = (key: NumberKey): string => `${key} (${Number(tuning[key].toPrecision(6))})`;
  const refuse = (low: NumberKey, high: NumberKey, result: string): never => {
    throw new InputError(`${named(low)} is above ${named(high)}, so ${result}.`);
  };
  for (const [low, high, result] of ORDERS) if (tuning[low] > tuning[high]) refuse(low, high, result);
  // A run lasts until its time is counted, so some of it must count.
  const pace = tuning["explorer.sprintShare"] < 0.05 ? "explorer.walkSpeed" : "explorer.sprintSpeed";
  if (tuning["director.countedSpeed"] > tuning[pace]) refuse("director.countedSpeed", pace, "time would hardly count");
  const rests = RESTS.map(([length, every]) => ({ length, every, fraction: tuning[length] / tuning[every] }));
  if (sum(rests.map(({ fraction }) => fraction)) > MOST_REST) {
    const [{ length, every }] = rests.sort((a, b) => b.fraction - a.fraction);
    refuse(length, every, "the explorer would hardly move");
  }
  if (tuning["director.rule"] === "natural" && tuning["natural.attempts"] * tuning["natural.success"] > 1)
    throw new InputError(
      `${named("natural.attempts")} times ${named("natural.success")} is over one spawn a second, which is no rare creature.`,
    );
  if (tuning["director.rule"] === "flood" && tuning["director.trailGap"] >= tuning["director.bandMax"])
    throw new InputError(
      `${named("director.trailGap")} is not below ${named("director.bandMax")}, so every site would be too near the player.`,
    );
  return tuning;
}
