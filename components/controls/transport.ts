import { moveName } from "../../locomotion/course/course.ts";
import { html } from "../dom.ts";
import type { Playhead } from "../state/playhead.ts";
import { menu } from "./choice.ts";

const ICONS = {
  play: "M4 2.5v11l9-5.5z",
  pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** Play, pause, step, scrub and slow motion. `marks` are named spans drawn along the scrubber. */
export function transport(
  playhead: Playhead,
  marks: readonly { name: string; duration_s: number }[] = [],
): HTMLElement {
  const button = (label: string, icon: string, onclick: () => void): HTMLElement =>
    html`<button class="gb-icon" aria-label=${label} title=${label} onclick=${onclick}><svg viewBox="0 0 16 16"><path d=${icon}></path></svg></button>`;
  const toggle = button("Pause", ICONS.pause, () => playhead.play(!playhead.playing));
  const scrubber = html<HTMLInputElement>`<input type="range" aria-label="Time" min="0" step="any">`;
  scrubber.oninput = () => {
    playhead.playing = false;
    playhead.seek(scrubber.valueAsNumber);
  };
  const rates = [1, 0.5, 0.25, 0.1].map((each) => [String(each), `${each}×`] as const);
  const rate = menu("Playback speed", rates, "1", (value) => (playhead.rate = Number(value)));
  const clock = html`<output>`;
  const element = html`<div class="gb-row gb-transport">
    ${toggle}${button("Step back", ICONS.back, () => playhead.step(-1))}${button("Step forward", ICONS.forward, () => playhead.step(1))}
    <div class="gb-grow gb-scrubber">${scrubber}<div class="gb-marks" aria-hidden="true">${marks.map(({ name, duration_s }) => html`<span class="gb-ellipsis" title=${moveName(name)} style=${{ flexGrow: duration_s }}>${moveName(name)}</span>`)}</div></div>
    ${clock}${rate}
  </div>`;
  playhead.follow(element, () => {
    const label = playhead.playing ? "Pause" : "Play";
    if (toggle.title !== label) {
      Object.assign(toggle, { title: label, ariaLabel: label });
      toggle.querySelector("path")?.setAttribute("d", playhead.playing ? ICONS.pause : ICONS.play);
    }
    Object.assign(scrubber, { max: playhead.duration, value: playhead.time });
    clock.textContent = `${playhead.time.toFixed(2)} s`;
  });
  return element;
}

/** While `element` has focus, Space plays and pauses without scrolling the page, and the arrows step. */
export function playheadKeys(element: HTMLElement, playhead: Playhead, active: () => boolean = () => true): void {
  const actions: Record<string, () => void> = {
    Space: () => playhead.play(!playhead.playing),
    ArrowLeft: () => playhead.step(-1),
    ArrowRight: () => playhead.step(1),
  };
  element.addEventListener("keydown", (event) => {
    if (event.target !== element || !active() || !(event.code in actions)) return;
    event.preventDefault();
    actions[event.code]();
  });
}
