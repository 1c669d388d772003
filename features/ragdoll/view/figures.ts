import { untracked } from "@preact/signals-core";
import { embed } from "../../../components/figure/embed.ts";
import type { Figure, Figures } from "../../../components/figure/figure.ts";
import { loadPhysics } from "../physics/load.ts";
import { METRICS, type Metric, stiffnessCharts } from "./stiffness-charts.ts";

const againstStiffness = (metric: Metric): Figure => ({
  kind: "chart",
  title: `${metric.title} against stiffness`,
  of: "character",
  make(store) {
    const charts = stiffnessCharts([metric]);
    return embed(async () => {
      const { character, settings } = store;
      if (!character) return;
      const [moveset, physics] = [character.requireMoveset(settings), await loadPhysics(character.body)];
      if (physics.lack) throw new Error(`${character.name}: ${physics.lack}`);
      untracked(() => charts.update({ character, moveset, physics, settings }));
      return charts.element;
    });
  },
});

export const HIT_FIGURES: Figures = Object.fromEntries(
  METRICS.map((metric) => [metric.name, againstStiffness(metric)]),
);
