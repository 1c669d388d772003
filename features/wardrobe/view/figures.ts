import { computed } from "@preact/signals-core";
import { html } from "../../../components/dom.ts";
import type { Figure } from "../../../components/figure/figure.ts";
import { playheadOf } from "../../../components/figure/subjects.ts";
import { follow, steady } from "../../../components/reactive.ts";
import { catalogueOf, slotsGiven } from "../fitting/catalogue.ts";
import { pokePanel } from "./poke-panel.ts";

const poke: Figure = {
  kind: "chart",
  title: "Skin through garments",
  of: "character",
  make(store) {
    const body = computed(() => store.character?.body);
    const slots = steady(() => slotsGiven(store.appearance?.parts));
    const catalogue = computed(() => body.value && catalogueOf(body.value, slots.value));
    const bare = html`<p class="gb-hint">It wears no garment.</p>`;
    const element = html`<div>`;
    const listen = (listener: (open: boolean) => void): void => follow(element, () => listener(true));
    element.append(pokePanel({ store, playhead: playheadOf(store), listen }, () => catalogue.value, bare));
    return element;
  },
};

export const WARDROBE_FIGURES = { "skin-through": poke };
