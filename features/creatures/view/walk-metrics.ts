import { html } from "../../../components/dom.ts";
import { brief } from "../../../core/format.ts";
import type { Member } from "./roster.ts";

/** Its walk's measured stride, speed and slide. They are spans, so that they may go in a button. */
export function walkMetrics({ character, settings, walk }: Member): HTMLElement {
  const measure = walk && character.measure(walk, settings);
  const metrics = [
    ["stride", measure?.stride, "m", "How far one cycle of its walk carries it."],
    ["speed", measure?.travel?.speed, "m/s", "The speed to move its walk at."],
    ["slide", measure?.slide, "m/s", "How fast its planted feet move over the ground at that speed."],
  ] as const;
  return html`<span class="gb-metrics">${metrics.map(
    ([label, value, unit, help]) =>
      html`<span title=${help}><small>${label}</small> <b data-metric=${label}>${brief(value)}</b> <small>${typeof value === "number" ? unit : ""}</small></span>`,
  )}</span>`;
}
