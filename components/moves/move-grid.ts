import { gaitVerdict } from "../../analysis/checks/slide-verdict.ts";
import { capitalized, counted, listed, percent, spoken } from "../../core/format.ts";
import type { Inventory, Slot } from "../../locomotion/cases/inventory.ts";
import { DIRECTIONS } from "../../locomotion/moveset/ring.ts";
import { best } from "../../math/numbers.ts";
import { ratioColour } from "../colours.ts";
import { html, swatch } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { MoveStudy } from "./move-study.ts";

const SOURCES: Record<Slot["source"], string> = { own: "in the pack", generated: "generated", missing: "missing" };

/** "4%", or "3 cm". */
export const slideText = ({ ratio, slid }: Pick<Slot, "ratio" | "slid">): string =>
  typeof ratio === "number" ? percent(ratio) : typeof slid === "number" ? `${Math.round(100 * slid)} cm` : "–";

export const sourceKey = (): HTMLElement =>
  html`<span class="gb-hint gb-sources">${Object.entries(SOURCES).map(([source, text]) => html`<span data-source=${source}>${text}</span>`)}</span>`;

/** What the pack has, what was generated and what is missing. Each is a button that plays it. */
export function moveGrid(study: MoveStudy): HTMLElement {
  const element = html`<div class="gb-move-grid">`;
  follow(element, () => {
    const [inventory, shown] = [study.inventory.value?.inventory, study.shown.value];
    if (!inventory) return element.replaceChildren();
    const button = (slot: Slot, named: boolean): HTMLElement =>
      html`<button data-source=${slot.source} aria-label=${`${slot.label}, ${SOURCES[slot.source]}`} aria-pressed=${String(slot === shown)} title=${slot.detail} onclick=${() => study.play(slot)}>${named ? html`<small>${slot.name}</small>` : ""}${typeof slot.ratio === "number" ? swatch(ratioColour(slot.ratio)) : ""}${slideText(slot)}</button>`;
    element.replaceChildren(
      html`<table aria-label="Gaits by direction"><thead><tr><td></td>${DIRECTIONS.map((way) => html`<th scope="col">${way.replace("-", " ")}</th>`)}</tr></thead>
        <tbody>${inventory.gaits.map(({ name, slots }) => html`<tr><th scope="row" class="gb-ellipsis">${capitalized(name)}</th>${slots.map((slot) => html`<td>${button(slot, false)}</td>`)}</tr>`)}</tbody></table>`,
      html`<div class="gb-move-kinds">${inventory.transitions.map(({ kind, slots }) => html`<div class="gb-move-kind" role="group" aria-label=${`${kind}s`} style=${{ flexGrow: slots.length }}><strong>${capitalized(kind)}s</strong><div>${slots.map((slot) => button(slot, true))}</div></div>`)}</div>`,
    );
  });
  return element;
}

/** The page's answer: how much of a move set the pack is, and where it slides most. */
export function moveAnswer(study: MoveStudy): HTMLElement {
  const element = html`<p class="gb-lead gb-lines" role="status">`;
  follow(element, () => {
    const { character, inventory } = study.inventory.value ?? {};
    if (character && inventory) element.replaceChildren(answerOf(character.name, inventory));
  });
  return element;
}

function answerOf(name: string, { gaits, transitions }: Inventory): Node {
  const slots = [...gaits, ...transitions].flatMap((row) => row.slots);
  const count = (source: Slot["source"]): number => slots.filter((slot) => slot.source === source).length;
  const isMissing = (row: { slots: Slot[] }): boolean => row.slots.every(({ source }) => source === "missing");
  const lacks = [
    ...gaits.filter(isMissing).map((row) => row.name),
    ...transitions.filter(isMissing).map(({ kind }) => `${kind}s`),
  ];
  const worst = best(slots, ({ ratio }) => ratio ?? -1);
  return html.fragment`<strong>${name}</strong> has its own clips for ${count("own")} of ${counted(slots.length, "move")}, and ${count("generated")} more are generated. ${lacks.length > 0 ? `It has no ${listed(lacks, 5).replace(" and ", " or ")}. ` : ""}${typeof worst?.ratio === "number" ? html.fragment`Without the foot lock, the gait that slides most is the ${spoken(worst.label)}, by <strong>${percent(worst.ratio)}</strong> of its speed, which is ${gaitVerdict(worst.ratio)}.` : ""}`;
}
