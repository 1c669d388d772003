// A game's blend, with a ring where it puts each clip and a dot at what the clip carries. A line between them is slide.

import * as Plot from "@observablehq/plot";
import { max, sort } from "d3";
import { brief, precise } from "../../core/format.ts";
import type { GameClip } from "../../locomotion/game/graph.ts";
import type { Velocity } from "../../locomotion/game/play/steady-state.ts";
import type { ClipPlace } from "../../locomotion/game/study/clip-places.ts";
import type { Judged } from "../../locomotion/game/study/slides.ts";
import { AS_IT_IS, AS_IT_WOULD_BE } from "../colours.ts";
import type { Chart, Size } from "./with-playhead.ts";

type Point = { x: number; y: number };

interface Placed {
  label: string;
  threshold: string;
  title: string;
  at: Point;
  carries: Point | null;
}

const HALO = { fill: "currentColor", stroke: "var(--theme-background-alt)" };
/** m/s to the side from which a blend is drawn as a plane. */
const SIDEWAYS = 0.1;
/** The fraction of the axis that a pace's name takes. */
const CROWDED = 0.13;

export function blendChart(
  before: Judged,
  after: Judged,
  labelOf: (clip: GameClip) => string,
  size: Size,
): Chart | string {
  if (before.places.every(({ at }) => at.speed === 0)) return "No clip is known to play on the move.";
  const placed = (
    places: readonly ClipPlace[],
    point: (velocity: Velocity, place: ClipPlace, index: number) => Point,
  ): Placed[] =>
    places.map((place, i) => {
      const { clip, position, at, carries } = place;
      const [label, threshold] = [labelOf(clip), position.map(precise).join(", ")];
      const where = threshold
        ? `is at ${threshold}, which is ${brief(at.speed)} m/s`
        : `plays at ${brief(at.speed)} m/s`;
      const title = `${label} ${where}, and ${carries ? `is animated for ${brief(carries.speed)} m/s` : "cannot be played"}.`;
      return { label, threshold, title, at: point(at, place, i), carries: carries && point(carries, place, i) };
    });
  const planar = before.places.some(({ at }) => Math.abs(at.left) > SIDEWAYS);
  if (planar) {
    const point = ({ left, ahead }: Velocity): Point => ({ x: -left, y: ahead });
    return plane(placed(before.places, point), placed(after.places, point), size);
  }
  const order = sort([...before.places.keys()], (i) => before.places[i].at.ahead);
  const inRow =
    (shift: number) =>
    (velocity: Velocity, { at }: ClipPlace, i: number) => ({
      x: at.ahead < 0 && velocity.ahead < 0 ? -velocity.speed : velocity.speed,
      y: order.indexOf(i) + shift,
    });
  const paces = before.matches.filter(({ going, gaps }) => !going.heading && gaps.length === 0);
  const marks = paces.map(({ label, ground }) => ({ label, x: ground.speed }));
  return rows(placed(before.places, inRow(-0.17)), placed(after.places, inRow(0.17)), marks, size);
}

function dumbbells(places: readonly Placed[], colour: string): Plot.Markish[] {
  const carrying = places.flatMap(({ carries, ...rest }) => (carries ? { ...rest, carries } : []));
  const [x1, y1] = [({ at }: Placed) => at.x, ({ at }: Placed) => at.y];
  const [x2, y2] = [({ carries }: Placed) => carries?.x, ({ carries }: Placed) => carries?.y];
  return [
    Plot.link(carrying, { x1, y1, x2, y2, stroke: colour, strokeWidth: 2 }),
    Plot.dot(places, { x: x1, y: y1, r: 5, stroke: colour, fill: "var(--theme-background-alt)", title: "title" }),
    Plot.dot(carrying, { x: x2, y: y2, r: 3, fill: colour, title: "title" }),
  ];
}

function rows(before: Placed[], after: Placed[], paces: { label: string; x: number }[], size: Size): Chart {
  const names = new Map(
    before.map(({ label, threshold, at }, i) => {
      const moved = after[i] && after[i].threshold !== threshold ? ` → ${after[i].threshold}` : "";
      return [Math.round(at.y), { label, threshold: threshold && `at ${threshold}${moved}` }];
    }),
  );
  const left = {
    frameAnchor: "left",
    y: ([row]: [number]) => row,
    textAnchor: "end",
    dx: -12,
    textOverflow: "ellipsis-middle",
    lineWidth: 11,
  } as const;
  const top = max([...before, ...after], ({ at, carries }) => Math.max(at.x, carries?.x ?? 0)) ?? 1;
  const roomy = size.height / names.size > 36;
  return Plot.plot({
    ...size,
    marginLeft: 128,
    marginRight: 16,
    marginTop: 16,
    marginBottom: 30,
    ariaLabel: "Each clip at its threshold and at its true speed",
    x: { label: "speed (m/s)", labelArrow: false, zero: true, nice: true, ticks: 5 },
    y: { axis: null, domain: [names.size - 0.5, -0.5] },
    marks: [
      Plot.ruleY([...names.keys()], { strokeOpacity: 0.06, strokeWidth: (0.8 * (size.height - 46)) / names.size }),
      Plot.ruleX(paces, { x: "x", strokeDasharray: "2 2", strokeOpacity: 0.6 }),
      // Neighbours that are close lean away from each other.
      ...paces.map(({ label, x }) => {
        const near = paces.find((other) => other.label !== label && Math.abs(other.x - x) < CROWDED * top);
        const textAnchor = !near ? "middle" : near.x > x || (near.x === x && near.label > label) ? "end" : "start";
        return Plot.text([label], { x: () => x, frameAnchor: "top", dy: -12, textAnchor, fontWeight: 600, ...HALO });
      }),
      Plot.text([...names], { ...left, text: ([, { label }]) => label, fontWeight: 600, dy: roomy ? -6 : 0 }),
      roomy
        ? Plot.text([...names], { ...left, text: ([, { threshold }]) => threshold, dy: 6, fillOpacity: 0.7 })
        : null,
      ...dumbbells(before, AS_IT_IS),
      ...dumbbells(after, AS_IT_WOULD_BE),
    ],
  });
}

/** From above, with ahead up. It is drawn wider than it is tall, to leave room for the names. */
function plane(before: Placed[], after: Placed[], size: Size): Chart {
  const points = [...before, ...after].flatMap(({ at, carries }) => (carries ? [at, carries] : [at]));
  const reach = 1.25 * (max(points, ({ x }) => Math.abs(x)) ?? 1);
  const order = sort(before, ({ at }) => at.x).filter(({ at }) => Math.abs(at.x) > SIDEWAYS);
  const name = {
    x: ({ at }: Placed) => at.x,
    y: ({ at }: Placed) => at.y,
    text: "label",
    lineWidth: 10,
    textOverflow: "ellipsis-middle",
    ...HALO,
  } as const;
  return Plot.plot({
    ...size,
    marginLeft: 30,
    marginRight: 8,
    marginTop: 22,
    marginBottom: 30,
    ariaLabel: "Each clip at its position and at its true velocity",
    x: { label: "to the right (m/s)", labelArrow: false, domain: [-reach, reach], ticks: 5 },
    y: { label: "ahead (m/s)", labelArrow: false, inset: 6, ticks: 4 },
    marks: [
      Plot.ruleX([0], { strokeOpacity: 0.15 }),
      Plot.ruleY([0], { strokeOpacity: 0.15 }),
      ...dumbbells(before, AS_IT_IS),
      ...dumbbells(after, AS_IT_WOULD_BE),
      Plot.text(
        before.filter((each) => !order.includes(each) && Math.abs(each.at.y) > SIDEWAYS),
        { ...name, dx: 9, textAnchor: "start" },
      ),
      // Those to the sides are named above and below in turn.
      ...[0, 1].map((side) =>
        Plot.text(
          order.filter((_, i) => i % 2 === side),
          { ...name, dy: side ? 14 : -14 },
        ),
      ),
    ],
  });
}
