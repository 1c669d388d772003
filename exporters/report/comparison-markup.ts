// The top of a character's report, for the Report page and findings.html alike.

import type { Rig } from "../../animation/rig.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { type BeforeAfter, type SlideRow, SUMMARY_HEADINGS } from "../before-after/before-after.ts";
import { SIDE_COLOURS } from "../pictures/palette.ts";
import { footprintLanes, slideBars, VERSION_COLOURS } from "./comparison-charts.ts";
import { Markup, markup } from "./markup.ts";
import { pictureMarkup } from "./picture-markup.ts";
import { type Picture, stepPictures } from "./shots.ts";
import { SECTION_STYLE } from "./style.ts";
import { listingMarkup, textMarkup } from "./text-markup.ts";

export const SLIDE_EXPLAINED =
  "Slide is how fast a foot moves while it should be standing still on the ground. Gaitbench measures it by playing the clips itself, and runs no game.";

export const summaryMarkup = ({ summary }: Pick<BeforeAfter, "summary">): Markup =>
  markup`<div class="r-summary">${summary.map((text, i) => markup`<div><h2>${SUMMARY_HEADINGS[i]}</h2><p>${textMarkup(text)}</p></div>`)}</div>`;

/** For a built report, whose first screen then needs no script. */
export const openingMarkup = (comparison: BeforeAfter): Markup =>
  markup`<style>${new Markup(SECTION_STYLE)}</style>${summaryMarkup(comparison)}`;

/** Both, or the first alone where nothing differs. */
export const shownOf = <T>({ differs }: BeforeAfter, both: readonly T[]): T[] => both.slice(0, differs ? 2 : 1);

const measured = (rows: readonly SlideRow[]): SlideRow[] =>
  rows.filter(({ slides }) => slides.some((slide) => slide !== null));

export const segmentsOf = ({ segments }: BeforeAfter): SlideRow[] =>
  measured(segments).map((row) => ({ ...row, name: moveName(row.name) }));

const key = (colour: string, label: string): Markup =>
  markup`<span class="r-key"><i style="background: ${colour}"></i>${label}</span>`;

/** In print, this stands for the two stages. */
export function stepsMarkup(comparison: BeforeAfter, rig: Rig, paint: (picture: Picture) => string): Markup | null {
  const { scene, titles } = comparison;
  if (!scene) return null;
  const figures = stepPictures(shownOf(comparison, scene.films), rig).map(
    (picture, i) =>
      picture &&
      pictureMarkup(
        picture,
        paint(picture),
        `${comparison.name} taking one step. ${titles[i]}.`,
        key(VERSION_COLOURS[i], titles[i]),
      ),
  );
  if (!figures.some(Boolean)) return null;
  return markup`<div class="r-whole"><h2>Its worst step in ${scene.name}</h2>
    <p class="r-hint">As the foot lands and halfway through (faint), and as it lifts. A planted foot is in the same place all three times. Slide in m/s is the distance over the time.</p>
    <div class="r-pictures r-steps">${figures}</div></div>`;
}

/** Outside a browser, give it a `document` to draw with. */
export function footprintsMarkup(
  comparison: BeforeAfter,
  { legLength }: Rig,
  width: number,
  document?: Document,
): Markup | null {
  const { scene, titles } = comparison;
  const films = scene ? shownOf(comparison, scene.films) : [];
  if (!scene || films.some(({ footsteps }) => footsteps.length === 0)) return null;
  return markup`<div class="r-whole r-footprints"><h2>Footprints in ${scene.name}, from above</h2>
    <p class="r-hint">A print is where a foot lands, and its smear is how far it slides. A toe that brushes the floor as it swings leaves one too.<br>${key(SIDE_COLOURS.left, "left foot")} ${key(SIDE_COLOURS.right, "right foot")}</p>
    ${new Markup(footprintLanes(films, shownOf(comparison, titles), legLength, width, document).outerHTML)}</div>`;
}

function barsMarkup(
  comparison: BeforeAfter,
  [heading, hint]: string[],
  rows: SlideRow[],
  width: number,
  document?: Document,
): Markup {
  const titles = shownOf(comparison, comparison.titles);
  const keys = titles.map((title, i) => key(VERSION_COLOURS[i], title));
  return markup`<div class="r-whole"><h2>${heading}</h2><p class="r-hint">${hint}<br>${keys}</p>${new Markup(slideBars(rows, titles, width, document).outerHTML)}</div>`;
}

/** A lone pace has its figures in the summary. */
export const pacesOf = ({ paces }: BeforeAfter): SlideRow[] => (paces.length > 1 ? measured(paces) : []);

export function pacesMarkup(comparison: BeforeAfter, width: number, document?: Document): Markup | null {
  const [rows, words] = [pacesOf(comparison), ["Slide at each pace", "In steady motion, with the stick fully over."]];
  return rows.length > 0 ? barsMarkup(comparison, words, rows, width, document) : null;
}

export function courseMarkup(comparison: BeforeAfter, width: number, document?: Document): Markup | null {
  const [rows, words] = [
    segmentsOf(comparison),
    ["Slide on the test course", "A scripted run, in which a pivot is an about-turn."],
  ];
  return rows.length > 0 ? barsMarkup(comparison, words, rows, width, document) : null;
}

/** A game's have yet to be changed. */
export function valuesMarkup({ values, paces }: BeforeAfter): Markup | null {
  const listing = listingMarkup(values);
  return (
    listing &&
    markup`<div class="r-whole"><h2>${paces.length > 0 ? "Values to change" : "Changed values"}</h2>${listing}</div>`
  );
}
