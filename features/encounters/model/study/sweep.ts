import { InputError } from "../../../../core/errors.ts";
import type { JobPool } from "../../../../core/job-pool.ts";
import { fillGrid, type Grid, type Metric } from "../../../../core/sweep.ts";
import { type EncounterKey, type EncounterSettings, resolveEncounters, type Speeds } from "../parameters/parameters.ts";
import type { StudyJobs } from "./jobs.ts";
import type { Study } from "./study.ts";
import type { Summary } from "./summary.ts";

/** A study before its values are resolved, so that some can still be changed. */
export interface Plan extends Omit<Study, "tuning"> {
  settings: EncounterSettings;
  speeds?: Speeds;
}

/** It throws an InputError where the values contradict each other. */
export const studyOf = ({ settings, speeds, hours, seed }: Plan, over: EncounterSettings = {}): Study => ({
  tuning: resolveEncounters({ ...settings, ...over }, speeds),
  hours,
  seed,
});

/** The columns of the summary row, in order. */
export const STUDY_METRICS: Record<keyof Summary, Metric> = {
  hours: { label: "Hours", unit: "h", help: "Time spent exploring, over all players." },
  placements: { label: "Placements", unit: "", help: "How many creatures were placed." },
  hits: { label: "Hits", unit: "", help: "How many of them a player met." },
  hit_rate: { label: "Hit rate", unit: "", help: "The fraction of placements that a player met." },
  first_armed_min: { label: "First due", unit: "min", help: "The mean time until a player's first creature is due." },
  first_hit_min: {
    label: "First encounter",
    unit: "min",
    help: "The mean time to the first encounter, of players who had one.",
  },
  hit_rate_low: { label: "Hit rate, at least", unit: "", help: "The low end of its 95% interval." },
  hit_rate_high: { label: "Hit rate, at most", unit: "", help: "The high end of its 95% interval." },
  hits_per_hour: { label: "Encounters", unit: "/h", help: "How many are met in an hour of exploring." },
  between_hits_min: { label: "Between encounters", unit: "min", help: "The mean time from one to the next in a run." },
  met_share: { label: "Players who meet one", unit: "", help: "The fraction who do in their run." },
  searches: { label: "Searches", unit: "", help: "How many searches for a site were run.", least: true },
  examined: { label: "Fill cost", unit: "cells", help: "The mean of the cells that a search reads.", least: true },
};

/** Fills in a grid with summaries. A combination whose values contradict each other gets null, and `refused` hears why. */
export function sweepStudies(
  pool: JobPool<StudyJobs>,
  plan: Plan,
  grid: Grid<EncounterKey>,
  progress: (done: number, total: number) => void,
  { signal, refused }: { signal?: AbortSignal; refused?: (message: string) => void } = {},
): Promise<void> {
  const summaryOf = async (cell: object): Promise<Summary | null> => {
    try {
      return await pool.ask("summary", studyOf(plan, cell), { signal });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused?.(error.message);
      return null;
    }
  };
  return fillGrid(grid, pool.size, 1, (cells) => Promise.all(cells.map(summaryOf)), progress);
}
