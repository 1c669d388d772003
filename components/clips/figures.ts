import { untracked } from "@preact/signals-core";
import {
  type ClipView,
  clipView,
  footChart,
  footfallChart,
  hipChart,
  progressChart,
  speedChart,
} from "../charts/clip-charts.ts";
import { COMPARISONS, compareChart } from "../charts/compare-chart.ts";
import { footprintChart } from "../charts/footprint-chart.ts";
import { html } from "../dom.ts";
import { embed, sized } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { clipOf, playheadOf, unknown } from "../figure/subjects.ts";
import { follow } from "../reactive.ts";
import { clipRows, type ListedClip } from "../state/clip-rows.ts";
import { measured } from "../state/measuring.ts";
import type { Store } from "../state/store.ts";
import { clipList, legKey } from "./clip-list.ts";

type Draw = (view: ClipView, width: number, height?: number) => Node;

/** The page calls `draw` on its own view of the clip. */
const ofClip = (title: string, draw: Draw, keyed = false): Figure & { draw: Draw } => ({
  kind: "chart",
  title,
  of: "clip",
  draw,
  make: (store, { clip = "walk" }) =>
    embed(async (width) => {
      const shown = measured(store).value;
      if (!shown) return;
      const { character, settings } = shown;
      const asset = await clipOf(store, character, clip);
      const view = clipView(asset, character.measure(asset, settings), playheadOf(store, clip));
      return html`<div>${keyed ? legKey(character.rig) : ""}${draw(view, width, view.measure.transition ? 264 : undefined)}</div>`;
    }),
});

const ofFeet = (title: string, column: Parameters<typeof footChart>[1], label: string): Figure & { draw: Draw } =>
  ofClip(title, (view, width) => footChart(view, column, label, width));

function presentRows(store: Store): ListedClip[] | undefined {
  const shown = measured(store).value;
  void store.loader.measurings.value;
  return shown && untracked(() => clipRows(store, shown.character, shown.settings));
}

const comparison: Figure<{ measure: (typeof COMPARISONS)[number] }> = {
  kind: "chart",
  title: "Clips by speed",
  of: "character",
  make: (store, { measure = COMPARISONS[0] }) =>
    embed((width) => {
      if (!COMPARISONS.includes(measure)) throw unknown("measure of this chart", measure, COMPARISONS);
      const rows = presentRows(store);
      return rows && compareChart(rows, measure, "", () => {}, width, 240);
    }),
};

const list: Figure<{ search: string }> = {
  kind: "table",
  title: "Clips",
  of: "character",
  make(store, { search }) {
    const { element, update } = clipList(store, search);
    follow(element, () => {
      const rows = presentRows(store);
      if (rows) untracked(() => update(rows));
    });
    return sized(18, element);
  },
};

export const CLIP_FIGURES = {
  footfalls: ofClip("Footfalls", footfallChart, true),
  footprints: ofClip("Footprints", footprintChart),
  "foot-height": ofFeet("Foot height", "height_m", "Foot height (m)"),
  "foot-speed": ofFeet("Foot speed", "speed_mps", "Foot speed over the ground (m/s)"),
  knee: ofFeet("Knee bend", "knee_deg", "Knee bend (°)"),
  "hip-angle": ofFeet("Hip angle", "hip_deg", "Hip angle, forward of vertical (°)"),
  "hip-height": ofClip("Hip height", hipChart),
  "root-speed": ofClip("Speed through the clip", speedChart),
  progress: ofClip("Progress through the clip", progressChart),
  "clip-speeds": comparison,
  clips: list,
};
