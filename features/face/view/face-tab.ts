import { html } from "../../../components/dom.ts";
import { unchanged } from "../../../core/memo.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import type { FittingRoom, Tab } from "../../character/tab.ts";
import { Face } from "./face.ts";
import { type FileProblem, faceControls } from "./face-controls.ts";
import { frameHead } from "./head-shot.ts";

/**
 * Expressions, blinking and gaze, with the camera on the head for as long as the tab is open. `problemsOf` gives the
 * files that could not be fitted to a body.
 */
export function faceTab({ store, stage, listen }: FittingRoom, problemsOf: (body: BakedFile) => FileProblem[]): Tab {
  const controls = html`<div class="gb-face">`;
  const { camera } = stage;
  const same = unchanged();
  let open = false;
  let leave = (): void => {};

  listen(async (shown) => {
    open = shown;
    const { model } = stage;
    if (same(model, open)) return;
    leave();
    leave = () => {};
    if (!open) return;
    await model?.ready;
    const { character } = store;
    const face = model?.dressings.find((dressing) => dressing instanceof Face);
    if (!open || model !== stage.model || !character || !face || !model?.scene) return;
    controls.replaceChildren(faceControls(store, face, problemsOf(character.body)));
    const { orbit } = camera.vantage;
    if (camera.subject || !frameHead(camera, model.scene, character.rig)) return;
    leave = () => {
      camera.subject = undefined;
      // Another character has been framed already.
      if (model === stage.model) camera.restore(character.rig, orbit);
    };
  });
  return { controls };
}
