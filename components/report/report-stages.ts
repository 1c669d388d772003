import { untracked } from "@preact/signals-core";
import { mps } from "../../exporters/before-after/text.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { sum } from "../../math/numbers.ts";
import { setText } from "../dom.ts";
import { follow } from "../reactive.ts";
import { stagePair } from "../stage/stage-pair.ts";
import { oncePainted } from "../state/painted.ts";
import type { Compared, ReportStudy } from "./report-study.ts";

/** Seconds into the part that differs most by which it has left some footprints. */
const UNDER_WAY = 1.2;

const startOf = (parts: readonly { duration_s: number }[], index: number): number =>
  sum(parts.slice(0, index).map(({ duration_s }) => duration_s));

/** Before and after on one playhead, which starts where they differ most. */
export function reportStages({ store, compared }: ReportStudy): HTMLElement {
  const { element, playhead, sides, reset } = stagePair(store, ["Before", "After"]);
  const staged = oncePainted(store, () => compared.value);
  let shown: Compared | undefined;
  playhead.listen(() => {
    if (!shown?.stages) return;
    const { paces, segments } = shown.comparison;
    const { parts } = shown.stages;
    const part = parts.findLast((_, i) => startOf(parts, i) <= playhead.time);
    const row = (paces.length > 0 ? paces : segments).find(({ name }) => name === part?.name);
    for (const [i, { readout }] of sides.entries())
      setText(
        readout,
        row && row.slides[i] !== null
          ? `${paces.length === 1 ? "It" : `${moveName(row.name)}:`} slides ${mps(row.slides[i])}`
          : "",
      );
  });
  follow(element, () => {
    const { comparison, stages } = compared.value ?? {};
    element.hidden = comparison !== undefined && !stages;
    sides[1].replay.stage.element.hidden = comparison?.differs === false;
  });
  follow(element, () => {
    shown = staged.value;
    if (!shown?.stages || !shown.model) return;
    const { comparison, model, stages } = shown;
    untracked(() => {
      reset(stages.parts.map(({ name, duration_s }) => ({ name: moveName(name), duration_s })));
      const filmed = stages.parts.findIndex(({ name }) => name === comparison.scene?.part);
      playhead.seek(startOf(stages.parts, Math.max(0, filmed)) + UNDER_WAY);
      for (const [i, { replay, title }] of sides.entries()) {
        setText(title, comparison.titles[i]);
        replay.show({ body: model.body, begin: stages.replays[i] });
      }
    });
  });
  return element;
}
