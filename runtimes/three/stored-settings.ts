import { defaultOf } from "../../core/parameters.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { basesOf, KEYS, type Settings } from "../../locomotion/parameters/parameters.ts";
import type { Base } from "../../locomotion/shared-parameters.ts";

type StoredJump = Record<"wind_up_s" | "air_s" | "rise_m", number>;

/** The part of the JSON export that its defaults were worked out from. */
export interface Stored {
  tuning: Settings;
  /** Missing from the first release's exports. */
  set?: string[];
  rig: { legLength: number; height: number };
  gaits: Record<"walk" | "run", { speed_mps: number }>;
  jumps: { standing: StoredJump; running: StoredJump | null };
}

/** The export rounds its measurements to six places, and a default is at most a few times one of them. */
const ROUNDING = 1e-5;

/** The values that were set: those that the export lists, and any other that is not its default, as after an edit by hand. */
export function settingsIn({ tuning, set = [], rig, gaits, jumps: { standing, running } }: Stored): Settings {
  const build = {
    ...rig,
    walkSpeed: gaits.walk.speed_mps,
    runSpeed: gaits.run.speed_mps,
    windUp: Math.max(standing.wind_up_s, running?.wind_up_s ?? 0),
    rise: standing.rise_m,
    air: standing.air_s,
  };
  const bases = basesOf(build, tuning);
  const keys = KEYS.filter((key) => {
    const [value, usual] = [tuning[key], defaultOf<Base>(PARAMETERS[key], bases)];
    if (value === undefined) return false;
    return (
      set.includes(key) || (typeof value === "number" ? Math.abs(value - Number(usual)) > ROUNDING : value !== usual)
    );
  });
  return Object.fromEntries(keys.map((key) => [key, tuning[key]]));
}
