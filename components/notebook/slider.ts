import { InputError } from "../../core/errors.ts";
import { unknownKey } from "../../core/parameters.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import { parameterControl } from "../controls/slider.ts";
import { html } from "../dom.ts";
import { store } from "./shared.ts";

/** The Tune page's control for each of these parameters. */
export function slider(...keys: Key[]): HTMLElement {
  for (const key of keys) if (!Object.hasOwn(PARAMETERS, key)) throw new InputError(unknownKey(PARAMETERS, key));
  return html`<div class="gb-page gb-embed">${keys.map((key) => parameterControl(store, key))}</div>`;
}
