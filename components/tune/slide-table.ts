import { brief, capitalized, millimetres, percent } from "../../core/format.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { PLAYBACKS, type PlaybackName, playbackNameOf, type SegmentRow } from "../../locomotion/course/simulate.ts";
import { courseAnswer } from "../../locomotion/course/slide-answer.ts";
import { CAUSES, type Cause } from "../../locomotion/probe/causes.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";
import { largest } from "../../math/numbers.ts";
import { slideColour } from "../colours.ts";
import { choice } from "../controls/choice.ts";
import { type Column, dataTable } from "../controls/data-table.ts";
import { html, swatch } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { isLegless } from "../state/legless.ts";
import { type Outcome, unlocked } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";
import { TUNE_FIGURES } from "./figures.ts";

const PLAYBACK_TEXT: Record<PlaybackName, [label: string, help: string]> = {
  plain: ["Fixed rate", "Clips play at rate 1 at any speed, as in an untuned game."],
  matched: ["Speed-matched", "The play rate follows the speed. Any engine can do that."],
  locked: ["Foot-locked", "Speed-matched, with planted feet pinned by IK."],
};

/** The first two, as short as a column needs. */
const HEADINGS = { plain: "Fixed", matched: "Matched" };

const LOCK_HELP =
  "Locked feet hardly slide, so this is what that costs: how far the lock has to move the feet, on average. Less looks more natural.";
const CAUSES_HELP = "How much of the slide comes from each cause, without the foot lock.";
const CAUSE_TEXT: Record<Cause, [colour: string, help: string]> = {
  clip: ["#9498a0", "The clip itself moves a planted foot."],
  speed: ["#ff725c", "The body's speed differs from the clip's."],
  blend: ["#a463f2", "Blended gaits disagree on where the foot is."],
  turn: ["#efb118", "The body turns over a planted foot."],
  transition: ["#1f9e89", "The pose changes in a start, a stop or a jump."],
  slope: ["#9c6b4e", "A locked leg cannot reach the ground."],
};

export interface SlideTable {
  element: HTMLElement;
  update(outcome: Outcome): void;
  /** Marks the segment at a time on the course, or none. */
  markAt(time: number | null): void;
}

/** Slide by segment without the lock, its causes, and what the lock costs. `visit` takes the stage to a time. */
export function slideTable(store: Store, visit: (time: number) => void): SlideTable {
  let outcome: Outcome | undefined;
  let marked: SegmentRow | undefined;
  /** Locked feet leave little to explain, so the causes are then those of the same run without the lock. */
  const explained = (row: SegmentRow): SegmentResult =>
    (outcome?.settings["feet.lock"] && unlocked(outcome)[outcome.segments.indexOf(row)]) || row;
  const play = (name: string): void => {
    const wanted = PLAYBACKS[name as PlaybackName];
    store.editCharacter(
      [["tuning", "blend.clock"], wanted["blend.clock"] === "time" ? "time" : undefined],
      [["tuning", "feet.lock"], wanted["feet.lock"] || undefined],
    );
  };
  const visitWorst = ({ worst_s, start_s }: SegmentResult): void => visit(worst_s ?? start_s);

  const names = Object.keys(PLAYBACKS) as PlaybackName[];
  const slides = (["plain", "matched"] as const).map((name): Column<SegmentRow> => {
    const show = (row: SegmentRow): Node => {
      const value = row[`${name}_mps`];
      const dot = value !== null && outcome ? swatch(slideColour(value, outcome.moveset.rig)) : "";
      return html`<span class=${outcome && playbackNameOf(outcome.settings) === name ? "gb-present" : null}>${dot}${value === null && !isLegless(outcome?.character) ? "failed" : brief(value)}</span>`;
    };
    const help = `Slide in m/s. ${PLAYBACK_TEXT[name][1]}`;
    return {
      label: HEADINGS[name],
      unit: "",
      help,
      width: name === "matched" ? 4.8 : 4.1,
      value: (row) => row[`${name}_mps`],
      show,
    };
  });
  const lockCost = (row: SegmentRow): Node | string => {
    if (row.lock_feet_m === null) return "–";
    const title = `The lock moves a foot by at most ${millimetres(row.lock_feet_max_m)} mm, and lowers the pelvis by ${millimetres(row.lock_pelvis_m)} mm on average and ${millimetres(row.lock_pelvis_max_m)} mm at most. Locked feet slide at ${brief(row.locked_mps)} m/s.`;
    const text = millimetres(row.lock_feet_m);
    return html`<span class=${outcome?.settings["feet.lock"] ? "gb-present" : null} title=${title}>${row.locked_mps === null ? "failed" : text}</span>`;
  };
  const causes = (row: SegmentRow): Node | string => {
    const source = explained(row);
    const parts = CAUSES.map((cause) => ({
      cause,
      fraction: (source[`from_${cause}_mps`] ?? 0) / (source.slide_mps || 1),
    })).filter(({ fraction }) => fraction > 0.01);
    if ((source.slide_mps ?? 0) < 0.005) return "";
    const label = parts.map(({ cause, fraction }) => `${cause} ${percent(fraction)}`).join(", ");
    return html`<span class="gb-causes" role="img" aria-label=${label} title=${label}>${parts.map(({ cause, fraction }) => html`<i style=${{ flexGrow: fraction, background: CAUSE_TEXT[cause][0] }}></i>`)}</span>`;
  };
  const columns: Column<SegmentRow>[] = [
    { label: "Move", width: 6.3, value: (row) => moveName(row.segment) },
    ...slides,
    { label: "Lock", unit: "mm", help: LOCK_HELP, width: 4.5, value: (row) => row.lock_feet_m, show: lockCost },
    { label: "Causes", help: CAUSES_HELP, width: 4.3, value: (row) => explained(row).slide_mps, show: causes },
  ];
  const table = dataTable("Slide by move", columns, visitWorst);
  const labels = names.map((name) => [name, PLAYBACK_TEXT[name][0]] as const);
  const playbacks = choice("Playback", labels, undefined, play);
  const worst = html`<p class="gb-hint gb-lines gb-cause">`;
  const [answer, meaning, heights] = [
    html`<p class="gb-lines gb-slide-answer">`,
    html`<p class="gb-hint gb-ellipsis">`,
    html`<p>`,
  ];
  const guide = html`<details class="gb-hint"><summary>How to read this</summary>
    <p>Each row is one move of the test course. Fixed and Matched are how fast planted feet slide in it, in m/s, with the clips at a fixed rate and with their rate matched to the speed. Lock is how far the foot lock has to move the feet to hide that.</p>${heights}</details>`;
  const key = CAUSES.map(
    (each) => html`<span title=${CAUSE_TEXT[each][1]}>${swatch(CAUSE_TEXT[each][0])}${each}</span>`,
  );

  return {
    element: html`<div class="gb-slide-table">${answer}${figureButton(store, TUNE_FIGURES, "segments")}<p class="gb-hint">${playbacks}</p>${meaning}${table.element}<p class="gb-wrap gb-key gb-hint">${key}</p>${worst}${guide}</div>`,
    update(next) {
      outcome = next;
      answer.textContent = capitalized(courseAnswer(next.segments, next.settings, next.moveset.rig));
      const name = playbackNameOf(next.settings);
      playbacks.select(name ?? undefined);
      meaning.textContent = name
        ? PLAYBACK_TEXT[name][1]
        : "Clips play at a fixed rate, with planted feet pinned by IK.";
      if (name === "matched" && next.tuning["blend.stride"] > 0)
        meaning.textContent = "Rate and stride follow the speed, which takes leg IK.";
      const [loose, locked] = [next.playbacks.matched, next.playbacks.locked].map((results) =>
        (["float_m", "sink_m"] as const).map((column) => millimetres(largest(results.map((result) => result[column])))),
      );
      heights.textContent = `Feet float by up to ${loose[0]} mm and sink by up to ${loose[1]} mm. With the lock, that is ${locked[0]} and ${locked[1]} mm.`;
      heights.hidden = isLegless(next.character);
      table.update(next.segments);
    },
    markAt(time) {
      const row =
        time === null ? undefined : outcome?.segments.findLast(({ start_s }, i) => i === 0 || start_s < time - 1e-6);
      if (row === marked) return;
      marked = row;
      table.mark((each) => each === row);
      if (!row) return worst.replaceChildren();
      const source = explained(row);
      if (!((source.slide_max_mps ?? 0) > 0.005))
        return worst.replaceChildren(
          `${capitalized(moveName(row.segment))}: ${source.cause} Click a row to go to its worst step.`,
        );
      const see = (): void => {
        if (source !== row) store.set("feet.lock", undefined);
        visitWorst(source);
      };
      const [lead, go] =
        source === row ? ["Worst", "Go there"] : ["Without the lock, the worst", "Unlock and go there"];
      const text = `${lead} step of the ${moveName(row.segment)} (${brief(source.slide_max_mps)} m/s). ${source.cause} `;
      worst.replaceChildren(text, html`<button class="gb-link" onclick=${see}>${go}</button>`);
    },
  };
}
