import { perKey, perObject } from "../../core/memo.ts";
import { courseMarkup, pacesMarkup, valuesMarkup } from "../../exporters/report/comparison-markup.ts";
import type { Comparing } from "../../project/site.ts";
import { html } from "../dom.ts";
import { embed } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { figureButton } from "../figure/note-button.ts";
import { unknown } from "../figure/subjects.ts";
import type { Store } from "../state/store.ts";
import { reportFootprints, reportPart, reportSummary, reportWork } from "./report-sections.ts";
import { ReportStudy } from "./report-study.ts";

type ReportFigure = Figure<Pick<Comparing, "against">> & { part(study: ReportStudy): HTMLElement };

/** All in a note that compare alike share a study. */
const studyOf = perObject((store: Store) => perKey((pinned: string) => new ReportStudy(store, JSON.parse(pinned))));

const ofReport = (kind: Figure["kind"], title: string, part: ReportFigure["part"]): ReportFigure => ({
  ...{ kind, title, part, of: "character" },
  make(store, { against, keep }) {
    const study = studyOf(store)(JSON.stringify({ against, keep: keep === "none" ? undefined : keep }));
    let made: HTMLElement | undefined;
    return embed(() => {
      const rivals = study.rivals.value;
      if (store.character && against !== undefined && !rivals.includes(against))
        throw unknown("version to compare with", against, rivals);
      if (!made?.isConnected) made = part(study);
      return made;
    });
  },
});

export const REPORT_FIGURES = {
  "report-summary": ofReport("table", "Before and after", reportSummary),
  "report-footprints": ofReport("chart", "Footprints before and after", reportFootprints),
  "report-paces": ofReport("chart", "Each pace before and after", reportPart(pacesMarkup)),
  "report-course": ofReport("chart", "The test course before and after", reportPart(courseMarkup)),
  "report-values": ofReport("table", "The values that change", reportPart(valuesMarkup)),
  "report-programmer": ofReport("table", "The programmer's work", reportWork("programmer")),
  "report-animator": ofReport("table", "The animator's work", reportWork("animator")),
  "report-designer": ofReport("table", "The designer's work", reportWork("designer")),
};

/** One of those on the Report page, with "Add to a note". */
export function reportFigure(study: ReportStudy, name: keyof typeof REPORT_FIGURES): HTMLElement {
  const button = figureButton(study.store, REPORT_FIGURES, name, () => {
    const { inGame, comparison, keep } = study.compared.value ?? {};
    return { against: study.against.value, ...(inGame && { object: comparison?.name, keep }) };
  });
  return html`<div class="gb-report-part">${button}${REPORT_FIGURES[name].part(study)}</div>`;
}
