import { untracked } from "@preact/signals-core";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { TradeOff } from "../../locomotion/tuner/trade-off.ts";
import type { Side } from "../../tables/tuning.ts";
import { tradeOffChart } from "../charts/trade-off-chart.ts";
import { blendChart, jumpChart, turnChart } from "../charts/tune-charts.ts";
import { html } from "../dom.ts";
import { embed } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { playheadOf, requireOutcome } from "../figure/subjects.ts";
import type { Outcome } from "../state/outcome.ts";
import type { Playhead } from "../state/playhead.ts";
import { comparisonTable } from "./compare-panel.ts";
import { jumpTable } from "./jump-table.ts";
import { slideTable } from "./slide-table.ts";
import { speedsPanel } from "./speeds-panel.ts";

type Draw = (outcome: Outcome, playhead: Playhead, width: number) => Node | string;

/** The page calls `draw` on the run that is on its stage. */
export const ofCourse = (kind: Figure["kind"], title: string, draw: Draw): Figure & { draw: Draw } => ({
  kind,
  title,
  of: "course",
  draw,
  make: (store) =>
    embed((width) => {
      const outcome = requireOutcome(store);
      return outcome && draw(outcome, playheadOf(store), width);
    }),
});

const segments: Figure = {
  kind: "table",
  title: "Slide in each part of the course",
  of: "course",
  make(store) {
    const playhead = playheadOf(store);
    const table = slideTable(store, (time) => {
      playhead.play(false);
      playhead.seek(time);
      table.markAt(time);
    });
    return embed(() => {
      const outcome = requireOutcome(store);
      if (outcome) untracked(() => table.update(outcome));
      return outcome && table.element;
    });
  },
};

const comparison: Figure<{ against: Settings; label: string }> = {
  kind: "table",
  title: "What differs",
  of: "course",
  make: (store, { against = {}, label = "Defaults" }) =>
    comparisonTable(store, () => ({ name: label, settings: against }), label),
};

/** A search takes too long to run for each reader, so its cell holds what it found. */
const tradeOff: Figure<{ points: TradeOff[]; before: Side; after: Side }> = {
  kind: "chart",
  title: "Slide against responsiveness",
  of: "character",
  make: (_, { points = [], before, after }) =>
    embed((width) => {
      if (!before || !after) throw new Error("This chart is added from the results of Auto-tune, on the Tune page.");
      return html`<div>${tradeOffChart(points, before, after, width).firstChild}</div>`;
    }),
};

export const TUNE_FIGURES = {
  jump: ofCourse("chart", "Jump", jumpChart),
  turn: ofCourse("chart", "Turn", turnChart),
  blend: ofCourse("chart", "Blend by speed", (outcome, _, width) => blendChart(outcome, width)),
  speeds: { kind: "chart", title: "Speeds that the clips cover", of: "character", make: speedsPanel } as Figure,
  "trade-off": tradeOff,
  jumps: ofCourse("table", "Jumps", jumpTable),
  segments,
  comparison,
};
