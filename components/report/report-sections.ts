import { signal } from "@preact/signals-core";
import { SUMMARY_HEADINGS } from "../../exporters/before-after/before-after.ts";
import {
  figuresMarkup,
  footprintsMarkup,
  SLIDE_EXPLAINED,
  summaryMarkup,
} from "../../exporters/report/comparison-markup.ts";
import { evidenceChart } from "../../exporters/report/evidence-chart.ts";
import { Markup, markup } from "../../exporters/report/markup.ts";
import { SECTION_STYLE } from "../../exporters/report/style.ts";
import { workMarkup } from "../../exporters/report/work-markup.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import { reportFaults } from "./report-faults.ts";
import type { ReportStudy } from "./report-study.ts";

const EVIDENCE_WIDTH = 320;
/** Pixels: the narrowest column of charts, and the room between two. As in `.r-figures`. */
const [COLUMN, GUTTER] = [320, 24];

/** An element that holds what `select` gives for its width. findings.html is made of the same markup. */
function section(select: (width: number) => Markup | null | undefined): HTMLElement {
  const [element, width] = [html`<div>`, signal(0)];
  new ResizeObserver(() => requestAnimationFrame(() => (width.value = element.clientWidth))).observe(element);
  follow(element, () => {
    if (width.value > 0) element.innerHTML = select(width.value)?.html ?? "";
  });
  return element;
}

export const reportStyle = (): HTMLElement => Object.assign(html`<style>`, { textContent: SECTION_STYLE });

/** A built report has its published sentences in the page already, and they stay until there are others. */
export const reportSummary = ({ compared }: ReportStudy): HTMLElement =>
  section(() => {
    const [comparison, opening] = [compared.value?.comparison, document.getElementById("gb-opening")];
    if (comparison) opening?.replaceChildren();
    const waiting = SUMMARY_HEADINGS.map(
      (heading) => markup`<div><h2>${heading}</h2><p class="r-hint">Playing both versions…</p></div>`,
    );
    const summary = comparison
      ? summaryMarkup(comparison)
      : !opening?.hasChildNodes() && markup`<div class="r-summary" aria-busy="true">${waiting}</div>`;
    return markup`${summary}<p class="r-hint">${SLIDE_EXPLAINED}</p>`;
  });

export const reportFigures = ({ compared }: ReportStudy): HTMLElement =>
  section((width) => {
    const { comparison, model } = compared.value ?? {};
    if (!comparison || !model) return null;
    const wanted = [comparison.paces, comparison.segments, comparison.values.rows].filter(
      ({ length }) => length > 0,
    ).length;
    const columns = Math.max(1, Math.min(wanted, Math.floor((width + GUTTER) / (COLUMN + GUTTER))));
    return markup`${footprintsMarkup(comparison, model.body.rig, width)}${figuresMarkup(comparison, (width + GUTTER) / columns - GUTTER)}`;
  });

export function reportWork(study: ReportStudy): HTMLElement {
  const { found, images } = reportFaults(study);
  return section(() => {
    const compared = study.compared.value;
    if (!compared?.model) return null;
    // The faults that were last found stay until there are others, unless they are another character's.
    const { faults, pictures } =
      (found.value?.compared.comparison.name === compared.comparison.name && found.value) || {};
    return workMarkup(compared.comparison, faults, {
      picture: (finding) => {
        const picture = pictures?.get(finding);
        return picture ? { picture, image: images.value.get(picture) ?? null } : null;
      },
      chart: ({ evidence }) => new Markup(evidenceChart(evidence(), EVIDENCE_WIDTH).outerHTML),
    });
  });
}
