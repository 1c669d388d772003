import { counted, withCode } from "../../core/format.ts";
import type { Evidence, Finding } from "../../findings/survey/finding.ts";
import type { Character } from "../../project/library/character.ts";
import { type Markup, markup } from "./markup.ts";
import { groupFindings, placeOf, verdictOf } from "./summary.ts";

/** Of one kind of finding: how many are given in full, and how many more get a row. */
const MOST = { full: 3, rows: 50 };

/** Gives a chart, or null once the file has its fill of them. */
export type DrawChart = (evidence: () => Evidence) => Markup | null;

export function findingsSection(character: Character, findings: readonly Finding[], draw: DrawChart): Markup {
  const groups = groupFindings(findings).map((group) => {
    // Info is mostly a number to look up, so one in full explains the rest.
    const full = group[0].severity === "info" && group.length > 2 ? 1 : MOST.full;
    const articles = group.slice(0, full).map((finding) => article(character, finding, draw));
    const rest = group.slice(full);
    return [articles, rest.length > 0 && rowsOf(character, rest, `${rest.length} more like this`, "message")];
  });
  const muted = findings.filter((finding) => finding.muted !== null);
  return markup`<h2>Findings</h2><p class="lead">${verdictOf(findings)}</p>${groups}
    ${muted.length > 0 && markup`<h2>Muted</h2>${rowsOf(character, muted, "Where", "muted")}`}`;
}

function article(character: Character, finding: Finding, draw: DrawChart): Markup {
  const { severity, title, message, fix, id, evidence } = finding;
  return markup`<article class="${severity}">
    <div>
      <h3><span class="badge">${severity}</span> ${title}</h3>
      <p class="hint">${momentOf(character, finding)} · <code>${id}</code></p>
      <p>${withUnitsKept(message)}</p>
      <p><strong>Fix.</strong> ${withCode(withUnitsKept(fix), (code) => markup`<code>${code}</code>`)}</p>
    </div>${draw(evidence)}
  </article>`;
}

function rowsOf(character: Character, findings: Finding[], heading: string, text: "message" | "muted"): Markup {
  const rows = findings
    .slice(0, MOST.rows)
    .map((each) => markup`<tr><td>${momentOf(character, each)}</td><td>${each.title}</td><td>${each[text]}</td></tr>`);
  const left = findings.length - rows.length;
  return markup`<table class="prose">
    <thead><tr><th>${heading}</th><th></th><th>${text === "muted" && "Reason"}</th></tr></thead><tbody>${rows}</tbody>
    </table>${left > 0 && markup`<p class="hint">And ${counted(left, "other")}, which the Overview lists.</p>`}`;
}

function momentOf(character: Character, finding: Finding): string {
  const { stage, time_s } = finding;
  const place = placeOf(finding, character) ?? (stage ? "The standard course" : character.name);
  return time_s === null ? place : `${place}, at ${time_s.toFixed(2)}\u00a0s`;
}

/** In a narrow column, a line would often end between a number and its unit. */
const withUnitsKept = (text: string): string => text.replace(/(?<=\d) (?=(s|m|cm|mm)\b)/g, "\u00a0");
