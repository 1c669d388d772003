import { amountOf, type NumberParameter } from "../../core/parameters.ts";
import type { Grid } from "../../core/sweep.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { basesOf, type Key, keysFor, resolveTuning } from "../../locomotion/parameters/parameters.ts";
import type { Base } from "../../locomotion/shared-parameters.ts";
import { metricsOf } from "../../locomotion/tuner/metrics.ts";
import { runSweep, type Sweep } from "../../locomotion/tuner/run-sweep.ts";
import { sweepTable } from "../../tables/tuning.ts";
import { labFor } from "../jobs/lab.ts";
import type { SweepChoice } from "../state/choices.ts";
import type { Store } from "../state/store.ts";
import type { Sweepable } from "./sweepable.ts";

const FIRST: SweepChoice = { x: { key: "turn.time" }, y: { key: "move.accel" }, metric: "unlocked_mps", lines: false };

/** The character's parameters, and what a run of the course comes to. */
export function courseSweep(store: Store, given?: SweepChoice): Sweepable | undefined {
  const { character, settings, course, choices } = store;
  const moveset = character?.moveset(settings);
  if (!character || !moveset) return undefined;
  const [characterMetrics, metrics, typed] = [
    characterMetricsOf(moveset),
    metricsOf(course),
    given ?? choices.sweep ?? FIRST,
  ];
  const chosen = typed.metric in metrics ? typed : { ...typed, metric: FIRST.metric };
  const sweepOf = (grid: Grid): Sweep => ({ ...(grid as Grid<Key>), settings, course });
  return {
    name: "sweep",
    runs: "runs of the course",
    declared: PARAMETERS,
    keys: keysFor(Boolean(character.puppet)),
    metrics,
    chosen,
    choose: (sweep) => store.choose({ sweep }),
    counts: [49, 17, 13],
    rangeOf: (key) =>
      (PARAMETERS[key as Key] as NumberParameter<Base>).range.map((end) =>
        Number(amountOf(end, basesOf(characterMetrics, {})).toPrecision(2)),
      ),
    settings,
    now: resolveTuning(characterMetrics, settings),
    adopt: (values) => store.tune({ ...settings, ...values }),
    inputs: [character, course],
    run: (grid, progress, signal) => runSweep(labFor(store, character), sweepOf(grid), progress, signal),
    table: (grid) => sweepTable(sweepOf(grid)),
    caveat: settings["feet.lock"] && /^slide_/.test(chosen.metric) ? "The foot lock is on." : "",
    blank: /^lock_/.test(chosen.metric) ? "Turn on the foot lock to chart it." : "It does not apply on this course.",
  };
}
