import { shortName, spoken } from "../../core/format.ts";
import { ROLES, type Role } from "../../locomotion/states/registry.ts";
import { valueAt } from "../../project/file/edit.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { SMALL } from "../../project/site.ts";
import { menu } from "../controls/choice.ts";
import { html } from "../dom.ts";
import type { Store } from "../state/store.ts";

/** The clip in each role, with a menu to choose another. */
export function roleTable(store: Store, character: Character): HTMLElement {
  const blended = character.blendClips().map(({ name }) => shortName(name));
  const fallbacks = character.moveset()?.fallbacks ?? {};
  const rows = ROLES.map(
    (role) => html`<tr><th scope="row">${spoken(role)}</th><td>${roleMenu(store, character, role)}</td></tr>`,
  );
  // Under the table, so that one that comes or goes moves no menu.
  const remarks = ROLES.flatMap((role) => (fallbacks[role] ? `Its ${spoken(role)} is ${fallbacks[role]}.` : []));
  if (blended.length > 0) remarks.push(`Also blended: ${blended.join(", ")}.`);
  const transitions = character.transitionClips().map(({ name }) => shortName(name));
  if (transitions.length > 0) remarks.push(`Starts, stops and turns: ${transitions.join(", ")}.`);
  return html`<div class="gb-role-table"><table class="gb-roles"><tbody>${rows}</tbody></table>${remarks.map((remark) => html`<p class="gb-hint">${remark}</p>`)}</div>`;
}

function roleMenu(store: Store, character: Character, role: Role): HTMLSelectElement {
  const path = ["characters", character.name, "roles", role];
  const [chosen, asset] = [valueAt(store.project, path), character.roles()[role]];
  const optionOf = (each: ClipAsset): [value: string, label: string] => [
    `clip ${each.id}`,
    shortName(each.name) + (character.hasNamesake(each) ? ` (${each.file})` : ""),
  ];
  const guess = chosen === undefined ? `${asset ? shortName(asset.name) : "none"} (guessed)` : "guess";
  const value = chosen === undefined ? "guess" : asset ? optionOf(asset)[0] : "none";
  const choose = (picked: string): void =>
    store.edit(path, picked === "guess" ? undefined : picked === "none" ? null : picked.slice("clip ".length));
  const fixed = Object.entries({ guess, none: "none" });
  const select = menu(`Clip for ${spoken(role)}`, [...fixed, ...(asset ? [optionOf(asset)] : [])], value, choose);
  const fill = (): void => {
    const options = [...fixed, ...character.assets.map(optionOf)];
    select.replaceChildren(...options.map(([each, label]) => new Option(label, each, false, each === value)));
    select.onfocus = select.onpointerdown = null;
  };
  // Ten menus of thousands of clips are slow to lay out, and most are never opened.
  if (character.assets.length > SMALL.clips) select.onfocus = select.onpointerdown = fill;
  else fill();
  return select;
}
