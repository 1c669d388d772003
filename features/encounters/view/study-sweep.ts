import type { SweepChoice } from "../../../components/state/choices.ts";
import type { Store } from "../../../components/state/store.ts";
import type { Sweepable } from "../../../components/sweep/sweepable.ts";
import { InputError } from "../../../core/errors.ts";
import type { NumberParameter } from "../../../core/parameters.ts";
import type { Grid } from "../../../core/sweep.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameters/parameter-list.ts";
import { ENCOUNTER_KEYS, type EncounterKey } from "../model/parameters/parameters.ts";
import { STUDY_METRICS, sweepStudies } from "../model/study/sweep.ts";
import { encounterSweepTable } from "../tables/encounters.ts";
import { presentValue } from "./director-panel.ts";
import { planOf, studyPool } from "./plan.ts";

const FIRST: SweepChoice = {
  x: { key: "director.wakeRange", from: 2, to: 10 },
  y: null,
  metric: "hit_rate",
  lines: false,
};

/** The director's parameters, and a study's summary; undefined while the project file holds a wrong value. */
export function studySweep(store: Store, given?: SweepChoice): Sweepable | undefined {
  try {
    const plan = planOf(store);
    const { hours: _, ...metrics } = STUDY_METRICS;
    return {
      name: "encounter_sweep",
      runs: `studies of ${plan.hours} hours`,
      declared: ENCOUNTER_PARAMETERS,
      keys: ENCOUNTER_KEYS,
      metrics,
      chosen: given ?? store.choices.studySweep ?? FIRST,
      choose: (chosen) => store.choose({ studySweep: chosen }),
      counts: [9, 5, 4],
      rangeOf: (key) => (ENCOUNTER_PARAMETERS[key as EncounterKey] as NumberParameter).range.map(Number),
      settings: plan.settings,
      now: Object.fromEntries(ENCOUNTER_KEYS.map((key) => [key, presentValue(store, key)])),
      adopt: (values) => store.setInSections(values),
      inputs: [`${plan.hours} ${plan.seed}`, JSON.stringify(plan.speeds)],
      run: (grid, progress, signal) =>
        sweepStudies(studyPool(), plan, grid as Grid<EncounterKey>, progress, { signal }),
      table: (grid) => encounterSweepTable(grid as Grid<EncounterKey>),
      caveat: "",
      blank: "It does not apply here, or these values contradict the others.",
    };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
