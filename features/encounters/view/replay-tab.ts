import { effect } from "@preact/signals-core";
import { choice, menu } from "../../../components/controls/choice.ts";
import { transport } from "../../../components/controls/transport.ts";
import { html } from "../../../components/dom.ts";
import { Task } from "../../../components/jobs/task.ts";
import { Playhead } from "../../../components/state/playhead.ts";
import type { Store } from "../../../components/state/store.ts";
import { messageOf } from "../../../core/errors.ts";
import { brief, counted } from "../../../core/format.ts";
import { unchanged } from "../../../core/memo.ts";
import { range } from "../../../math/numbers.ts";
import { settingsOf } from "../../../project/library/library.ts";
import { type Subject, subjectFor } from "../../../project/library/subject.ts";
import { encounterButton } from "./figures.ts";
import { placementRows, placementTable, type Row } from "./placements.ts";
import { studyPool } from "./plan.ts";
import { demoLizard } from "./replay/lizard.ts";
import { ReplayStage, type Shot } from "./replay/replay-stage.ts";
import { depthColour, scoreColour } from "./replay/search-view.ts";
import { spansOf } from "./replay/timeline.ts";
import type { Result, Simulation } from "./simulation.ts";
import { REASON_WORDS } from "./words.ts";

const SHOTS = Object.entries({ follow: "Follow", search: "Search", site: "Site" });

/** The list of placements, and the replay of the chosen one. It asks for a replay only while `isOpen`. */
export function replayTab(simulation: Simulation, isOpen: () => boolean): HTMLElement {
  const { store } = simulation;
  const [playhead, task] = [new Playhead(), new Task()];
  const player = new ReplayStage(store, playhead);
  const [caption, legends, cast, controls] = [html`<p class="gb-lead">`, html`<span>`, html`<span>`, html`<div>`];
  const shots = choice("View", SHOTS, player.shot, (shot) => (player.shot = shot as Shot));
  player.stage.element.append(
    html`<div class="gb-overlay gb-top">${cast}${shots}</div>`,
    html`<div class="gb-overlay gb-bottom gb-cave-legends">${legends}</div>`,
  );
  const table = placementTable((row) => show(row));
  const element = html`<div class="gb-replay"><div class="gb-player">${caption}${player.stage.element}${controls}</div>
    <div class="card gb-placements">${table.element}<div class="gb-row"><a href="./query.html">Query them as <code>placements</code> and <code>outcomes</code></a>${encounterButton(store, "placements")}</div></div></div>`;
  let [chosen, creature]: [Row | undefined, string] = [undefined, ""];

  function show(row: Row | undefined): void {
    const { study } = simulation.result as Result;
    chosen = row;
    table.mark((each) => each === row);
    element.toggleAttribute("data-empty", !row);
    if (!row) return void caption.replaceChildren("Nothing was placed, so there is nothing to replay.");
    element.ariaBusy = "true";
    task.start(
      async (signal) => {
        const [replay, lurker] = await Promise.all([
          studyPool().ask("replay", { study, run: row.run, placement: row.placement }, { signal }),
          creatureIn(store, creature),
        ]);
        signal.throwIfAborted();
        const { character, settings } = store;
        player.play(replay, study.tuning, character && { character, settings }, lurker);
        const { deepest = 0, scores } = player.take?.search ?? {};
        legends.replaceChildren(
          replay.cells.length > 0
            ? legend(row.depth === null ? "Sampled at" : "Fill depth", depthColour, 0, deepest)
            : "",
          scores ? legend("Score", scoreColour, brief(scores[0]), brief(scores[1])) : "",
          html`<span class="gb-legend">◎ The site, and where it wakes</span>`,
        );
        caption.replaceChildren(describe(row));
        controls.replaceChildren(transport(playhead, spansOf(replay)));
        element.ariaBusy = "false";
      },
      (error) => caption.replaceChildren(messageOf(error)),
    );
  }

  const [sameResult, sameCast] = [unchanged(), unchanged()];
  const update = (): void => {
    const { result } = simulation;
    if (!result || !isOpen()) return;
    const recast = !sameCast(store.library, store.character?.original);
    if (recast) {
      const own =
        store.library?.characters.filter(({ body }) => body.creature).map(({ name }) => [name, name] as const) ?? [];
      const pick = (name: string): void => {
        creature = name;
        show(chosen);
      };
      cast.replaceChildren(own.length > 0 ? menu("Creature", [["", "Stock lizard"], ...own], creature, pick) : "");
    }
    if (!sameResult(result)) {
      const rows = placementRows(result);
      table.update(rows);
      const same = rows.find(({ run, placement }) => run === chosen?.run && placement === chosen.placement);
      show(same ?? rows.find(({ outcome }) => outcome.hit && outcome.age_s < 10) ?? rows.at(0));
    } else if (recast) show(chosen);
  };
  simulation.listen(update);
  effect(() => {
    void [store.library, store.character];
    update();
  });
  return element;
}

/** The project's creature of that name with its clips loaded, or else the demo's lizard. */
async function creatureIn(store: Store, name: string): Promise<Subject> {
  const own = store.library?.characters.find((each) => each.name === name);
  if (!own) return { character: await demoLizard(), settings: {} };
  await store.loader.blobStore.load([...own.movesetClips(), own.body.stored?.mesh].map((each) => each?.blob));
  return subjectFor(own, settingsOf(store.project, name));
}

function legend(label: string, colourAt: (fraction: number) => string, from: unknown, to: unknown): HTMLElement {
  const background = `linear-gradient(90deg, ${range(6).map((i) => colourAt(i / 5))})`;
  return html`<span class="gb-legend">${label} ${from}<i style=${{ background }}></i>${to}</span>`;
}

function describe({ distance_m, depth, reachable, flooded, outcome }: Row): DocumentFragment {
  const steps = depth === null ? "" : ` and ${counted(depth, "step")}`;
  const where = flooded ? ", under water" : reachable ? "" : ", where the player cannot walk";
  const closest = outcome.closest_m === null ? "" : `, who came within ${brief(outcome.closest_m)} m as it emerged`;
  const end = outcome.hit
    ? html.fragment`<strong>Met</strong> after ${outcome.age_s.toFixed(0)} s by the player${closest}.`
    : html.fragment`<strong>Missed</strong> after ${outcome.age_s.toFixed(0)} s: ${REASON_WORDS[outcome.reason]}.`;
  return html.fragment`Placed ${brief(distance_m)} m${steps} away${where}. ${end}`;
}
