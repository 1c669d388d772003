import { untracked } from "@preact/signals-core";
import { brief } from "../../core/format.ts";
import { gapText } from "../../locomotion/game/play/playing.ts";
import type { MatchSlide } from "../../locomotion/game/study/slides.ts";
import { slideColour } from "../colours.ts";
import { type Column, dataTable } from "../controls/data-table.ts";
import { html, swatch } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { GameStudy } from "./game-study.ts";
import type { TwinStages } from "./twin-stages.ts";

interface Row {
  before: MatchSlide;
  after?: MatchSlide;
}

/** The page's buttons stand for the command's flag. */
const withButtonNames = (text: string): string => text.replace(/--keep (clips|speeds)/g, '"Keep $1"');

/** Each way of going, as it is and as it would be. Picking one plays it. */
export function matchTable(study: GameStudy, stages: Pick<TwinStages, "playing" | "visit">): HTMLElement {
  const speed = (label: string, help: string, of: (match: MatchSlide) => number): Column<Row> => ({
    label,
    help,
    unit: "m/s",
    width: 5.4,
    value: ({ before }) => (before.gaps.length > 0 ? null : of(before)),
    show: ({ before, after = before }) => {
      const [from, to] = [before, after].map((match) => brief(match.gaps.length > 0 ? null : of(match)));
      return from === to ? from : html.fragment`<span class="gb-was">${from} →</span> ${to}`;
    },
  });
  const slide = (label: string, help: string, of: (row: Row) => MatchSlide | undefined): Column<Row> => ({
    label,
    help,
    unit: "m/s",
    width: 4.2,
    value: (row) => of(row)?.slide ?? null,
    show: (row) => {
      const [match, rig] = [of(row), study.comparison.value?.set.rig];
      if (!match || !rig) return undefined;
      const why = match.gaps.length > 0 ? match.gaps.map(gapText).join("; ") : "no foot is planted";
      if (match.slide === null) return html`<span title=${`No figure, since ${why}.`}>–</span>`;
      return html`<span class=${match.mismatched ? "gb-mismatched" : null}>${swatch(slideColour(match.slide, rig))}${brief(match.slide)}</span>`;
    },
  });
  const table = dataTable<Row>(
    "Slide at each pace",
    [
      { label: "Pace", width: 5.6, value: ({ before }) => before.label },
      speed("Moves", "How fast the game moves it over the ground", ({ ground }) => ground.speed),
      speed(
        "Animated",
        "The speed that its clips are animated for, as they are blended and played",
        ({ carried }) => carried.speed,
      ),
      slide("Slide", "How fast its planted feet move, as the game is", ({ before }) => before),
      slide("After", "The same, with the changes", ({ after }) => after),
    ],
    ({ before }) => stages.visit(before.label),
  );
  const warnings = html`<ul class="gb-problems" aria-label="Warnings">`;
  const element = html`<div class="gb-match-table">${table.element}${warnings}
    <p class="gb-hint">Feet stay put where the two speeds agree. Slide is bold where they do not. The rest is in the clips themselves, or in blending them.</p></div>`;
  follow(element, () => {
    const texts = (study.changed.value && study.proposal.value?.fix?.warnings) ?? [];
    warnings.replaceChildren(...texts.map((text) => html`<li>${withButtonNames(text)}</li>`));
  });
  follow(element, () => (table.element.ariaBusy = String(study.comparison.pending || study.proposal.pending)));
  follow(element, () => {
    const { before, after } = study.comparison.value ?? {};
    const rows = before?.matches.map((match) => ({
      before: match,
      after: after?.matches.find(({ label }) => label === match.label),
    }));
    untracked(() => table.update(rows ?? []));
  });
  follow(element, () => {
    const playing = stages.playing.value;
    untracked(() => table.mark(({ before }) => before.label === playing));
  });
  return element;
}
