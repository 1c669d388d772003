import { STEP } from "../../locomotion/motor/input.ts";
import { sum } from "../../math/numbers.ts";
import { playheadKeys, transport } from "../controls/transport.ts";
import { html } from "../dom.ts";
import { Playhead } from "../state/playhead.ts";
import type { Store } from "../state/store.ts";
import { ReplayStage } from "./replay-stage.ts";

export interface StagePair {
  element: HTMLElement;
  playhead: Playhead;
  /** Each with the labels at its top and its bottom. */
  sides: { replay: ReplayStage; title: HTMLElement; readout: HTMLElement }[];
  /** Starts the playhead over, on a run of these parts. */
  reset(parts: readonly { name: string; duration_s: number }[]): void;
}

/** Two versions of a character side by side, on one playhead and seen from one angle. */
export function stagePair(store: Store, titles: readonly string[]): StagePair {
  const playhead = new Playhead();
  const controls = html`<div class="gb-transport">`;
  /** The stage whose camera the pointer was last on. */
  let leader = 0;
  const sides = titles.map((text, i): StagePair["sides"][0] => {
    const replay = new ReplayStage(store, `The character ${text.toLowerCase()}`, playhead, (seconds) => {
      if (i === 0) playhead.advance(seconds);
      if (i !== leader && replay.rig)
        replay.stage.camera.restore(replay.rig, sides[leader].replay.stage.camera.vantage.orbit);
    });
    const { element } = replay.stage;
    const [title, readout] = [html`<strong class="gb-readout">${text}</strong>`, html`<span class="gb-readout">`];
    element.append(
      html`<div class="gb-overlay gb-top">${title}</div>`,
      html`<div class="gb-overlay gb-bottom">${readout}</div>`,
    );
    element.addEventListener("pointerenter", () => (leader = i));
    playheadKeys(element, playhead);
    return { replay, title, readout };
  });
  return {
    element: html`<div class="gb-player"><div class="gb-twins">${sides.map(({ replay }) => replay.stage.element)}</div>${controls}</div>`,
    playhead,
    sides,
    reset(parts) {
      playhead.reset(sum(parts.map(({ duration_s }) => duration_s)), STEP);
      controls.replaceChildren(transport(playhead, parts));
    },
  };
}
