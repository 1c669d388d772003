import { embed, sized } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { unknown } from "../figure/subjects.ts";
import type { SweepChoice } from "../state/choices.ts";
import type { Store } from "../state/store.ts";
import { courseSweep } from "./course-sweep.ts";
import { sweepView } from "./sweep-view.ts";
import type { Sweepable } from "./sweepable.ts";

/** A sweep of the parameters that its options name, which runs again when any other value changes. */
export function sweepFigure(
  of: Figure["of"],
  source: (store: Store, chosen?: SweepChoice) => Sweepable | undefined,
): Figure<SweepChoice> {
  return {
    kind: "chart",
    title: "Sweep",
    of,
    make(store, { x, y = null, metric = "", lines = false }) {
      const present = (): Sweepable | undefined => source(store, x && { x, y, metric, lines });
      let view: HTMLElement | undefined;
      return embed(() => {
        const sweepable = present();
        if (!sweepable) return store.character && "There is nothing to sweep.";
        const { keys, metrics } = sweepable;
        for (const axis of [x, y]) if (axis && !keys.includes(axis.key)) throw unknown("parameter", axis.key, keys);
        if (x && !Object.hasOwn(metrics, metric)) throw unknown("metric", metric, Object.keys(metrics));
        if (!view?.isConnected) view = sized(28, sweepView(store, present));
        return view;
      });
    },
  };
}

export const SWEEP_FIGURES = { sweep: sweepFigure("course", courseSweep) };
