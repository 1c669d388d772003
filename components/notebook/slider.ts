import { InputError } from "../../core/errors.ts";
import { unknownKey } from "../../core/parameters.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import { allParameters } from "../../project/file/sections.ts";
import { parameterControl } from "../controls/slider.ts";
import { html } from "../dom.ts";
import { FEATURE_FIGURES, type Pins } from "../figure/figure.ts";
import type { Store } from "../state/store.ts";
import { pinned } from "./shared.ts";

/** Names, and perhaps options after them. */
type Named = (string | Pins)[];

const namesIn = (given: Named): string[] => given.filter((each) => typeof each === "string");
const optionsIn = (given: Named): Pins => given.find((each) => typeof each === "object") ?? {};

/** The workbench's control for each of these parameters. */
export function slider(...keys: Named): HTMLElement {
  return pinned(optionsIn(keys), async (store) => {
    const controls = await Promise.all(namesIn(keys).map((key) => controlOf(store, key)));
    return html`<div class="gb-column gb-note-sliders">${controls}</div>`;
  });
}

async function controlOf(store: Store, key: string): Promise<HTMLElement> {
  if (Object.hasOwn(PARAMETERS, key)) return parameterControl(store, key as Key);
  for (const load of Object.hasOwn(allParameters(), key) ? FEATURE_FIGURES.all : []) {
    const control = (await load()).control?.(store, key);
    if (control) return control;
  }
  throw new InputError(unknownKey(allParameters(), key));
}

/** The Game page's sliders: those for these fields, or else all. */
export function gameSliders(...fields: Named): HTMLElement {
  const options = { ...optionsIn(fields), fields: namesIn(fields) };
  return pinned(options, async (store) => (await import("../game/figures.ts")).GAME_SLIDERS.make(store, options));
}
