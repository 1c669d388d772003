import { InputError } from "../../core/errors.ts";
import { type JobPool, jobServer } from "../../core/job-pool.ts";
import { type AnimationSet, movesetsOf } from "../controller/animation-set.ts";
import type { Course } from "../course/course.ts";
import type { Moveset } from "../moveset/moveset.ts";
import { ANIMATOR_KEYS, type NumberKey, type Settings } from "../parameters/parameters.ts";
import { assess } from "./assess.ts";
import { EFFECTS } from "./effects.ts";
import type { Metrics } from "./metrics.ts";
import { type TradeOff, tradeOffAt } from "./trade-off.ts";
import { type Tuned, type TuneRequest, tune } from "./tune.ts";

/** The tuner's jobs for one character. Each takes and gives plain data, so a worker can do any of them. */
export class Lab {
  private readonly movesetAt: (settings: Settings) => Moveset | null;

  constructor(animationSet: AnimationSet) {
    this.movesetAt = movesetsOf(animationSet);
  }

  /** The metrics of each of some cells of a sweep; null where its thresholds leave no clip that walks. */
  sweep({ cells, course }: { cells: Settings[]; course: Course }): (Metrics | null)[] {
    return cells.map((settings) => {
      const moveset = this.movesetAt(settings);
      return moveset && assess(moveset, settings, course).metrics;
    });
  }

  /** The metric that `key` affects, at each of `values`. */
  curve(job: { key: NumberKey; values: number[]; settings: Settings; course: Course }): (number | null)[] {
    const { key, values, settings, course } = job;
    return values.map((value) => {
      const varied = { ...settings, [key]: value };
      // A threshold's own metric is measured afresh, which is quicker than a moveset for each value.
      const moveset = this.movesetAt(ANIMATOR_KEYS.includes(key) ? varied : settings);
      return moveset && (EFFECTS[key]?.of(moveset, varied, course) ?? null);
    });
  }

  tune(request: TuneRequest, progress?: (fraction: number) => void): Tuned {
    return tune(this.driven(request.settings), request, progress);
  }

  tradeOff({ request, slowdown }: { request: TuneRequest; slowdown: number }): TradeOff {
    return tradeOffAt(this.driven(request.settings), request, slowdown);
  }

  private driven(settings: Settings): Moveset {
    const moveset = this.movesetAt(settings);
    if (!moveset) throw new InputError("No clip walks or runs forward, so there is nothing to tune.");
    return moveset;
  }
}

export type LabPool = JobPool<Lab>;

export const server = jobServer((animationSet: AnimationSet) => new Lab(animationSet));
