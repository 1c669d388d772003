import { listed, precise } from "../../core/format.ts";
import { fixCommand } from "../../exporters/before-after/fix-command.ts";
import { isWritable } from "../../locomotion/game/formula.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { Difference, GameStudy } from "./game-study.ts";
import { placeText } from "./place-text.ts";

/** What to change, in which file and why, with the command that does it. */
export function changeCard(study: GameStudy): HTMLElement {
  const element = html`<div>`;
  follow(element, () => {
    if (!study.changed.value) return element.replaceChildren();
    const { differences } = study;
    const heads = ["Object", "Field", "From", "To", "Why", "Where"].map((label) => html`<th scope="col">${label}</th>`);
    element.replaceChildren(
      differences.length === 0
        ? html`<p>${whyNone(study)}</p>`
        : html.fragment`${howToApply(study)}<table class="gb-game-table gb-changes-table" aria-label="Changes"><thead><tr>${heads}</tr></thead><tbody>${differences.map(changeRow)}</tbody></table>`,
    );
  });
  return element;
}

function whyNone({ loaded, keep, proposal }: GameStudy): string {
  const { otherwise = {}, warnings = [] } = proposal.value?.fix ?? {};
  if (!keep.value) return "Move a slider, and its change is listed here.";
  if (loaded.value?.subject.questions.length) return "Nothing yet. Answer the questions below first.";
  if (Object.keys(otherwise).length > 0)
    return `Nothing helps while the ${keep.value} are kept. Choose "Keep ${keep.value === "speeds" ? "clips" : "speeds"}" above.`;
  return warnings.length > 0
    ? "No number helps. The advice under the table says what does."
    : "Nothing: the speeds agree.";
}

function changeRow({ literal, to, reason }: Difference): HTMLElement {
  return html`<tr><td>${literal.object}</td><td>${literal.field}</td><td class="gb-number">${literal.text || html.fragment`${precise(literal.value)} <small class="gb-source">(new)</small>`}</td>
    <td class="gb-number"><strong>${to}</strong></td><td>${reason}</td><td>${placeText(literal, true)}</td></tr>`;
}

function howToApply(study: GameStudy): HTMLElement {
  const [keep, name] = [study.keep.value, study.loaded.value?.subject.name ?? ""];
  if (!keep)
    return html`<p class="gb-hint">Make these in the editor, or choose a kind of fix above to get a command that writes them.</p>`;
  const tried = Object.keys(study.tried.value).length > 0;
  const unwritable = study.differences
    .filter(({ literal }) => !isWritable(literal))
    .map(({ literal }) => literal.object);
  const byHand = unwritable.length > 0 ? ` It leaves ${listed(unwritable)} for you to change.` : "";
  const command = fixCommand({ keep, character: study.subjects.value.length > 1 ? name : undefined, tried });
  return html`<p class="gb-hint">Make these in the editor, or ${tried ? "save, and " : ""}run this in the game's folder: <code>${command}</code>${byHand}</p>`;
}
