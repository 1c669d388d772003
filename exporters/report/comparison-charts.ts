import * as Plot from "@observablehq/plot";
import { brief } from "../../core/format.ts";
import { length } from "../../findings/survey/words.ts";
import { largest, smallest } from "../../math/numbers.ts";
import type { SlideRow } from "../before-after/before-after.ts";
import type { Film } from "../before-after/film.ts";
import { ACCENT, FLAGGED, MUTED, SIDE_COLOURS } from "../pictures/palette.ts";
import { along } from "../pictures/shot.ts";

type Chart = ReturnType<typeof Plot.plot>;

export const VERSION_COLOURS = [FLAGGED, ACCENT];
/** In legs: a foot's length and its width, and the least slide that gets a label. */
const [FOOT, SOLE, LABELLED] = [0.2, 0.09, 0.03];
/** Pixels: the most that one version's footprints take from top to bottom. */
const LANE = 190;
/** Pixels between two labels on one side of a lane. */
const LABEL = 46;

/** A bar for each version in each row. `titles` has one where nothing differs. */
export function slideBars(
  rows: readonly SlideRow[],
  titles: readonly string[],
  width: number,
  document?: Document,
): Chart {
  const bars = rows.flatMap(({ slides }, row) =>
    titles.map((_, version) => ({ row, version, slide: slides[version] })),
  );
  const place = { fy: "row", y: "version" };
  return Plot.plot({
    document,
    width,
    height: 36 + rows.length * (8 + 13 * titles.length),
    marginTop: 2,
    marginBottom: 34,
    marginLeft: 14 + 6 * largest(rows.map(({ name }) => name.length)),
    marginRight: 36,
    ariaLabel: `Slide: ${titles.join(", and ")}`,
    x: {
      label: "Speed of planted feet (m/s)",
      labelArrow: false,
      ticks: 5,
      domain: [0, Math.max(0.1, largest(bars.map(({ slide }) => slide ?? 0)))],
    },
    y: { type: "band", axis: null, padding: 0.08 },
    fy: { label: null, tickFormat: (row: number) => rows[row].name, padding: 0.22 },
    color: { domain: [0, 1], range: VERSION_COLOURS },
    marks: [
      Plot.barX(bars, { ...place, x: "slide", fill: "version", rx: 2 }),
      Plot.text(bars, {
        ...place,
        x: ({ slide }) => slide ?? 0,
        text: ({ slide }) => brief(slide),
        textAnchor: "start",
        dx: 4,
      }),
    ],
  });
}

/** Each film's footprints from above, all to one scale. A print is where a foot lands, and the smear how far it slides. */
export function footprintLanes(
  films: readonly Film[],
  titles: readonly string[],
  legLength: number,
  width: number,
  document?: Document,
): Chart {
  const lanes = films.map((film) => printsOf(film, legLength));
  const pad = 1.5 * FOOT * legLength;
  const [long, wide] = (["x", "y"] as const).map((axis) =>
    largest(lanes.map(({ points }) => largest(points.map((point) => Math.abs(point[axis]))))),
  );
  const metresPerPixel = Math.max((long + 2 * pad) / (width - 16), (2 * wide) / (LANE - 50), legLength / 130);
  const lane = (2 * wide) / metresPerPixel + 62;
  const tagged = <T>(of: (prints: (typeof lanes)[0]) => T[]) =>
    lanes.flatMap((prints, version) => of(prints).map((each) => ({ ...each, version })));
  const [points, steps] = [tagged((each) => each.points), tagged((each) => each.steps)];
  const stroke = { value: "colour", scale: null };
  const strokeWidth = Math.max(4, (SOLE * legLength) / metresPerPixel);
  const labelled: typeof steps = [];
  for (const step of steps
    .filter(({ slide_m }) => slide_m > LABELLED * legLength)
    .sort((a, b) => b.slide_m - a.slide_m)) {
    const beside = labelled.filter(({ version, y }) => version === step.version && y >= 0 === step.y >= 0);
    if (beside.every(({ middle }) => Math.abs(middle - step.middle) > LABEL * metresPerPixel)) labelled.push(step);
  }
  const label = { fy: "version", x: "middle", y: "y", text: ({ slide_m }: (typeof steps)[0]) => length(slide_m) };
  return Plot.plot({
    document,
    width,
    height: 32 + films.length * lane,
    margin: 8,
    marginTop: 0,
    marginBottom: 32,
    ariaLabel: "Footprints from above",
    x: {
      domain: [-pad, (width - 16) * metresPerPixel - pad],
      label: "Distance over the ground (m)",
      labelArrow: false,
      grid: true,
    },
    y: { domain: [(6 - lane / 2) * metresPerPixel, (6 + lane / 2) * metresPerPixel], axis: null },
    fy: { axis: null, padding: 0 },
    marks: [
      Plot.frame({ anchor: "bottom", stroke: MUTED, strokeOpacity: 0.5 }),
      Plot.line(points, { fy: "version", x: "x", y: "y", z: "step", stroke, strokeWidth, strokeOpacity: 0.3 }),
      Plot.link(steps, {
        fy: "version",
        x1: "heelX",
        y1: "heelY",
        x2: "x",
        y2: "y",
        stroke,
        strokeWidth,
        strokeLinecap: "round",
      }),
      Plot.text(
        labelled.filter(({ y }) => y >= 0),
        { ...label, dy: -strokeWidth / 2 - 7 },
      ),
      Plot.text(
        labelled.filter(({ y }) => y < 0),
        { ...label, dy: strokeWidth / 2 + 7 },
      ),
      Plot.text(titles, { fy: (_, version) => version, frameAnchor: "top-left", dy: 5, fontSize: 12, fontWeight: 600 }),
    ],
  });
}

/** With x the way that it goes, from 0, and y to its left, about 0. */
function printsOf({ footsteps, heading }: Film, legLength: number) {
  const turned = footsteps.map(({ path }) =>
    path.map(([x, z]) => [along(heading, x, z), along(heading + Math.PI / 2, x, z)]),
  );
  const [xs, ys] = [0, 1].map((axis) => turned.flat().map((point) => point[axis]));
  const [left, centre] = [smallest(xs), (smallest(ys) + largest(ys)) / 2];
  const paths = turned.map((path) => path.map(([x, y]) => ({ x: x - left, y: y - centre })));
  const sole = (FOOT - SOLE) * legLength;
  return {
    points: paths.flatMap((path, step) =>
      path
        .filter((_, i) => i % Math.ceil(path.length / 20) === 0 || i === path.length - 1)
        .map((point) => ({ ...point, step, colour: SIDE_COLOURS[footsteps[step].side] })),
    ),
    steps: footsteps.map(({ side, slide_m, yaw }, step) => {
      const [{ x, y }, last] = [paths[step][0], paths[step][paths[step].length - 1]];
      const [heelX, heelY] = [x - sole * Math.cos(yaw - heading), y - sole * Math.sin(yaw - heading)];
      return { x, y, heelX, heelY, middle: (x + last.x) / 2, slide_m, colour: SIDE_COLOURS[side] };
    }),
  };
}
