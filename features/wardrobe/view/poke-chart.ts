import * as Plot from "@observablehq/plot";
import type { Chart } from "../../../components/charts/with-playhead.ts";
import { ACCENT, MUTED } from "../../../components/colours.ts";
import type { ClipAsset } from "../../../project/library/clip-asset.ts";
import type { Poke } from "../fitting/poke.ts";

export interface PokeBar extends Poke {
  /** The clip's. */
  name: string;
  asset: ClipAsset;
}

const [SHOWS, BARE] = ["shows", "would show if no skin were hidden"];
/** The axis reaches at least this many percent, so that a little looks little. */
const LEAST = 2;

/** A row for each clip and a column for each garment: the fraction of the skin under it that is through, at worst. */
export function pokeChart(bars: readonly PokeBar[], width: number): Chart | string {
  if (bars.length === 0) return "";
  const assets = [...new Set(bars.map(({ asset }) => asset))];
  const names = assets.map((asset) => bars.find((bar) => bar.asset === asset)?.name);
  const at = { y: ({ asset }: PokeBar): number => assets.indexOf(asset), fx: "garment" };
  const [shown, bare] = [(bar: Poke): number => 100 * bar.poke_share, (bar: Poke): number => 100 * bar.bare_share];
  const reach = Math.max(LEAST, ...bars.map(bare));
  const short = (percent: number): string => (percent ? `${Number(percent.toPrecision(2))}%` : "none");
  return Plot.plot({
    width,
    height: 64 + 20 * assets.length,
    marginLeft: 124,
    marginTop: 24,
    marginBottom: 40,
    x: {
      label: "skin under the garment (%), in the worst frame",
      labelArrow: false,
      ticks: 3,
      domain: [0, 1.35 * reach],
    },
    y: { type: "band", label: null },
    fx: { label: null, domain: [...new Set(bars.map(({ garment }) => garment))] },
    color: { domain: [SHOWS, BARE], range: [ACCENT, MUTED], legend: true },
    marks: [
      Plot.axisY({ tickSize: 0, tickFormat: (i) => names[i], lineWidth: 10, textOverflow: "ellipsis" }),
      Plot.barX(bars, { ...at, x: bare, fill: () => BARE, fillOpacity: 0.55, rx: 2 }),
      Plot.barX(bars, { ...at, x: shown, fill: () => SHOWS, rx: 2 }),
      Plot.ruleX([0], { strokeOpacity: 0.4 }),
      Plot.text(bars, {
        ...at,
        x: bare,
        text: (bar) => short(shown(bar)) + (bare(bar) > shown(bar) ? ` (${short(bare(bar))})` : ""),
        textAnchor: "start",
        dx: 5,
      }),
      Plot.tip(
        bars,
        Plot.pointerY({
          ...at,
          x: bare,
          title: (bar) =>
            `${bar.garment} in ${bar.name}\nShows: ${short(shown(bar))}\nWith no skin hidden: ${short(bare(bar))}, ${(1000 * bar.bare_depth_m).toFixed(1)} mm deep\nClick to see the worst frame.`,
        }),
      ),
    ],
  });
}
