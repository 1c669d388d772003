// The parts of the Report page. findings.html is made of the same markup.

import { lazy } from "../../core/memo.ts";
import { type BeforeAfter, type Reader, SUMMARY_HEADINGS } from "../../exporters/before-after/before-after.ts";
import { footprintsMarkup, SLIDE_EXPLAINED, summaryMarkup } from "../../exporters/report/comparison-markup.ts";
import { evidenceChart } from "../../exporters/report/evidence-chart.ts";
import { Markup, markup } from "../../exporters/report/markup.ts";
import { SECTION_STYLE } from "../../exporters/report/style.ts";
import { workMarkup } from "../../exporters/report/work-markup.ts";
import { html } from "../dom.ts";
import { embed } from "../figure/embed.ts";
import { reportFaults } from "./report-faults.ts";
import type { ReportStudy } from "./report-study.ts";

/** Pixels. A part is drawn at the second until it has a place, since one that is empty gets none. */
const [EVIDENCE_WIDTH, GUESSED_WIDTH] = [320, 400];

/** The page hides such a part, and a note has asked for it. */
const NONE = markup`<p class="r-hint">This comparison has none of these.</p>`;

const addStyle = lazy(() => document.head.append(Object.assign(html`<style>`, { textContent: SECTION_STYLE })));

function section(select: (width: number) => Markup | null | undefined): HTMLElement {
  addStyle();
  const draw = (width: number): Node =>
    Object.assign(html`<div class="r-report">`, { innerHTML: select(width)?.html ?? "" });
  return embed(draw, GUESSED_WIDTH);
}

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

export const reportFootprints = ({ compared }: ReportStudy): HTMLElement =>
  section((width) => {
    const { comparison, model } = compared.value ?? {};
    return comparison && model && footprintsMarkup(comparison, model.body.rig, width);
  });

export const reportPart =
  (part: (comparison: BeforeAfter, width: number) => Markup | null) =>
  ({ compared }: ReportStudy): HTMLElement =>
    section((width) => compared.value && (part(compared.value.comparison, width) ?? NONE));

export const reportWork =
  (reader: Reader) =>
  (study: ReportStudy): HTMLElement => {
    const { found, images } = reportFaults(study);
    return section(() => {
      const compared = study.compared.value;
      if (!compared?.model) return null;
      // The faults that were last found stay until there are others, unless they are another character's.
      const { faults, pictures } =
        (found.value?.compared.comparison.name === compared.comparison.name && found.value) || {};
      return workMarkup(reader, compared.comparison, faults, {
        picture: (finding) => {
          const picture = pictures?.get(finding);
          return picture ? { picture, image: images.value.get(picture) ?? null } : null;
        },
        chart: ({ evidence }) => new Markup(evidenceChart(evidence(), EVIDENCE_WIDTH).outerHTML),
      });
    });
  };
