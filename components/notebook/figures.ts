// The one list of what "Add to a note" writes and notes show.

import { CLIP_FIGURES } from "../clips/figures.ts";
import { FEATURE_FIGURES, type Figure, type Figures, type Pins } from "../figure/figure.ts";
import { unknown } from "../figure/subjects.ts";
import { OVERVIEW_FIGURES } from "../overview/figures.ts";
import { SWEEP_FIGURES } from "../sweep/figures.ts";
import { TUNE_FIGURES } from "../tune/figures.ts";
import { pinned, pinsIn } from "./shared.ts";

/** Each is fetched only once those before it have been found to lack a name. */
const groups = (): (() => Promise<Figures>)[] => [
  async () => ({ ...CLIP_FIGURES, ...TUNE_FIGURES, ...OVERVIEW_FIGURES, ...SWEEP_FIGURES }),
  async () => (await import("../game/figures.ts")).GAME_FIGURES,
  async () => (await import("../report/figures.ts")).REPORT_FIGURES,
  async () => (await import("../moves/figures.ts")).MOVE_FIGURES,
  async () => (await import("../recording/figures.ts")).RECORDING_FIGURES,
  ...FEATURE_FIGURES.all.map((load) => async () => (await load()).figures),
];

async function figureNamed(kind: Figure["kind"], name: string): Promise<Figure> {
  const known: string[] = [];
  for (const load of groups()) {
    const figures = await load();
    if (Object.hasOwn(figures, name)) return figures[name] as Figure;
    known.push(...Object.keys(figures).filter((each) => figures[each].kind === kind));
  }
  throw unknown(kind, name, known);
}

function show(kind: Figure["kind"], name: string, given?: string | Pins): HTMLElement {
  const options = pinsIn(given);
  const element = pinned(options, async (store) => (await figureNamed(kind, name)).make(store, options));
  element.dataset.figure = name;
  return element;
}

/** One of the workbench's charts. In the place of the options may stand a clip's role or name. */
export const chart = (name: string, options?: string | Pins): HTMLElement => show("chart", name, options);

/** One of the workbench's tables, as its page shows it. */
export const showTable = (name: string, options?: Pins): HTMLElement => show("table", name, options);
