import type { Clip } from "../../../animation/clip.ts";
import type { Rig } from "../../../animation/rig.ts";
import type { FittingRoom } from "../../../components/character/tab.ts";
import { onPick } from "../../../components/charts/on-pick.ts";
import { html } from "../../../components/dom.ts";
import { shortName } from "../../../components/format.ts";
import { Errand } from "../../../components/jobs/task.ts";
import { runOnWorkers } from "../../../components/jobs/web-jobs.ts";
import { WORKERS } from "../../../components/jobs/worker-scripts.ts";
import { messageOf } from "../../../core/errors.ts";
import { unchanged } from "../../../core/memo.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import type { Character } from "../../../project/library/character.ts";
import type { Entry } from "../../../project/library/clip-asset.ts";
import type { Catalogue } from "../fitting/catalogue.ts";
import type { Poke } from "../fitting/poke.ts";
import { garmentsIn, wear } from "../fitting/wear.ts";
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

export interface PokePanel {
  element: HTMLElement;
  stock(catalogue: Catalogue): void;
  toggle(open: boolean): void;
}

/** How many clips are measured without being asked for, the controller's first. */
const UNASKED = 24;
/** Milliseconds that an outfit must be left alone for, since cycling through a slot passes many. */
const PAUSE = 400;

/** Charts, for each garment worn, how much skin comes through it in each clip. */
export function pokePanel({ store, playhead }: FittingRoom): PokePanel {
  const verdict = html`<p class="gb-lead" role="status">`;
  const charts = html`<div class="gb-poke-charts">`;
  const more = html`<button hidden>`;
  const card = html`<div class="card gb-poke" hidden><h2>Skin through garments</h2>${verdict}${charts}${more}</div>`;
  const [errand, same] = [new Errand(), unchanged()];
  let catalogue: Catalogue | undefined;
  /** By the garments worn. */
  let known = new Map<string, Map<Entry, Poke[]>>();
  let bars: PokeBar<Entry>[] = [];
  let [open, all] = [false, false];

  function update(): void {
    const { character, appearance } = store;
    if (!character || !appearance || !catalogue) return;
    const garments = garmentsIn(catalogue, wear(catalogue, appearance).choices);
    const key = JSON.stringify(garments.map(({ name }) => name));
    if (same(character, catalogue, key, open, all)) return;
    errand.stop();
    card.hidden = garments.length === 0;
    if (!open || card.hidden) return;
    const done = known.get(key) ?? new Map<Entry, Poke[]>();
    known.set(key, done);
    const entries = [...new Set([...character.movesetClips(), ...character.entries])].slice(
      0,
      all ? undefined : UNASKED,
    );
    const left = character.entries.length - entries.length;
    [more.hidden, more.textContent] = [left === 0, `Measure the other ${left}`];
    card.dataset.state = "measuring";
    errand.start(
      async (signal) => {
        await measure(character, appearance, entries, done, signal);
        bars = entries.flatMap((entry) =>
          (done.get(entry) ?? []).map((poke) => ({ ...poke, name: shortName(entry.name), entry })),
        );
        verdict.textContent = verdictOf(bars);
        card.dataset.state = "done";
        draw();
      },
      (error) => (verdict.textContent = `It could not be measured. ${messageOf(error)}`),
    );
  }

  async function measure(
    { body, rig }: Character,
    appearance: Appearance,
    entries: Entry[],
    done: Map<Entry, Poke[]>,
    signal: AbortSignal,
  ): Promise<void> {
    const wanted = entries.filter((entry) => !done.has(entry));
    if (wanted.length === 0 || !body.mesh) return;
    verdict.textContent = "Measuring…";
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const loaded: Entry[] = [];
    for (const entry of wanted) if (!signal.aborted && (await store.loadClip(entry))) loaded.push(entry);
    const wearer: Wearer = { glb: body.mesh.glb, rig, appearance };
    const requests = loaded.map((entry) => ({ file: entry.file, clip: entry.onBody() }));
    const results = await runOnWorkers<PokeRequest, Poke[]>(WORKERS.poke, wearer, requests, (_, count) => {
      signal.throwIfAborted();
      verdict.textContent = `Measuring clip ${count + 1} of ${requests.length}…`;
    });
    for (const [i, pokes] of results.entries()) done.set(loaded[i], pokes);
    signal.throwIfAborted();
  }

  function draw(): void {
    if (charts.clientWidth > 0) charts.replaceChildren(pokeChart(bars, charts.clientWidth));
  }

  onPick<PokeBar<Entry>>(charts, async ({ entry, time_s, bare_time_s }) => {
    await store.loadClip(entry);
    store.choose({ clip: entry.id });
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
  store.listen(update);
  return {
    element: html`<div>${card}</div>`,
    stock(next) {
      [catalogue, known, all] = [next, new Map(), false];
      update();
    },
    toggle(shown) {
      open = shown;
      update();
    },
  };
}

function verdictOf(bars: readonly PokeBar<Entry>[]): string {
  const [worst] = bars.toSorted((a, b) => b.poke_share - a.poke_share);
  if (!worst?.poke_share) return "No skin shows through a garment in any of these clips.";
  const share = Number((100 * worst.poke_share).toPrecision(2));
  return `The worst is ${worst.garment} in ${worst.name}: ${share}% of the skin under it shows, by up to ${(1000 * worst.depth_m).toFixed(1)} mm.`;
}
