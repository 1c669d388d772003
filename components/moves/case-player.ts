import { untracked } from "@preact/signals-core";
import { capitalized, spoken } from "../../core/format.ts";
import { UNLOCKED } from "../../locomotion/cases/move-case.ts";
import type { Course } from "../../locomotion/course/course.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { sum } from "../../math/numbers.ts";
import { same } from "../../project/file/edit.ts";
import { transport } from "../controls/transport.ts";
import { html, setText } from "../dom.ts";
import { follow } from "../reactive.ts";
import { TuneStage } from "../stage/tune-stage.ts";
import { oncePainted } from "../state/painted.ts";
import { Playhead } from "../state/playhead.ts";
import { slideText } from "./move-grid.ts";
import type { MoveStudy } from "./move-study.ts";

/** Plays the chosen case over and over, with the lock off as it was measured. */
export function casePlayer(study: MoveStudy): HTMLElement {
  const playhead = new Playhead();
  const view = new TuneStage(study.store, playhead);
  const [title, detail, controls] = [
    html`<strong class="gb-readout">`,
    html`<span class="gb-readout">`,
    html`<div class="gb-transport">`,
  ];
  view.stage.element.append(
    html`<div class="gb-overlay gb-top">${title}</div>`,
    html`<div class="gb-overlay gb-bottom">${detail}</div>`,
  );
  view.stage.giveWayTo(study.inventory);
  const element = html`<div class="gb-player">${view.stage.element}${controls}</div>`;
  const staged = oncePainted(
    study.store,
    () => study.inventory.value && study.shown.value && { ...study.inventory.value, move: study.shown.value },
  );
  let course: Course | undefined;
  follow(element, () => {
    if (!staged.value) return;
    const { character, move } = staged.value;
    const settings = { ...staged.value.settings, ...UNLOCKED };
    const moveset = character.moveset(settings);
    if (!moveset) return;
    setText(title, `${capitalized(spoken(move.label))}: slides ${slideText(move)}`);
    setText(detail, "detail" in move ? move.detail : "");
    const tuning = resolveTuning(characterMetricsOf(moveset), settings);
    const fastest = Math.max(tuning["move.runSpeed"], ...moveset.gaits.map(({ forward }) => forward.speed));
    const bounds = fastest * tuning["move.speedScale"] * sum(move.course.segments.map(({ duration_s }) => duration_s));
    untracked(() => {
      // A slider gives an equal course anew, which must not take the playhead back.
      if (!same(course, move.course)) controls.replaceChildren(transport(playhead, move.course.segments));
      course = course && same(course, move.course) ? course : move.course;
      view.update({ character, moveset, settings, tuning, course, bounds }, null);
    });
  });
  return element;
}
