import { signal } from "@preact/signals-core";
import { listed } from "../../core/format.ts";
import { playbackOf } from "../../locomotion/speed-matching/playback.ts";
import { forwardCoverage, GOOD_RATES, type SpeedCoverage } from "../../locomotion/speed-matching/speed-coverage.ts";
import { coverageChart, speedsText } from "../charts/coverage-chart.ts";
import { html } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { follow } from "../reactive.ts";
import { chosenOutcome } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";
import { TUNE_FIGURES } from "./figures.ts";

const KEY = `A bar spans the speeds at which a clip looks right, played at a rate of ${GOOD_RATES.join(" to ")}. Its tick is the speed that it was made for, and its pale ends are what more stride warping would add. Dashed lines are your game's speeds.`;

/** Which speeds the forward gaits cover well, and where a clip is missing. */
export function speedsPanel(store: Store): HTMLElement {
  const [chart, verdict] = [html`<div>`, html`<p class="gb-lines" role="status">`];
  const element = html`<div class="gb-speeds">${verdict}${figureButton(store, TUNE_FIGURES, "speeds")}${chart}<p class="gb-hint">${KEY}</p></div>`;
  const width = signal(0);
  new ResizeObserver(() => (width.value = element.clientWidth)).observe(element);
  follow(element, () => {
    const outcome = chosenOutcome(store).value;
    if (!outcome || width.value === 0) return;
    const { moveset, tuning } = outcome;
    const coverage = forwardCoverage(moveset, tuning);
    const speeds = playbackOf(moveset, tuning);
    chart.replaceChildren(coverageChart(coverage, speeds, width.value));
    const missed = speeds.filter(({ gameSpeed }) => !covers(coverage, gameSpeed)).map(({ role }) => role);
    verdict.textContent = [
      missed.length > 0 ? `No clip suits your ${missed.join(" or ")} speed.` : "A clip suits each of your speeds.",
      coverage.gaps.length > 0 && `No single clip covers ${listed(coverage.gaps.map(speedsText))}.`,
      (missed.length > 0 || coverage.gaps.length > 0) && "A clip made for that speed would slide less.",
    ]
      .filter(Boolean)
      .join(" ");
  });
  return element;
}

const covers = ({ ranges }: SpeedCoverage, speed: number): boolean =>
  ranges.some(({ tuned }) => tuned.from <= speed && speed <= tuned.to);
