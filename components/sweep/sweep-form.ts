import { groups } from "d3";
import { titled } from "../../core/format.ts";
import { unchanged } from "../../core/memo.ts";
import { type Axis, optionsOf, spaced } from "../../core/sweep.ts";
import { choice, menu } from "../controls/choice.ts";
import { groupOf, groupTitle } from "../controls/parameter-group.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { AxisChoice, SweepChoice } from "../state/choices.ts";
import type { Sweepable, SweepSource } from "./sweepable.ts";

const MOST_STEPS = 100;
const VIEWS = Object.entries({ map: "Heat map", lines: "Lines" });

/** The chosen axes, with the slider's range and a count to suit wherever the user has typed none. */
export function axesOf({ chosen: { x, y }, declared, counts, rangeOf }: Sweepable): Axis[] {
  return (y ? [x, y] : [x]).map(({ key, from, to, count }, i) => {
    const parameter = declared[key];
    if (!("range" in parameter)) return { key, values: optionsOf(parameter) ?? [] };
    const [low, high] = rangeOf(key);
    // Adopted values should be ones that a person would type.
    const values = spaced(from ?? low, to ?? high, count ?? counts[y ? i + 1 : 0]).map((value) =>
      parameter.whole ? Math.round(value) : Number(value.toPrecision(4)),
    );
    return { key, values: [...new Set(values)].sort((a, b) => a - b) };
  });
}

/** Chooses one or two parameters with their ranges, and the metric. */
export function sweepForm(source: SweepSource): HTMLElement {
  const change = (part: Partial<SweepChoice>): void => {
    const present = source();
    present?.choose({ ...present.chosen, ...part });
  };
  const element = html`<div class="gb-sweep-form">`;

  function axisRow({ keys, declared, chosen }: Sweepable, name: "x" | "y", axis: Axis | undefined): HTMLElement {
    const [label, taken] = name === "x" ? ["Vary", chosen.y?.key] : ["And", chosen.x.key];
    const list = menu(label, name === "y" ? [["", "Nothing"]] : [], "", (key) =>
      change({ [name]: key ? { key } : null }),
    );
    const free = keys.filter((key) => key !== taken);
    for (const [title, own] of groups(free, (key) => groupTitle(groupOf(key, declared[key]))))
      list.append(html`<optgroup label=${title}>${own.map((key) => new Option(declared[key].label, key))}</optgroup>`);
    list.value = axis?.key ?? "";
    const parameter = axis && declared[axis.key];
    if (!axis || !parameter || !("range" in parameter))
      return html`<div class="gb-row gb-wrap"><span>${label}</span>${list}</div>`;
    const field = (part: keyof AxisChoice, value: unknown, [min, max]: readonly number[]): HTMLElement => {
      const input = html<HTMLInputElement>`<input type="number" aria-label=${`${label}: ${part}`} value=${value} min=${min} max=${max} step=${part === "count" || parameter.whole ? 1 : "any"} required>`;
      input.onchange = () =>
        input.reportValidity() && change({ [name]: { ...source()?.chosen[name], [part]: input.valueAsNumber } });
      return input;
    };
    const { from = axis.values[0], to = axis.values.at(-1), count = axis.values.length } = chosen[name] ?? {};
    return html`<div class="gb-row gb-wrap"><span>${label}</span>${list}<span>${field("from", from, parameter.limits)} to ${field("to", to, parameter.limits)} ${parameter.unit} in ${field("count", count, [2, MOST_STEPS])} steps</span></div>`;
  }

  const same = unchanged();
  follow(element, () => {
    const present = source();
    // Not on a typed range, which would take the field from under the Tab key.
    if (!present || same(...present.inputs, present.chosen.x.key, present.chosen.y?.key)) return;
    const { chosen, metrics } = present;
    const [x, y] = axesOf(present);
    const options = Object.entries(metrics).map(([key, metric]) => [key, titled(metric)] as const);
    const views = choice("View", VIEWS, chosen.lines ? "lines" : "map", (view) => change({ lines: view === "lines" }));
    element.replaceChildren(
      axisRow(present, "x", x),
      axisRow(present, "y", y),
      html`<div class="gb-row gb-wrap"><span>Show</span>${menu("Metric", options, chosen.metric, (metric) => change({ metric }))}${y ? views : ""}</div>`,
    );
  });
  return element;
}
