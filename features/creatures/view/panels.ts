import { html } from "../../../components/dom.ts";
import { follow } from "../../../components/reactive.ts";
import { parameterPanel } from "../../../components/tune/parameter-panel.ts";
import type { Roster } from "./roster.ts";

/** The role animator's sliders, or why the chosen character has none. */
export function animatorPanel({ store }: Roster): HTMLElement {
  const sliders = parameterPanel(store, ["creature"]);
  const note = html`<p class="gb-hint">`;
  const element = html`<div class="card gb-animator">${sliders}${note}</div>`;
  follow(element, () => {
    const { character } = store;
    sliders.hidden = !character?.puppet;
    note.hidden = !sliders.hidden;
    note.textContent = character?.body.creature
      ? `${character.name} brings its own clips, so there is no generated walk to set here. Tune how it moves on the Tune page.`
      : `${character?.name} is not a box creature. Choose one under the stage to get its sliders.`;
  });
  return element;
}

/** What stands in for the page while the project has no creature. */
export function noCreatures(roster: Roster): HTMLElement {
  const element = html`<div class="card gb-empty gb-no-creatures" hidden>
    <h2>No creatures here yet</h2>
    <p>A creature is a JSON table of boxes with its PNG beside it, such as <code>crawler.json</code> and <code>crawler.png</code>, or a Blockbench <code>.bbmodel</code>.</p>
    <p>Put one in the project's folder, or drop it here. A table needs no clips: they are generated from what each part is, such as a leg, a wing or a tail.</p>
  </div>`;
  roster.listen(() => (element.hidden = roster.members?.length !== 0));
  return element;
}
