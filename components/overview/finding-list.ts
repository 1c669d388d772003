import { groups, sort } from "d3";
import { verdictOf } from "../../exporters/report/summary.ts";
import { countedAs, type Finding, SEVERITIES } from "../../findings/survey/finding.ts";
import { html } from "../dom.ts";
import type { Store } from "../state/store.ts";
import { findingItem, keyOf, type ListState } from "./finding-item.ts";

/** How many of a group are drawn at first, and how many more at each request. */
const SHOWN = { error: 3, warning: 2, info: 1, muted: 10, more: 25 };

export interface FindingList {
  element: HTMLElement;
  update(findings: readonly Finding[]): void;
}

/** The findings, worst first and grouped by kind, and those that were muted before apart. */
export function findingList(store: Store, visit: (finding: Finding) => void): FindingList {
  const state: ListState = { store, visit, open: new Set(), muting: new Map() };
  const lengths = new Map<string, number>();
  /** Whether each was muted when it was first listed. It stays where that put it, so that none slides under the pointer. */
  const apart = new Map<string, boolean>();
  const element = html`<div class="gb-pane gb-findings"><p class="muted" role="status">Checking the clips…</p></div>`;

  /** A list that draws only its first items, and offers the next. */
  function paged(key: string, all: Finding[], first: number, item: (finding: Finding, i: number) => Node): HTMLElement {
    const list = html`<ul>`;
    const more = html`<button class="gb-link gb-more">`;
    const extend = (wanted: number): void => {
      // One more takes about as much room as the offer of it.
      const length = all.length <= wanted + 1 ? all.length : wanted;
      for (let i = list.children.length; i < length; i++) list.append(item(all[i], i));
      more.hidden = length === all.length;
      more.textContent = `${(all.length - length).toLocaleString("en")} more like this`;
    };
    more.onclick = () => {
      lengths.set(key, list.children.length + SHOWN.more);
      extend(list.children.length + SHOWN.more);
    };
    extend(lengths.get(key) ?? first);
    return html`<div>${list}${more}</div>`;
  }

  function section(group: Finding[]): HTMLElement {
    const [{ id, severity, title }] = group;
    const items = paged(`${severity} ${id}`, group, SHOWN[severity], (finding, i) =>
      findingItem(finding, state, finding.fix !== group[i - 1]?.fix),
    );
    return html`<section class="gb-group" data-severity=${severity} data-kind=${id} aria-label=${title}>
      <p class="gb-severity">${group.length > 1 ? countedAs(group.length, severity) : severity}</p>${items}
    </section>`;
  }

  function update(findings: readonly Finding[]): void {
    for (const finding of findings) if (!apart.has(keyOf(finding))) apart.set(keyOf(finding), finding.muted !== null);
    const places = new Map([...apart.keys()].map((key, i) => [key, i]));
    const inPlace = sort(
      findings,
      ({ severity }) => SEVERITIES.indexOf(severity),
      (each) => places.get(keyOf(each)),
    );
    const [listed, muted] = [false, true].map((wanted) => inPlace.filter((each) => apart.get(keyOf(each)) === wanted));
    const still = muted.filter((finding) => finding.muted !== null).length;
    element.replaceChildren(
      html`<p class="muted gb-ellipsis" role="status">${verdictOf(findings)}</p>`,
      ...groups(listed, ({ severity, id }) => `${severity} ${id}`).map(([, group]) => section(group)),
      muted.length === 0
        ? ""
        : html`<section class="gb-group gb-muted" aria-label="Muted"><p class="gb-severity">${still} muted</p>${paged("muted", muted, SHOWN.muted, (finding) => findingItem(finding, state, false))}</section>`,
    );
  }
  return { element, update };
}
