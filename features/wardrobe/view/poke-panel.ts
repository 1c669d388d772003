import type { Clip } from "../../../animation/clip.ts";
import type { Rig } from "../../../animation/rig.ts";
import { onPick } from "../../../components/charts/on-pick.ts";
import { html } from "../../../components/dom.ts";
import { figureButton } from "../../../components/figure/note-button.ts";
import { Task } from "../../../components/jobs/task.ts";
import { runOnWorkers } from "../../../components/jobs/web-jobs.ts";
import { loadClip } from "../../../components/state/measuring.ts";
import { messageOf } from "../../../core/errors.ts";
import { shortName } from "../../../core/format.ts";
import { unchanged } from "../../../core/memo.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import type { Character } from "../../../project/library/character.ts";
import type { ClipAsset } from "../../../project/library/clip-asset.ts";
import type { FittingRoom } from "../../character/tab.ts";
import type { Catalogue } from "../fitting/catalogue.ts";
import type { Poke } from "../fitting/poke.ts";
import { pokeAnswer } from "../fitting/poke-answer.ts";
import { garmentsIn, wear } from "../fitting/wear.ts";
import { WARDROBE_FIGURES } from "./figures.ts";
import { type PokeBar, pokeChart } from "./poke-chart.ts";

export interface PokeRequest {
  file: string;
  clip: Clip;
}

export interface Wearer {
  glb: Uint8Array;
  rig: Rig;
  appearance: Appearance;
}

/** How many clips are measured without being asked for, the controller's first. */
const UNASKED = 24;
/** Milliseconds that an outfit must be left alone for, since cycling through a slot passes many. */
const PAUSE = 400;

/** Charts, for each garment worn, how much skin comes through it in each clip. `bare` shows while there is none. */
export function pokePanel(
  { store, playhead, listen }: Omit<FittingRoom, "stage">,
  stocked: () => Catalogue | undefined,
  bare?: HTMLElement,
): HTMLElement {
  const verdict = html`<p class="gb-lead gb-lines" role="status">`;
  const charts = html`<div class="gb-poke-charts">`;
  const more = html`<button hidden>`;
  const card = html`<div class="card gb-poke" hidden>${figureButton(store, WARDROBE_FIGURES, "skin-through")}<h2>Skin through garments</h2>${verdict}${charts}${more}</div>`;
  const [task, same] = [new Task(), unchanged()];
  let catalogue: Catalogue | undefined;
  /** By the garments worn. */
  let known = new Map<string, Map<ClipAsset, Poke[]>>();
  let bars: PokeBar[] = [];
  let [open, all] = [false, false];

  function update(): void {
    const { character, appearance } = store;
    if (catalogue !== stocked()) [catalogue, known, all] = [stocked(), new Map(), false];
    if (!character || !appearance || !catalogue) return;
    const garments = garmentsIn(catalogue, wear(catalogue, appearance).choices);
    const key = JSON.stringify(garments.map(({ name }) => name));
    if (same(character, catalogue, key, open, all)) return;
    task.stop();
    card.hidden = garments.length === 0;
    if (bare) bare.hidden = !card.hidden;
    if (!open || card.hidden) return;
    const done = known.get(key) ?? new Map<ClipAsset, Poke[]>();
    known.set(key, done);
    const assets = [...new Set([...character.movesetClips(), ...character.assets])].slice(0, all ? undefined : UNASKED);
    const left = character.assets.length - assets.length;
    [more.hidden, more.textContent] = [left === 0, `Measure the other ${left}`];
    card.dataset.state = "measuring";
    task.start(
      async (signal) => {
        await measure(character, appearance, assets, done, signal);
        bars = assets.flatMap((asset) =>
          (done.get(asset) ?? []).map((poke) => ({ ...poke, name: shortName(asset.name), asset })),
        );
        verdict.textContent = pokeAnswer(bars);
        card.dataset.state = "done";
        draw();
      },
      (error) => (verdict.textContent = `It could not be measured. ${messageOf(error)}`),
    );
  }

  async function measure(
    { body, rig }: Character,
    appearance: Appearance,
    assets: ClipAsset[],
    done: Map<ClipAsset, Poke[]>,
    signal: AbortSignal,
  ): Promise<void> {
    const wanted = assets.filter((asset) => !done.has(asset));
    if (wanted.length === 0 || !body.mesh) return;
    verdict.textContent = "Measuring…";
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const loaded: ClipAsset[] = [];
    for (const asset of wanted) if (!signal.aborted && (await loadClip(store, asset))) loaded.push(asset);
    const wearer: Wearer = { glb: body.mesh.glb, rig, appearance };
    const requests = loaded.map((asset) => ({ file: asset.file, clip: asset.retargeted() }));
    const results = await runOnWorkers<PokeRequest, Poke[]>("poke", wearer, requests, (_, count) => {
      signal.throwIfAborted();
      verdict.textContent = `Measuring clip ${count + 1} of ${requests.length}…`;
    });
    for (const [i, pokes] of results.entries()) done.set(loaded[i], pokes);
    signal.throwIfAborted();
  }

  function draw(): void {
    if (charts.clientWidth > 0) charts.replaceChildren(pokeChart(bars, charts.clientWidth));
  }

  onPick<PokeBar>(charts, async ({ asset, time_s, bare_time_s }) => {
    await loadClip(store, asset);
    store.choose({ clip: asset.id });
    playhead.play(false);
    playhead.seek(time_s ?? bare_time_s ?? 0);
    document.querySelector(".gb-player")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  const sameWidth = unchanged();
  new ResizeObserver(() => sameWidth(charts.clientWidth) || draw()).observe(charts);
  more.onclick = () => {
    all = true;
    update();
  };
  listen((shown) => {
    open = shown;
    update();
  });
  return html`<div>${card}${bare ?? ""}</div>`;
}
