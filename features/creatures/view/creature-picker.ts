import { html } from "../../../components/dom.ts";
import type { Member, Roster } from "./roster.ts";
import { walkMetrics } from "./walk-metrics.ts";

/** A button for each creature, with its walk's metrics. */
export function creaturePicker(roster: Roster, visit: (member: Member) => void): HTMLElement {
  const element = html`<div class="gb-picker" role="group" aria-label="Creatures">`;
  let shown: readonly Member[] = [];
  let pressed: string | undefined;
  roster.listen(() => {
    const { members = [], chosen } = roster;
    // The buttons outlast a change of metrics, and so keep the focus.
    if (members.length !== shown.length) element.replaceChildren(...members.map(() => html`<button>`));
    members.forEach((member, i) => {
      const button = element.children[i] as HTMLElement;
      button.ariaPressed = String(member === chosen);
      button.onclick = () => visit(member);
      if (member !== shown[i] || !button.hasChildNodes())
        button.replaceChildren(html`<strong title=${member.name}>${member.name}</strong>`, walkMetrics(member));
      if (member === chosen && chosen.name !== pressed)
        element.scrollLeft = button.offsetLeft - (element.clientWidth - button.offsetWidth) / 2;
    });
    [shown, pressed] = [members, chosen?.name];
  });
  return element;
}
