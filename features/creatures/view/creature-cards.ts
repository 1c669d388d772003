import { html, prose } from "../../../components/dom.ts";
import { brief, counted, shortName } from "../../../core/format.ts";
import { findingsOf } from "../../../findings/character-findings.ts";
import type { Finding } from "../../../findings/survey/finding.ts";
import type { Project } from "../../../project/file/schema.ts";
import type { Member, Roster } from "./roster.ts";
import { sheetView } from "./sheet-view.ts";
import { walkMetrics } from "./walk-metrics.ts";

/** Milliseconds without a change before findings are worked out, since each creature's take a run of the course. */
const SETTLE = 250;
const MOST_FINDINGS = 8;

interface Card {
  element: HTMLElement;
  member: Member;
  metrics: HTMLElement;
  findings: HTMLElement;
  /** What its findings are of. */
  checked?: Member;
}

/** A card for each creature: its metrics, its sheets and its findings. */
export function creatureCards(roster: Roster, visit: (member: Member) => void): HTMLElement {
  const element = html`<div class="gb-creature-cards">`;
  let cards: Card[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function checkNext(): void {
    const card = cards.find(({ member, checked }) => member !== checked);
    if (!card) return;
    card.checked = card.member;
    timer = setTimeout(checkNext, 20);
    showFindings(card, roster.store.project);
  }

  roster.listen(() => {
    cards = (roster.members ?? []).map((member) => {
      const kept = cards.find((card) => card.member.character.original === member.character.original);
      const card = kept ?? createCard(member, visit);
      if (kept?.member !== member) card.metrics.replaceChildren(walkMetrics(member));
      card.element.ariaCurrent = String(member === roster.chosen);
      return Object.assign(card, { member });
    });
    if (cards.length !== element.children.length || cards.some((card, i) => card.element !== element.children[i]))
      element.replaceChildren(...cards.map((card) => card.element));
    clearTimeout(timer);
    timer = setTimeout(checkNext, SETTLE);
  });
  return element;
}

function createCard(member: Member, visit: (member: Member) => void): Card {
  const { name, creature, character } = member;
  const metrics = html`<div>`;
  const findings = html`<div class="gb-creature-findings"><p class="gb-hint">Checking…</p></div>`;
  const show = (): void => {
    visit(member);
    scrollTo({ top: 0 });
  };
  const element = html`<section class="card gb-creature" aria-label=${name}>
    <div class="gb-card-head"><h2>${name}</h2><button aria-label=${`Show ${name}`} onclick=${show}>Show</button></div>
    <p class="gb-hint">${character.body.file} · ${counted(creature.parts.length, "part")} · ${brief(character.rig.height)} m tall</p>
    ${metrics}${creature.sheets.map((_, i) => sheetView(creature, i))}${findings}
  </section>`;
  return { element, member, metrics, findings };
}

function showFindings({ member, findings: list }: Card, project: Project): void {
  const all = findingsOf(member, project);
  const heard = all.filter(({ muted }) => muted === null);
  const open = new Set([...list.querySelectorAll("[open] summary")].map(({ textContent }) => textContent));
  const items = heard.slice(0, MOST_FINDINGS).map(findingItem);
  for (const item of items) item.toggleAttribute("open", open.has(item.querySelector("summary")?.textContent ?? ""));
  const notes = [
    heard.length === 0 && "No findings.",
    heard.length > items.length && `${heard.length - items.length} more are on its Overview.`,
    all.length > heard.length && `${all.length - heard.length} muted.`,
  ].filter(Boolean);
  list.replaceChildren(...items, notes.length > 0 ? html`<p class="gb-hint">${notes.join(" ")}</p>` : "");
}

function findingItem({ id, severity, title, clip, message, fix }: Finding): HTMLElement {
  return html`<details class="gb-group" data-severity=${severity} data-id=${id}>
    <summary><b>${severity}</b> ${title}${clip === null ? "" : ` (${shortName(clip)})`}</summary>
    <p>${prose(message)}</p><p><strong>Fix.</strong> ${prose(fix)}</p>
  </details>`;
}
