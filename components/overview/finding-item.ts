import { messageOf } from "../../core/errors.ts";
import { evidenceChart } from "../../exporters/report/evidence-chart.ts";
import { placeOf } from "../../exporters/report/summary.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import { muteEdits, type Reach, reachesOf, reachOf, unmuteEdits } from "../../findings/survey/mute.ts";
import type { Edit } from "../../project/file/edit.ts";
import { menu } from "../controls/choice.ts";
import { html, prose } from "../dom.ts";
import { figureAddition, noteButton } from "../figure/note-button.ts";
import { loadClip } from "../state/measuring.ts";
import type { Store } from "../state/store.ts";
import { OVERVIEW_FIGURES } from "./figures.ts";

/** What a list's items share. The list is drawn again at each edit, and this outlasts that. */
export interface ListState {
  store: Store;
  visit(finding: Finding): void;
  /** The findings whose evidence is open. */
  open: Set<string>;
  /** By finding, what has been put in its open mute form. */
  muting: Map<string, Muting>;
}

interface Muting {
  reason: string;
  reach: Reach;
}

export const keyOf = ({ id, keys }: Finding): string => JSON.stringify([id, keys]);

/** One finding, with the ways to its moment, its evidence and muting it. `fix` is false where the last one said the same. */
export function findingItem(finding: Finding, state: ListState, fix: boolean): HTMLElement {
  const { id, muted, clip, title, message, time_s, stage } = finding;
  const key = keyOf(finding);
  const name = clip === null ? title : `${title}, ${clip}`;
  const chart = html`<div class="gb-evidence">`;
  const evidence = html`<button aria-label=${`Evidence: ${name}`} onclick=${() => toggle(!state.open.has(key))}>Evidence</button>`;
  const mute = html`<button data-focus=${`mute ${key}`} aria-label=${`Mute: ${name}`} onclick=${() => ask()}>Mute…</button>`;
  const when = time_s === null ? "Show" : `Show at ${time_s.toFixed(2)} s`;
  const show = html`<button class="gb-show" aria-label=${`${when}: ${name}`} onclick=${() => state.visit(finding)}>${when}</button>`;
  const actions = html`<div class="gb-row gb-actions">${stage ? show : ""}${evidence}${muted === null ? mute : unmuting(finding, name, state.store)}</div>`;

  function toggle(open: boolean): void {
    state.open[open ? "add" : "delete"](key);
    evidence.ariaExpanded = String(open);
    chart.hidden = !open;
    if (open) void drawEvidence(finding, chart, state.store);
  }

  function formFor(muting: Muting): HTMLElement {
    state.muting.set(key, muting);
    const form = muteForm(finding, muting, state.store, () => {
      state.muting.delete(key);
      form.replaceWith(actions);
      mute.focus();
    });
    return form;
  }

  function ask(): void {
    const form = formFor({ reason: "", reach: "finding" });
    actions.replaceWith(form);
    form.querySelector("input")?.focus();
  }

  toggle(state.open.has(key));
  const muting = muted === null && state.muting.get(key);
  return html`<li class="gb-finding" data-id=${id} data-muted=${muted !== null}>
    <p class="gb-finding-title"><strong>${title}</strong> ${placeTag(finding, state.store)}</p>
    <p>${prose(message)}</p>
    ${fix ? html`<p class="muted"><strong>Fix.</strong> ${prose(finding.fix)}</p>` : ""}
    ${muting ? formFor(muting) : actions}${chart}
  </li>`;
}

function unmuting(finding: Finding, name: string, store: Store): DocumentFragment {
  const reach = reachOf(store.project, finding);
  const wider = reach === "finding" ? "" : `Covers ${reachInWords(finding, reach)}`;
  return html.fragment`<button data-focus=${`mute ${keyOf(finding)}`} aria-label=${`Unmute: ${name}`} onclick=${() => apply(store, unmuteEdits(store.project, finding))}>Unmute</button>
    <span class="gb-grow gb-ellipsis" title=${[finding.muted, wider].filter(Boolean).join("\n")}><q>${finding.muted}</q> <span class="gb-hint">${wider}</span></span>`;
}

function placeTag(finding: Finding, { character }: Store): HTMLElement | "" {
  const place = placeOf(finding, character);
  return place === null ? "" : html`<span class="gb-place" title=${finding.file}>${place}</span>`;
}

function muteForm(finding: Finding, muting: Muting, store: Store, close: () => void): HTMLElement {
  const reason = html<HTMLInputElement>`<input type="text" class="gb-grow" required pattern=".*[^ ].*" aria-label="Reason" placeholder="Why is this fine? Your team will read it.">`;
  reason.value = muting.reason;
  reason.oninput = () => (muting.reason = reason.value);
  const reaches = reachesOf(finding).map((each): [Reach, string] => [each, reachInWords(finding, each)]);
  const reach = menu("What it covers", reaches, muting.reach, (value) => (muting.reach = value as Reach));
  const submit = (event: Event): void => {
    event.preventDefault();
    close();
    apply(store, muteEdits(finding, muting.reason, muting.reach));
  };
  const onkeydown = ({ key }: KeyboardEvent): unknown => (key === "Escape" ? close() : undefined);
  return html`<form class="gb-row gb-actions" onsubmit=${submit} onkeydown=${onkeydown}>${reason}${reach}<button class="gb-primary">Mute</button><button type="button" onclick=${close}>Cancel</button></form>`;
}

const reachInWords = ({ character, file }: Finding, reach: Reach): string =>
  ({
    finding: "this finding alone",
    clip: "any like it in this clip",
    file: `any like it in ${file}`,
    character: `any like it for ${character}`,
    project: "any like it in the project",
  })[reach];

const apply = ({ editor }: Store, edits: Omit<Edit, "was">[]): void =>
  editor.edit(edits.map(({ path, value }) => [path, value]));

async function drawEvidence(finding: Finding, holder: HTMLElement, store: Store): Promise<void> {
  const { stage, evidence } = finding;
  if (stage && "asset" in stage && !(await loadClip(store, stage.asset))) return;
  // Its width is known only once it is on the page.
  await new Promise(requestAnimationFrame);
  try {
    const add = noteButton(store, "Evidence", () => ({
      ...figureAddition(store, OVERVIEW_FIGURES, "evidence", { finding: JSON.parse(keyOf(finding)) }),
      heading: `${finding.title}: ${placeOf(finding, store.character) ?? finding.character}`,
    }));
    holder.replaceChildren(add, evidenceChart(evidence(), holder.clientWidth || 480));
  } catch (error) {
    holder.textContent = `The chart could not be drawn: ${messageOf(error)}`;
  }
}
