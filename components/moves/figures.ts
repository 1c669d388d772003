import { perKey, perObject } from "../../core/memo.ts";
import { html } from "../dom.ts";
import { sized } from "../figure/embed.ts";
import type { Figure } from "../figure/figure.ts";
import type { Store } from "../state/store.ts";
import { moveAnswer, moveGrid, sourceKey } from "./move-grid.ts";
import { MoveStudy } from "./move-study.ts";
import { polarMap } from "./polar-map.ts";

const studies = perObject((store: Store) =>
  perKey((crouched: boolean) => {
    const study = new MoveStudy(store);
    study.crouched.value = crouched;
    return study;
  }),
);

const map: Figure<{ crouched: boolean }> = {
  kind: "chart",
  title: "Slide by direction",
  of: "character",
  make: (store, { crouched = false }) => sized(24, polarMap(studies(store)(crouched))),
};

const moves: Figure = {
  kind: "table",
  title: "How much each move slides",
  of: "character",
  make(store) {
    const study = studies(store)(false);
    return html`<div class="gb-moves-grid">${moveAnswer(study)}<p>${sourceKey()}</p>${moveGrid(study)}</div>`;
  },
};

export const MOVE_FIGURES = { "slide-map": map, moves };
