import { html } from "../../../components/dom.ts";
import { unchanged } from "../../../core/memo.ts";
import type { FittingRoom } from "../../character/tab.ts";
import { OWN, PRESET_NAMES, PRESETS, type PresetName } from "../model/presets.ts";
import { portraitCamera } from "./portrait-camera.ts";
import { Shading } from "./shading.ts";

/** A picture's size, in CSS pixels. */
const [WIDTH, HEIGHT] = [260, 280];
/** Milliseconds for which the pose and the camera must rest before the sheet is drawn again. */
const SETTLE = 200;

/** All the presets side by side, on the stage's pose and from its camera's side. It follows those only while open. */
export function lookSheet(room: FittingRoom, choose: (preset: PresetName) => void): HTMLElement {
  const { store, stage, playhead } = room;
  const tiles = PRESET_NAMES.map((preset) => {
    const { label, help } = PRESETS[preset];
    const canvas = html`<canvas width=${WIDTH} height=${HEIGHT}>` as HTMLCanvasElement;
    const button = html`<button type="button" title=${help} onclick=${() => choose(preset)}>${canvas}<span>${label}</span></button>`;
    return { preset, canvas, button };
  });
  const grid = html`<div class="gb-look-sheet" role="group" aria-label="The ten looks">${tiles.map(({ button }) => button)}</div>`;
  const element = html`<div class="card gb-looks">
    <div class="gb-card-head"><h2>Ten looks on one pose</h2><button type="button" onclick=${draw}>Take this pose</button></div>
    <p class="gb-hint">Click one to choose it. The sheet follows the camera and, while the clip is paused, the playhead.</p>
    ${grid}
  </div>`;

  function draw(): void {
    const { scene, dressings } = stage.model ?? {};
    const shading = dressings?.find((dressing) => dressing instanceof Shading);
    if (!scene || !shading) return;
    const ratio = Math.min(devicePixelRatio, 2);
    const camera = portraitCamera(scene, stage.camera.quaternion, WIDTH / HEIGHT);
    for (const { preset, canvas } of tiles) {
      Object.assign(canvas, { width: ratio * WIDTH, height: ratio * HEIGHT });
      shading.appear({ look: { preset } });
      stage.portray(canvas, camera);
    }
    shading.appear(store.appearance ?? {});
    grid.dataset.ready = "";
  }

  let timer: number | undefined;
  function follow(): void {
    const [resting, drawn] = [unchanged(), unchanged()];
    timer = window.setInterval(() => {
      // Ten pictures a frame would make a playing clip stutter, so it keeps the pose that the sheet has.
      const turn = [...stage.camera.quaternion].map((part) => Math.round(1000 * part));
      const view = [playhead.playing || playhead.time, turn];
      const subject = [stage.model?.scene, store.asset, JSON.stringify([{ ...store.appearance, look: 0 }, view])];
      if (resting(...subject) && !drawn(...subject)) draw();
    }, SETTLE);
  }

  const stillOpen = unchanged();
  room.listen((open) => {
    const chosen = store.appearance?.look?.preset ?? OWN;
    for (const { preset, button } of tiles) button.setAttribute("aria-pressed", String(preset === chosen));
    if (stillOpen(open)) return;
    clearInterval(timer);
    if (open) follow();
  });
  return element;
}
