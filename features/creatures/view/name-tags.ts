import { type Box3, type Camera, Vector3 } from "three";
import { html } from "../../../components/dom.ts";

export interface NameTag {
  text: string;
  /** It hangs over the middle of this. */
  bounds: Box3;
  chosen: boolean;
}

/** Pixels that a tag is taken to need: its height, and its width for each letter. Asking would force a layout. */
const [HEIGHT, LETTER] = [20, 6.4];

/** Names over the creatures. Where two would overlap, the chosen one shows, or else the later. */
export class NameTags {
  readonly element = html`<div class="gb-overlay gb-name-tags" aria-hidden="true">`;
  private tags: (NameTag & { element: HTMLElement })[] = [];
  private size = { width: 0, height: 0 };

  constructor() {
    new ResizeObserver(([{ contentRect }]) => (this.size = contentRect)).observe(this.element);
  }

  set(tags: readonly NameTag[]): void {
    this.tags = tags
      .map((tag) => ({ ...tag, element: html`<span class="gb-legend" data-chosen=${tag.chosen} hidden>${tag.text}` }))
      .reverse()
      .sort((a, b) => Number(b.chosen) - Number(a.chosen));
    this.element.replaceChildren(...this.tags.map(({ element }) => element));
  }

  place(camera: Camera): void {
    const taken: { x: number; y: number; half: number }[] = [];
    for (const { text, bounds, element } of this.tags) {
      const top = bounds.getCenter(new Vector3()).setY(bounds.max.y).project(camera);
      const [x, y] = [((1 + top.x) * this.size.width) / 2, ((1 - top.y) * this.size.height) / 2];
      const half = (LETTER * text.length) / 2 + 8;
      const covered = taken.some(
        (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < HEIGHT,
      );
      element.hidden = covered || [...top].some((each) => Math.abs(each) > 1);
      if (element.hidden) continue;
      taken.push({ x, y, half });
      element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    }
  }
}
