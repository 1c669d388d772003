import { html } from "../dom.ts";

export interface Choice extends HTMLElement {
  /** Shows a value as chosen, without calling back. */
  select(value: string | undefined): void;
}

/** A row of buttons of which one is pressed. `options` maps each value to its label. */
export function choice(
  label: string,
  options: readonly (readonly [string, string])[],
  value: string | undefined,
  choose: (value: string) => void,
): Choice {
  const select = (chosen: string | undefined): void => {
    options.forEach(([each], i) => void buttons[i].setAttribute("aria-pressed", String(each === chosen)));
  };
  const pick = (each: string): void => {
    select(each);
    choose(each);
  };
  const buttons = options.map(
    ([each, text]) => html`<button type="button" onclick=${() => pick(each)}>${text}</button>`,
  );
  select(value);
  return Object.assign(html`<div class="gb-choice" role="group" aria-label=${label}>${buttons}</div>`, { select });
}

/** A drop-down list. `options` maps each value to its label. */
export function menu(
  label: string,
  options: readonly (readonly [string, string])[],
  value: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const element = html<HTMLSelectElement>`<select aria-label=${label}>${options.map(([each, text]) => new Option(text, each))}</select>`;
  element.value = value;
  element.onchange = () => choose(element.value);
  return element;
}
