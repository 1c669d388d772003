import { tickStep } from "d3";
import type { NumberParameter, Parameter, Value } from "../../core/parameters.ts";
import { html } from "../dom.ts";
import { choice, named } from "./choice.ts";

export interface Reading {
  value: Value;
  /** Whether it is set, rather than left at its default. */
  changed: boolean;
  /** Whether to show all its digits, as for a number that someone typed. */
  exact?: boolean;
  /** What the slider covers, where the declaration's range is not plain numbers. */
  range?: readonly number[];
}

/** Where a control's value is kept. */
export interface Binding {
  /** Calls `show` now and at every change, for as long as `element` is on the page. */
  follow(element: Element, show: (reading: Reading) => void): void;
  /** undefined goes back to the default. */
  set(value: Value | undefined): void;
}

/** The control for a declared parameter. It follows its binding, and so is never rebuilt by a move. */
export function declaredControl(key: string, parameter: Parameter, binding: Binding): HTMLElement {
  const restore = (): void => {
    // The button hides once it is used, so the keyboard goes on to the control.
    element.querySelector<HTMLElement>('[type="range"], [type="checkbox"], .gb-choice button')?.focus();
    binding.set(undefined);
  };
  const reset = html`<button class="gb-reset" aria-label=${`Reset ${parameter.label}`} title="Back to the default" onclick=${restore}>↺</button>`;
  const element = html`<div class="gb-parameter" data-key=${key} title=${parameter.help}><span class="gb-label">${parameter.label}${reset}</span></div>`;
  let show: (reading: Reading) => void;
  if ("choices" in parameter) {
    const choose = (value: string): void => binding.set(value === parameter.choices[0] ? undefined : value);
    const buttons = choice(parameter.label, named(parameter.choices), undefined, choose);
    element.append(buttons);
    show = ({ value }) => buttons.select(String(value));
  } else if ("on" in parameter) {
    const box = html<HTMLInputElement>`<input type="checkbox" aria-label=${parameter.label}>`;
    box.onchange = () => binding.set(box.checked === parameter.on ? undefined : box.checked);
    element.append(box);
    show = ({ value }) => (box.checked = value === true);
  } else {
    const slider = html<HTMLInputElement>`<input type="range" aria-label=${parameter.label}>`;
    slider.oninput = () => binding.set(slider.valueAsNumber);
    element.append(
      html`<span class="gb-value">${declaredField(parameter, binding)}<span class="gb-unit">${parameter.unit}</span></span>`,
      slider,
    );
    show = ({ value, range: [low, high] = parameter.range.map(Number) }) => {
      const step = parameter.whole ? 1 : tickStep(low, high, 200);
      const snap = (end: number): number => Number((Math.ceil(end / step) * step).toPrecision(6));
      // A value typed beyond the slider's range stretches it.
      const [min, max] = [Math.min(low, Number(value)), Math.max(high, Number(value))].map(snap);
      if (document.activeElement !== slider) Object.assign(slider, { step, min, max });
      slider.valueAsNumber = Number(value);
    };
  }
  binding.follow(element, (reading) => {
    show(reading);
    element.classList.toggle("gb-changed", reading.changed);
  });
  return element;
}

/** A box to type a parameter's exact value in. It refuses what is outside the parameter's limits. */
export function declaredField(
  { label, limits: [min, max], whole, zero }: NumberParameter,
  binding: Binding,
): HTMLInputElement {
  const field = html<HTMLInputElement>`<input type="number" data-bound aria-label=${`${label} value`} step=${whole ? 1 : "any"} min=${min} max=${max} placeholder=${zero} required>`;
  let typing = false;
  field.oninput = () => {
    typing = true;
    if (field.validity.valid) binding.set(field.valueAsNumber);
    typing = false;
  };
  field.onchange = () => field.reportValidity();
  let present = "";
  field.onblur = () => (field.value = present);
  binding.follow(field, ({ value, changed, exact }) => {
    const last = present;
    present =
      zero && value === 0 ? "" : String(changed || whole || exact ? value : Number(Number(value).toPrecision(3)));
    // What is being typed stays as it is, unless the value has been changed from elsewhere, as by Undo.
    if (!typing && present !== last) field.value = present;
  });
  return field;
}

export function fieldset(legend: string, ...controls: (Node | Node[])[]): HTMLElement {
  return html`<fieldset><legend>${legend}</legend>${controls.flat()}</fieldset>`;
}

/** Sections that scroll, over a line that explains the control in use. */
export function controlPanel(...sections: Node[]): HTMLElement {
  const help = html`<p class="gb-hint gb-help">Point at a control to read what it does.</p>`;
  const explain = (event: Event): void => {
    const control = (event.target as HTMLElement).closest<HTMLElement>(".gb-parameter");
    if (!control) return;
    const { key } = control.dataset;
    help.replaceChildren(control.title, key ? html.fragment` <code>${key}</code>` : "");
  };
  return html`<div class="gb-parameters" onpointerover=${explain} onfocusin=${explain}><div>${sections}</div>${help}</div>`;
}
