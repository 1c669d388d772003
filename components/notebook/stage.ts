import { untracked } from "@preact/signals-core";
import { perKey, perObject } from "../../core/memo.ts";
import { transport } from "../controls/transport.ts";
import { html } from "../dom.ts";
import { type Draw, embed } from "../figure/embed.ts";
import type { Pins } from "../figure/figure.ts";
import { clipOf, playheadOf, requireOutcome } from "../figure/subjects.ts";
import { clipStage } from "../stage/clip-stage.ts";
import { TuneStage } from "../stage/tune-stage.ts";
import { chosenOutcome, type Outcome } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";
import { pinned, pinsIn } from "./shared.ts";

/** Kept, since a browser allows few WebGL contexts, and a cell runs again at each edit. */
const players = perObject((store: Store) =>
  perKey((clip: string | undefined) => (clip === undefined ? coursePlayer(store) : clipPlayer(store, clip))),
);

/** The character running the course, or playing the clip of that role or name. */
export function stage(options?: string | Pins): HTMLElement {
  const pins = pinsIn(options);
  return pinned(pins, (store) => embed(players(store)(pins.clip)));
}

/** The game's character as it is, beside as it would be. */
export function gameStage(pins: Pins = {}): HTMLElement {
  return pinned(pins, async (store) => (await import("../game/figures.ts")).GAME_STAGE.make(store, pins));
}

function coursePlayer(store: Store): Draw {
  const playhead = playheadOf(store);
  const view = new TuneStage(store, playhead);
  view.stage.giveWayTo(chosenOutcome(store));
  const element = html`<div class="gb-player">`;
  let shown: Outcome | undefined;
  return () => {
    const outcome = requireOutcome(store);
    if (!outcome) return;
    if (outcome !== shown) untracked(() => view.update(outcome, null));
    if (!element.isConnected || outcome.course !== shown?.course)
      element.replaceChildren(view.stage.element, transport(playhead, outcome.course.segments));
    shown = outcome;
    return element;
  };
}

function clipPlayer(store: Store, clip: string): Draw {
  const playhead = playheadOf(store, clip);
  const view = clipStage(store, playhead, 60);
  const element = html`<div class="gb-player">`;
  return async () => {
    const { character } = store;
    if (!character) return;
    view.show(character, await clipOf(store, character, clip));
    // A transport stops following its playhead once it has left the page.
    if (!element.isConnected) element.replaceChildren(view.element, transport(playhead));
    return element;
  };
}
