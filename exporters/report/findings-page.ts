import { counted } from "../../core/format.ts";
import type { Problem } from "../../loaders/bake/baked-file.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Subject } from "../../project/library/subject.ts";
import type { Input } from "../../project/site.ts";
import { characterSection } from "./character-section.ts";
import { evidenceChart } from "./evidence-chart.ts";
import type { DrawChart } from "./findings-section.ts";
import { Markup, markup } from "./markup.ts";
import { STYLE } from "./style.ts";

/** In the whole file. The characters share them equally, each getting a few at least, until they run out. */
const CHARTS = { most: 60, least: 4, width: 340 };
/** A longer list of hashes is folded away, and so is not printed unless it is opened. */
const MOST_INPUTS_SHOWN = 40;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export interface Report {
  /** The name of the project's folder; null where this is of a part of the project. */
  folder: string | null;
  subjects: readonly Subject[];
  project: Project;
  problems: readonly Problem[];
  inputs: readonly Input[];
}

/** findings.html: one file, with no script, that asks for nothing else. `document` is for Plot to draw with. */
export function findingsPage({ folder, subjects, project, problems, inputs }: Report, document: Document): string {
  let left = CHARTS.most;
  const sections = subjects.map((subject) => {
    const floor = Math.max(0, left - Math.max(CHARTS.least, Math.floor(CHARTS.most / subjects.length)));
    const draw: DrawChart = (evidence) => {
      if (left <= floor) return null;
      left--;
      return new Markup(evidenceChart(evidence(), CHARTS.width, document).outerHTML);
    };
    return characterSection(subject, project, draw);
  });
  const names = subjects.map(({ character }) => character.name);
  return markup`<!DOCTYPE html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>Findings for ${names.length === 1 ? names[0] : (folder ?? names.join(", "))} | Gaitbench</title>
<style>${new Markup(STYLE)}</style>
</head><body>
<header><strong>Gaitbench</strong> <span>Locomotion findings for ${folder ?? names.join(", ")}${folder !== null && names.length > 1 && `: ${names.join(", ")}`}</span></header>
${unreadable(problems)}${sections}${inputList(inputs)}
</body></html>
`.html;
}

function unreadable(problems: readonly Problem[]): Markup | null {
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return null;
  return markup`<article class="error"><div><h3><span class="badge">error</span> Not everything could be measured</h3>
    ${errors.map(({ file, message }) => markup`<p><strong>${file}</strong>: ${message}</p>`)}</div></article>`;
}

function inputList(inputs: readonly Input[]): Markup {
  return markup`<h2>Inputs</h2><details ${inputs.length <= MOST_INPUTS_SHOWN && "open"}>
<summary class="hint">SHA-256 of the ${counted(inputs.length, "file")} that this was made from. Check them with <code>sha256sum -c</code> in the project's folder.</summary>
<pre>${inputs.map(({ line }) => `${line}\n`)}</pre></details>`;
}
