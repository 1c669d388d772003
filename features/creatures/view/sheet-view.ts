import { group } from "d3-array";
import { html, svg } from "../../../components/dom.ts";
import { counted, percent } from "../../../core/format.ts";
import { largest, smallest, wrap } from "../../../math/numbers.ts";
import { type Creature, type Face, SHEET_STEPS, type Sheet, shownImage } from "../boxes/creature.ts";

const STEP_KEYS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** Faces that the caption names where several share a rectangle. */
const MOST_NAMED = 3;
/** Rectangles beyond which their outlines would hide the image, and are drawn finer. */
const DENSE = 300;

/** One of a creature's sheets: where it was found, and its image under every face's rectangle. */
export function sheetView(creature: Creature, index: number): HTMLElement {
  const sheet = creature.sheets[index];
  const faces = creature.faces.filter((face) => face.sheet === index);
  // Mirrored limbs share their rectangles. The small come last, so that the large do not cover them.
  const groups = [...group(faces, ({ rect }) => String(rect)).values()];
  const rects = groups.map(([face]) => {
    const [x, y, width, height] = face.rect;
    return svg`<rect x=${x} y=${y} width=${width} height=${height} data-fault=${faultOf(face)}>`;
  });
  const area = (i: number): number => groups[i][0].rect[2] * groups[i][0].rect[3];
  const painted = [...rects.keys()].sort((a, b) => area(b) - area(a)).map((i) => rects[i]);

  const [x, y, width, height] = extentOf(sheet, faces);
  const fraction = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  const canvas = html`<canvas style=${{ left: fraction(-x, width), top: fraction(-y, height), width: fraction(sheet.size[0], width), height: fraction(sheet.size[1], height) }}>`;
  const picture = html`<div class="gb-sheet" data-dense=${groups.length > DENSE} tabindex="0" role="group" aria-label=${`${sheet.name}. The arrow keys go through its faces.`} style=${{ aspectRatio: `${width} / ${height}`, maxWidth: `${(20 * width) / height}rem` }}>
    ${canvas}${svg`<svg viewBox=${[x, y, width, height].join(" ")}>${painted}</svg>`}
  </div>`;
  const caption = html`<figcaption class="gb-hint" aria-live="polite">`;

  let current = -1;
  const point = (i: number): void => {
    rects[current]?.removeAttribute("data-current");
    rects[i]?.setAttribute("data-current", "");
    current = i;
    caption.replaceChildren(i < 0 ? summary(sheet, faces) : describe(groups[i]));
  };
  picture.onpointerover = ({ target }) => point(rects.indexOf(target as SVGElement));
  // A finger leaves as soon as it lifts, which is too soon to read.
  picture.onpointerleave = ({ pointerType }) => void (pointerType === "touch" || point(-1));
  picture.onblur = () => point(-1);
  picture.onkeydown = (event) => {
    const step = STEP_KEYS[event.key];
    if (!step || groups.length === 0) return;
    event.preventDefault();
    point(wrap(Math.max(current, step > 0 ? -1 : 0) + step, groups.length));
  };
  point(-1);
  void paint(canvas as HTMLCanvasElement, shownImage(sheet));
  return html`<figure class="gb-sheet-view">
    <p class="gb-source" data-step=${sheet.step}><span class="gb-tag">${SHEET_STEPS[sheet.step]}</span> <code>${sheet.path ?? sheet.name}</code></p>
    ${picture}${caption}
  </figure>`;
}

const faultOf = ({ offCanvas, opaque }: Face): string | null =>
  offCanvas ? "off-canvas" : opaque === 0 ? "empty" : null;

/** The canvas and the rectangles off it, as far as one canvas away, so that a wild one does not shrink it to a dot. */
function extentOf({ size }: Sheet, faces: readonly Face[]): number[] {
  const [[x, width], [y, height]] = size.map((side, axis) => {
    const from = Math.max(-side, smallest([0, ...faces.map(({ rect }) => rect[axis])]));
    const to = Math.min(2 * side, largest([side, ...faces.map(({ rect }) => rect[axis] + rect[axis + 2])]));
    return [from, to - from];
  });
  return [x, y, width, height];
}

function summary(sheet: Sheet, faces: readonly Face[]): DocumentFragment {
  const faults = Object.entries({ empty: "empty", "off-canvas": "off the canvas" }).flatMap(([fault, words]) => {
    const count = faces.filter((face) => faultOf(face) === fault).length;
    return count > 0 ? html.fragment`, <b data-fault=${fault}>${count} ${words}</b>` : [];
  });
  const withheld = shownImage(sheet).length === 0 ? "The image is left out of this report. " : "";
  return html.fragment`${sheet.size.join(" × ")} texels, ${counted(faces.length, "face")}${faults}. ${withheld}Point at a face to see how much of it is painted.`;
}

function describe(faces: readonly Face[]): DocumentFragment {
  const [{ rect, opaque, offCanvas }] = faces;
  const names = faces
    .slice(0, MOST_NAMED)
    .map(({ part, box, side }) => `${part}${box > 0 ? ` box ${box + 1}` : ""}, ${side}`);
  const more = faces.length > MOST_NAMED ? ` and ${faces.length - MOST_NAMED} more` : "";
  const state = [offCanvas && "off the canvas", opaque !== null && `${percent(opaque)} opaque`].filter(Boolean);
  const [x, y, width, height] = rect.map((texels) => Number(texels.toFixed(2)));
  return html.fragment`<strong>${names.join("; ")}${more}</strong>: ${[...state, `${width} × ${height} at (${x}, ${y})`].join(", ")}`;
}

/** An image that was left out, or that this browser cannot decode, leaves the checker bare. */
async function paint(canvas: HTMLCanvasElement, png: Uint8Array): Promise<void> {
  const blob = new Blob([png as BlobPart]);
  const image = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => null);
  if (!image) return;
  Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")?.drawImage(image, 0, 0);
  image.close();
}
