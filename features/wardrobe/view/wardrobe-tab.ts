import { html } from "../../../components/dom.ts";
import { unchanged } from "../../../core/memo.ts";
import type { FittingRoom, Tab } from "../../character/tab.ts";
import { catalogueOf, slotsGiven } from "../fitting/catalogue.ts";
import { pokePanel } from "./poke-panel.ts";
import { wardrobeControls } from "./wardrobe-controls.ts";

/** Outfits, slots and fit, over the chart of poke-through. */
export function wardrobeTab(room: FittingRoom): Tab {
  const { store } = room;
  const controls = html`<div class="gb-wardrobe">`;
  const poke = pokePanel(room);
  const same = unchanged();
  store.listen(() => {
    const body = store.character?.body;
    const slots = slotsGiven(store.appearance?.parts);
    if (!body || same(body, JSON.stringify(slots))) return;
    const catalogue = catalogueOf(body, slots);
    controls.replaceChildren(wardrobeControls(store, catalogue));
    poke.stock(catalogue);
  });
  return { controls, results: poke.element, toggle: poke.toggle };
}
