import { signal, untracked } from "@preact/signals-core";
import { embed, sized } from "../../../components/figure/embed.ts";
import type { FeatureFigures, Figure, Figures } from "../../../components/figure/figure.ts";
import { figureButton } from "../../../components/figure/note-button.ts";
import type { SweepChoice } from "../../../components/state/choices.ts";
import { Store } from "../../../components/state/store.ts";
import { sweepFigure } from "../../../components/sweep/figures.ts";
import { perKey, perObject, unchanged } from "../../../core/memo.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameters/parameter-list.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { CHARTS } from "./charts.ts";
import { directorControl } from "./director-panel.ts";
import { placementRows, placementTable } from "./placements.ts";
import { sizeOf } from "./plan.ts";
import { type Result, Simulation } from "./simulation.ts";
import { studySweep } from "./study-sweep.ts";

type Size = ReturnType<typeof sizeOf>;

const sizedStores = perObject((store: Store) =>
  perKey((size: string) => new Store(store, { study: JSON.parse(size) })),
);

/** The store whose study has those hours and that seed. */
function storeOfSize(store: Store, { hours, seed }: Partial<Size>): Store {
  const size = sizeOf(store);
  const same = (hours ?? size.hours) === size.hours && (seed ?? size.seed) === size.seed;
  return same ? store : sizedStores(store)(JSON.stringify({ hours: hours ?? size.hours, seed: seed ?? size.seed }));
}

/** A store's simulation, and a signal that changes when it has more to show. */
const simulationOf = perObject((store: Store) => {
  const [simulation, version, same] = [new Simulation(store), signal(0), unchanged()];
  simulation.listen(() => {
    if (!same(simulation.result, simulation.rules, simulation.refusal)) version.value = version.peek() + 1;
  });
  return { simulation, version };
});

type Draw = (result: Result, width: number, rules: Simulation["rules"]) => Node | string;

const ofStudy = (kind: Figure["kind"], title: string, draw: Draw): Figure<Size> => ({
  kind,
  title,
  of: "character",
  make(store, size) {
    const { simulation, version } = simulationOf(storeOfSize(store, size));
    return embed((width) => {
      void version.value;
      const { result, rules, refusal } = simulation;
      if (!store.project.encounters) throw new Error("This project has no encounter director.");
      if (refusal) throw new Error(refusal);
      return result && untracked(() => draw(result, width, rules));
    });
  },
});

const sweep = sweepFigure("character", studySweep);

const ENCOUNTER_FIGURES: Figures = {
  ...Object.fromEntries(CHARTS.map(({ name, title, draw }) => [name, ofStudy("chart", title, draw)])),
  "encounter-sweep": { ...sweep, make: (store, options) => sweep.make(storeOfSize(store, options), options) } as Figure<
    SweepChoice & Size
  >,
  placements: ofStudy("table", "Placements", (result) => {
    const table = placementTable(() => {});
    table.update(placementRows(result));
    return sized(18, table.element);
  }),
};

export const encounterButton = (store: Store, name: string, options = (): object => ({})): HTMLElement | "" =>
  figureButton(store, ENCOUNTER_FIGURES, name, () => ({ ...options(), ...sizeOf(store) }));

export const FOR_NOTES: FeatureFigures = {
  figures: ENCOUNTER_FIGURES,
  control: (store, key) =>
    Object.hasOwn(ENCOUNTER_PARAMETERS, key) ? directorControl(store, key as EncounterKey) : undefined,
};
