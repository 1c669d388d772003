import { counted } from "../../core/format.ts";
import { perObject } from "../../core/memo.ts";
import type { BakedFile, Problem } from "../../loaders/bake/baked-file.ts";
import { appearanceOf } from "../../project/file/appearance.ts";
import type { Input } from "../../project/site.ts";
import { READERS } from "../before-after/before-after.ts";
import { painterOf } from "../pictures/painter.ts";
import { surfacesOf } from "../pictures/surfaces.ts";
import { errorsOf, type Report, titleOf } from "./chapters.ts";
import {
  courseMarkup,
  footprintsMarkup,
  pacesMarkup,
  SLIDE_EXPLAINED,
  stepsMarkup,
  summaryMarkup,
  valuesMarkup,
} from "./comparison-markup.ts";
import { detailsMarkup } from "./details-markup.ts";
import { evidenceChart } from "./evidence-chart.ts";
import { Markup, markup } from "./markup.ts";
import { faultPicture } from "./shots.ts";
import { PAPER_STYLE, SECTION_STYLE } from "./style.ts";
import { factsOf } from "./summary.ts";
import { type Illustrator, workMarkup } from "./work-markup.ts";

/** Of faults, in the whole file. The characters share them equally, each getting a few at least, until they run out. */
const [CHARTS, PICTURES, LEAST] = [60, 48, 4];
/** The characters that get pictures at all, since each takes a second or so. */
const MOST_PICTURED = 12;
const WIDTH = { evidence: 300, half: 420, whole: 860 };
/** A longer list of hashes is folded away, and so is not printed unless it is opened. */
const MOST_INPUTS_SHOWN = 40;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** findings.html: one file, with no script, that asks for nothing else. `document` is for Plot to draw with. */
export async function findingsPage(report: Report, inputs: readonly Input[], document: Document): Promise<string> {
  const { chapters, project } = report;
  const painterFor = perObject(async (body: BakedFile, name: string) =>
    painterOf(await surfacesOf(body, appearanceOf(project, name)), body.rig.skeleton.parents),
  );
  const [charts, pictures] = [CHARTS, PICTURES].map((most) => rations(most, chapters.length));
  const sections: Markup[] = [];
  for (const [i, { comparison, faults, model }] of chapters.entries()) {
    const top = markup`<h1 id="character-${i + 1}">${comparison.name}</h1>${summaryMarkup(comparison)}`;
    if (!model) {
      sections.push(markup`<section class="chapter">${top}</section>`);
      continue;
    }
    const { subject, body, played, findings } = model;
    const { character } = subject;
    const painter = (of: BakedFile) => (i < MOST_PICTURED ? painterFor(of, character.name) : null);
    // A game's character may have another size than the model that its clips are on.
    const [paintPlayed, paintClip] = [
      comparison.scene && (await painter(body)),
      faults.length > 0 && (await painter(character.body)),
    ];
    const [mayChart, mayPaint] = [charts(), pictures()];
    const illustrator: Illustrator = {
      picture: (finding, asset) => {
        const picture = paintClip && mayPaint() && faultPicture(finding, asset, character.rig);
        return picture ? { picture, image: paintClip(picture) } : null;
      },
      chart: ({ evidence }) =>
        mayChart() ? new Markup(evidenceChart(evidence(), WIDTH.evidence, document).outerHTML) : null,
    };
    sections.push(markup`<section class="chapter">${top}
      <p class="r-hint">${SLIDE_EXPLAINED}</p>
      ${paintPlayed && stepsMarkup(comparison, body.rig, paintPlayed)}
      ${footprintsMarkup(comparison, body.rig, WIDTH.whole, document)}
      <div class="r-figures">${[pacesMarkup, courseMarkup, valuesMarkup].map((part) => part(comparison, WIDTH.half, document))}</div>
      ${READERS.map((reader) => workMarkup(reader, comparison, faults, illustrator))}
      ${detailsMarkup(subject, played, findings, project)}
      <p class="r-hint">Its model, ${character.name}: ${factsOf(character)}</p>
    </section>`);
  }
  const links = chapters.map(({ comparison }, i) => markup`<a href="#character-${i + 1}">${comparison.name}</a>`);
  return markup`<!DOCTYPE html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>Foot slide in ${titleOf(report)} | Gaitbench</title>
<style>${new Markup(PAPER_STYLE + SECTION_STYLE)}</style>
</head><body class="r-report">
<header><strong>Gaitbench</strong> <span>Foot slide in ${titleOf(report)}</span>${links.length > 1 && markup`<nav aria-label="Characters">Characters: ${links}</nav>`}</header>
${unreadable(errorsOf(report), true)}${sections}${unreadable(errorsOf(report), false)}${inputList(inputs)}
</body></html>
`.html;
}

/** Gives each character in turn a function that says whether it may have one more. */
function rations(most: number, characters: number): () => () => boolean {
  let left = most;
  return () => {
    const floor = Math.max(0, left - Math.max(LEAST, Math.floor(most / characters)));
    return () => left > floor && left-- > 0;
  };
}

/** At the top it only points to the list at the end, so that the answer stays on the first screen. */
function unreadable(errors: readonly Problem[], pointer: boolean): Markup | null {
  if (errors.length === 0) return null;
  const count = counted(new Set(errors.map(({ file }) => file)).size, "file");
  if (pointer) return markup`<p class="r-hint"><a href="#unread">${count} could not be measured in full.</a></p>`;
  return markup`<h2 id="unread">Not everything could be measured</h2>${errors.map(({ file, message }) => markup`<p><code>${file}</code>: ${message}</p>`)}`;
}

function inputList(inputs: readonly Input[]): Markup {
  return markup`<h2>Inputs</h2><details ${inputs.length <= MOST_INPUTS_SHOWN && "open"}>
<summary class="r-hint">SHA-256 of the ${counted(inputs.length, "file")} that this was made from. Check them with <code>sha256sum -c</code> in the project's folder.</summary>
<pre>${inputs.map(({ line }) => `${line}\n`)}</pre></details>`;
}
