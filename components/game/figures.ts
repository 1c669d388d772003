import { computed, signal } from "@preact/signals-core";
import { perObject } from "../../core/memo.ts";
import { html } from "../dom.ts";
import { embed, sized } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import { figureButton } from "../figure/note-button.ts";
import { unknown } from "../figure/subjects.ts";
import type { Store } from "../state/store.ts";
import { changeCard } from "./change-card.ts";
import { blendPane, slidePane } from "./game-charts.ts";
import { GameStudy } from "./game-study.ts";
import { knobPanel } from "./knob-panel.ts";
import { matchTable } from "./match-table.ts";
import { readingCard } from "./reading-card.ts";
import { type TwinStages, twinStages } from "./twin-stages.ts";

/** All in a note that show one of the game's characters share its study, and its stages once there are any. */
export const studyOf = perObject((store: Store) => new GameStudy(store));
const stagesOf = perObject((_: GameStudy) => signal<TwinStages | undefined>(undefined));

/** `playable` is whether it needs a character whose clips can be played. */
function ofGame<Options>(
  kind: Figure["kind"],
  title: string,
  make: (study: GameStudy, options: Partial<Options>) => HTMLElement,
  playable = true,
): Figure<Options> {
  return {
    kind,
    title,
    of: "game",
    make(store, options) {
      const study = studyOf(store);
      let made: HTMLElement | undefined;
      return embed(() => {
        const [names, loaded, { object }] = [study.subjects.value.map(({ name }) => name), study.loaded.value, options];
        if (store.library && names.length === 0)
          throw new Error("This project is not a game with an animated character.");
        if (!loaded) return;
        if (object !== undefined && !names.some((name) => name.toLowerCase() === object.toLowerCase()))
          throw unknown("character of the game", object, names);
        if (playable && !loaded.set)
          throw new Error(`${loaded.subject.name} cannot be played. The Game page says why.`);
        if (!made?.isConnected) made = make(study, options);
        return made;
      });
    },
  };
}

const key = (...parts: (Node | string)[]): HTMLElement => html`<p class="gb-hint gb-key">${parts}</p>`;

export const GAME_FIGURES = {
  "game-blend": ofGame("chart", "The game's blend", (study) =>
    sized(17, key("○ plays at  ● animated for"), blendPane(study)),
  ),
  "game-slide": ofGame("chart", "Slide against speed", (study) =>
    sized(
      17,
      key(
        html.fragment`<i class="gb-swatch gb-as-it-is"></i>as it is &ensp;<i class="gb-swatch gb-as-it-would-be"></i>would be`,
      ),
      slidePane(study),
    ),
  ),
  "game-paces": ofGame("table", "Slide at each pace", (study) => {
    const stages = stagesOf(study);
    const playing = computed(() => stages.value?.playing.value ?? "");
    return matchTable(study, { playing, visit: (label) => stages.peek()?.visit(label) });
  }),
  "game-changes": ofGame("table", "What to change", changeCard),
  "game-reading": ofGame("table", "What was read from the game", readingCard, false),
};

export const GAME_STAGE = ofGame("chart", "As it is and as it would be", (study) => {
  const stages = twinStages(study);
  stagesOf(study).value = stages;
  return stages.element;
});

export const GAME_SLIDERS = ofGame<{ fields: string[] }>("table", "The game's numbers", (study, { fields = [] }) => {
  const known = study.loaded.value?.knobs.map(({ literal }) => literal.field) ?? [];
  for (const field of fields) if (!known.includes(field)) throw unknown("number of the game", field, known);
  return knobPanel(study, fields);
});

/** "Add to a note" on the Game page. */
export const gameButton = (study: GameStudy, name: keyof typeof GAME_FIGURES): HTMLElement | "" =>
  figureButton(study.store, GAME_FIGURES, name, () => ({
    object: study.loaded.value?.subject.name,
    keep: study.keep.value ?? "none",
  }));
