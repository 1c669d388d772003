import { brief, percent } from "../../core/format.ts";
import { moveName } from "../../locomotion/course/course.ts";
import type { GaitMove } from "../../locomotion/moveset/gaits.ts";
import { mean, sum } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import { html } from "../dom.ts";
import type { Outcome } from "../state/outcome.ts";

/** The course's jumps against the clip's own, and what the measuring thresholds make of the gaits. */
export function jumpTable({ moveset, standard }: Outcome): HTMLElement {
  const { jump, walk, run } = moveset;
  const own = moveset.fallbacks.jump ? "Fallback clip" : "The clip itself";
  const rows = [
    [own, jump.from, jump.to - jump.from, jump.rise, null] as const,
    ...standard.segments
      .filter((row) => row.air_s !== null)
      .map((row) => [moveName(row.segment), row.delay_s, row.air_s, row.rise_m, row.jump_m] as const),
  ];
  const heads = [
    ["Delay", "s", "From the press to lift-off."],
    ["Air", "s", "Time off the ground."],
    ["Rise", "m", "How far the hips rise."],
    ["Length", "m", "The distance covered in the air."],
  ];
  const down = ({ measure, clip }: GaitMove): string =>
    percent(mean(measure.contacts.map(({ spans }) => sum(spans.map(lengthOf)))) / clip.duration);
  return html`<div class="gb-table gb-jumps"><table class="gb-fixed" aria-label="Jumps">
    <thead><tr><th>Jumps</th>${heads.map(([label, unit, help]) => html`<th class="gb-number" title=${help}>${label}<small>${unit}</small></th>`)}</tr></thead>
    <tbody>${rows.map(([name, ...values]) => html`<tr><td>${name}</td>${values.map((value) => html`<td class="gb-number">${brief(value)}</td>`)}</tr>`)}</tbody>
  </table><p class="gb-hint">A foot is down ${down(walk)} of the walk and ${down(run)} of the run.</p></div>`;
}
