import { precise } from "../../core/format.ts";
import type { Metric } from "../../core/sweep.ts";
import { METRICS, type MetricKey } from "../../locomotion/tuner/metrics.ts";
import { allParameters } from "../../project/file/sections.ts";
import type { Difference } from "../../tables/tuning.ts";
import { html } from "../dom.ts";

const HEADINGS: Record<Difference["kind"], string> = { result: "Result", feel: "Feel", parameter: "Values" };

/** The metrics under two sets of values, and each value in which they differ. */
export function differenceTable(rows: readonly Difference[], before: string, after: string): HTMLElement {
  const sections = Object.entries(HEADINGS).map(([kind, heading]) => {
    const lines = rows.filter((row) => row.kind === kind).map(line);
    return html`<tbody><tr><th scope="col">${heading}</th>${[before, after, "Change"].map((name) => html`<th scope="col" class="gb-number">${kind === "result" ? name : ""}</th>`)}</tr>
      ${lines.length > 0 ? lines : html`<tr><td colspan="4" class="gb-hint">They are all the same.</td></tr>`}</tbody>`;
  });
  return html`<div class="gb-table gb-differences"><table aria-label="Differences">${sections}</table></div>`;
}

function line({ kind, name, label, unit, before, after, target }: Difference): HTMLElement {
  const metric: Metric | undefined = kind === "parameter" ? undefined : METRICS[name as MetricKey];
  const comparable = typeof before === "number" && typeof after === "number" && before > 1e-3;
  const change = comparable ? Math.round(100 * (after / before - 1)) : 0;
  const verdict = !metric?.least || change === 0 ? "" : change < 0 ? "gb-better" : "gb-worse";
  return html`<tr data-name=${name}>
    <td title=${(metric ?? allParameters()[name])?.help}>${label} <small class="muted">${unit}</small>${target === null ? "" : html` <span class="gb-tag">target ${precise(target)}</span>`}</td>
    <td class="gb-number">${precise(before)}</td><td class="gb-number">${precise(after)}</td>
    <td class=${`gb-number ${verdict}`}>${change === 0 ? "" : `${change > 0 ? "+" : "−"}${Math.abs(change)}%`}</td>
  </tr>`;
}
