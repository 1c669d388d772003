import { arc, ticks } from "d3";
import { brief, percent, shortName } from "../../core/format.ts";
import { MAP_SIZE, type MapCell, type SlideMap } from "../../locomotion/cases/slide-map.ts";
import { range } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import { ratioColour, WORST_RATIO } from "../colours.ts";
import { choice } from "../controls/choice.ts";
import { html, svg, swatch } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { follow } from "../reactive.ts";
import { MOVE_FIGURES } from "./figures.ts";
import type { MoveStudy } from "./move-study.ts";

/** Of the drawing, whose size on the page is its pane's. */
const [RADIUS, MARGIN] = [140, 17];
const WAYS = { ahead: [0, -1], back: [0, 1], left: [-1, 0], right: [1, 0] };

/** Slide by speed and heading, seen from above, with the clips on it. A click plays a cell. */
export function polarMap(study: MoveStudy): HTMLElement {
  const stances = choice(
    "Stance",
    [
      ["", "Stand"],
      ["crouch", "Crouch"],
    ],
    study.crouched.peek() ? "crouch" : "",
    (value) => (study.crouched.value = value !== ""),
  );
  const add = figureButton(study.store, MOVE_FIGURES, "slide-map", () => ({
    crouched: study.crouched.value || undefined,
  }));
  const holder = html`<div class="gb-polar">`;
  const stops = range(9).map((i) => ratioColour((i / 8) * WORST_RATIO));
  const element = html`<div class="gb-column gb-move-map"><div class="gb-card-head"><h2 title="From above, with the foot lock off. Further out is faster.">Slide by direction</h2>${stances}</div>${add}${holder}
    <p class="gb-hint gb-legend">0<i style=${{ background: `linear-gradient(90deg, ${stops})` }}></i>${percent(WORST_RATIO)} of speed ${swatch("#1b1e23")}clip ${swatch("#fff")}generated</p></div>`;
  follow(element, () => {
    const { character, settings } = study.inventory.value ?? {};
    stances.style.visibility = character?.moveset(settings ?? {})?.crouched ? "" : "hidden";
  });
  follow(element, () => (holder.ariaBusy = String(study.inventory.pending || study.map.pending)));
  follow(element, () => {
    const [map, shown] = [study.map.value, study.shown.value];
    holder.replaceChildren(map ? drawMap(map, shown?.label, (cell) => study.play(cell)) : "");
  });
  return element;
}

function drawMap(
  { top, cells, clips }: SlideMap,
  shown: string | undefined,
  play: (cell: MapCell) => void,
): SVGElement {
  const band = top / MAP_SIZE.speeds;
  const reach = Math.max(top + band / 2, ...clips.map(({ speed }) => Math.min(speed, 1.5 * top)));
  const radius = (speed: number): number => (RADIUS * Math.min(speed, reach)) / reach;
  const wedge = (cell: MapCell): SVGElement => {
    const { label, heading, speed, ratio } = cell;
    const [startAngle, endAngle] = [-1, 1].map((side) => -heading / DEGREES + (side * Math.PI) / MAP_SIZE.headings);
    const d = arc()({
      innerRadius: radius(speed - band / 2),
      outerRadius: radius(speed + band / 2),
      startAngle,
      endAngle,
    });
    return svg`<path d=${d} fill=${ratio === null ? "transparent" : ratioColour(ratio)} aria-current=${String(label === shown)} onclick=${() => play(cell)}><title>${label}: ${ratio === null ? "no foot is planted" : `slides ${percent(ratio)} of its speed`}</title></path>`;
  };
  const dots = clips.map(({ name, heading, speed, generated }) => {
    const [x, y] = [Math.sin, Math.cos].map((part) => -radius(speed) * part(heading / DEGREES));
    return svg`<circle class=${generated ? "gb-generated" : "gb-own"} cx=${x} cy=${y} r=${generated ? 3 : 4}><title>${shortName(name)}, ${brief(speed)} m/s</title></circle>`;
  });
  const scale = ticks(0, reach, 3)
    .slice(1)
    .map((speed, i, all) => {
      const [x, y] = [Math.sin(1.18) * radius(speed), -Math.cos(1.18) * radius(speed)];
      return svg`<g class="gb-speed"><circle r=${radius(speed)}></circle><text x=${x} y=${y}>${speed}${i === all.length - 1 ? " m/s" : ""}</text></g>`;
    });
  const ways = Object.entries(WAYS).map(([name, [x, y]]) => {
    const out = RADIUS + MARGIN / 2;
    return svg`<text transform=${`translate(${x * out} ${y * out}) rotate(${90 * x})`}>${name}</text>`;
  });
  // The cell that is playing is drawn last, so that its outline is whole.
  const wedges = cells.toSorted((a, b) => Number(a.label === shown) - Number(b.label === shown)).map(wedge);
  const half = RADIUS + MARGIN;
  return svg`<svg viewBox=${[-half, -half, 2 * half, 2 * half].join(" ")} role="img" aria-label="Slide by speed and heading">${wedges}${scale}${dots}${ways}</svg>`;
}
