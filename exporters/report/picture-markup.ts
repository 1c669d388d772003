import { length, seconds } from "../../findings/survey/words.ts";
import { distance } from "../../math/vector.ts";
import { pixelOf } from "../pictures/shot.ts";
import { type Markup, markup } from "./markup.ts";
import type { Picture } from "./shots.ts";

/** Pixels. */
const RING = 11;
/** A slide whose ends are nearer than this fraction of its length is longer than its mark. */
const STRAIGHT = 0.75;

/** A picture with its floor and its marks. Until there is an `image` it keeps its place. */
export function pictureMarkup(
  { view, ring, slide }: Picture,
  image: string | null,
  alt: string,
  caption: Markup,
): Markup {
  const { width, height } = view;
  const floor = Math.round(pixelOf(view, [0, 0, 0])[1]);
  const marks: Markup[] = [];
  if (ring) {
    const [x, y] = pixelOf(view, ring).map(Math.round);
    marks.push(markup`<circle cx="${x}" cy="${y}" r="${RING}"/>`);
  }
  if (slide) {
    const [from, to] = [slide.from, slide.to].map((point) => Math.round(pixelOf(view, point)[0]));
    const curved =
      distance(slide.from, slide.to) < STRAIGHT * slide.metres && slide.metres > RING * view.metresPerPixel;
    const text =
      slide.metres < 0.005
        ? "the foot stays put"
        : `the foot slides ${length(slide.metres)} in ${seconds(slide.seconds)}${curved ? ", in a curve" : ""}`;
    marks.push(
      markup`<path d="M${from} ${floor}v10m0 -5H${to}m0 -5v10"/><text x="${(from + to) / 2}" y="${Math.min(floor + 24, height - 3)}">${text}</text>`,
    );
  }
  return markup`<figure class="r-picture" style="width: ${width}px"><div style="aspect-ratio: ${width} / ${height}">
    <span class="r-floor" style="top: ${((100 * floor) / height).toFixed(1)}%"></span>
    ${image && markup`<img src="${image}" alt="${alt}">`}<svg viewBox="0 0 ${width} ${height}">${marks}</svg>
  </div><figcaption>${caption}</figcaption></figure>`;
}
