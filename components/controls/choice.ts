import { html } from "../dom.ts";

export interface Choice extends HTMLElement {
  /** Shows a value as chosen, without calling back. */
  select(value: string | undefined): void;
}

/** Each value with its label. */
export type Options = readonly (readonly [value: string, label: string])[];

type Choose = (value: string) => void;

/** Options that are their own labels. */
export const named = (names: readonly string[]): Options => names.map((name) => [name, name]);

/** A row of buttons of which one is pressed. */
export function choice(label: string, options: Options, value: string | undefined, choose: Choose): Choice {
  const select = (chosen: string | undefined): void => {
    options.forEach(([each], i) => void buttons[i].setAttribute("aria-pressed", String(each === chosen)));
  };
  const pick = (each: string): void => {
    select(each);
    choose(each);
  };
  const buttons = options.map(([id, text]) => html`<button type="button" onclick=${() => pick(id)}>${text}</button>`);
  select(value);
  return Object.assign(html`<div class="gb-choice" role="group" aria-label=${label}>${buttons}</div>`, { select });
}

/** A drop-down list. */
export function menu(label: string, options: Options, value: string, choose?: Choose): HTMLSelectElement {
  const element = html<HTMLSelectElement>`<select aria-label=${label}>${options.map(([each, text]) => new Option(text, each))}</select>`;
  element.value = value;
  element.onchange = () => choose?.(element.value);
  return element;
}
