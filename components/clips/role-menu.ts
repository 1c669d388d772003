import { shortName, spoken } from "../../core/format.ts";
import { ROLES } from "../../locomotion/states/registry.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { menu } from "../controls/choice.ts";
import type { Change } from "../document/editor.ts";
import { html } from "../dom.ts";
import type { Store } from "../state/store.ts";

/** Gives one clip a role, and takes it out of any that it had. */
export function clipRoleMenu(store: Store, character: Character, asset: ClipAsset): HTMLElement {
  const roles = character.roles();
  const held = ROLES.filter((role) => roles[role] === asset);
  const options = ROLES.map((role): [string, string] => {
    const holder = roles[role];
    return [role, holder && holder !== asset ? `${spoken(role)}, in place of ${shortName(holder.name)}` : spoken(role)];
  });
  const choose = (picked: string): void => {
    // A role that it leaves for another is guessed anew. The guess would only bring it back to one that it merely leaves.
    const left = held
      .filter((role) => role !== picked)
      .map((role): Change => [["roles", role], picked ? undefined : null]);
    const taken: Change[] = picked ? [[["roles", picked], asset.id]] : [];
    store.editCharacter(...left, ...taken);
  };
  return html`<label class="gb-clip-role">Use as ${menu("Role of this clip", [["", "none"], ...options], held[0] ?? "", choose)}</label>`;
}
