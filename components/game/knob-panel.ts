import { groups } from "d3";
import type { NumberParameter } from "../../core/parameters.ts";
import type { Knob } from "../../locomotion/game/fix/knobs.ts";
import { controlPanel, declaredControl, fieldset } from "../controls/declared.ts";
import { html, setText } from "../dom.ts";
import { follow, steady } from "../reactive.ts";
import type { GameStudy } from "./game-study.ts";

const KINDS: Record<Knob["kind"], string> = {
  speed: "Speeds",
  timeScale: "Time scales",
  threshold: "Thresholds",
  other: "Other numbers",
};

/** The most that may be typed, either way. */
const LIMIT = 1e4;

/** A slider for each of the game's own numbers. It shows what would be, and one that is moved is held while the fix adapts. With `fields`, it has only those. */
export function knobPanel(study: GameStudy, fields: readonly string[] = []): HTMLElement {
  const element = html`<div class="gb-knobs">`;
  const knobs = steady(() =>
    study.loaded.value?.knobs.filter(({ literal }) => fields.length === 0 || fields.includes(literal.field)),
  );
  follow(element, () => {
    const kinds = new Map(groups(knobs.value ?? [], ({ kind }) => kind));
    const sections = Object.entries(KINDS).flatMap(([kind, legend]) => {
      const controls = kinds.get(kind as Knob["kind"])?.map((knob) => knobControl(study, knob));
      return controls ? fieldset(legend, controls) : [];
    });
    const none = html`<p class="gb-hint">No number in the game's files bears on how it walks.</p>`;
    element.replaceChildren(sections.length > 0 ? controlPanel(...sections) : knobs.value ? none : "");
  });
  return element;
}

function knobControl(study: GameStudy, { literal, kind }: Knob): HTMLElement {
  const { id, object, field, file, line, value, whole } = literal;
  const reach = Math.max(2 * Math.abs(value), kind === "timeScale" ? 3 : 1);
  const parameter: NumberParameter = {
    label: `${object}: ${field}`,
    help: `${field} of ${object}, which is ${value} in ${file}${line > 0 ? `, line ${line}` : ""}.`,
    unit: "",
    default: value,
    range: [value > 0 ? 0 : -reach, value < 0 ? 0 : reach],
    limits: [-LIMIT, LIMIT],
    whole,
  };
  const reading = steady(() => ({
    value: study.tried.value[id] ?? study.changed.value?.[id] ?? value,
    changed: id in study.tried.value,
    exact: true,
  }));
  const control = declaredControl(id, parameter, {
    follow: (element, show) => follow(element, () => show(reading.value)),
    set: (to) => study.edit(["values", id], to === undefined ? undefined : { from: value, to }),
  });
  const was = html`<span class="gb-was">`;
  control.title = parameter.help;
  control.querySelector(".gb-label")?.firstChild?.replaceWith(html`<span>${field}</span>`);
  // The end of a path tells one object from another.
  control.prepend(html`<small class="gb-ellipsis">${object.split(" / ").slice(-2).join(" / ")}</small>`, was);
  follow(control, () => setText(was, reading.value.value === value ? "" : `was ${value}`));
  return control;
}
