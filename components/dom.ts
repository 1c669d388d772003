import * as htl from "htl";
import { withCode } from "../core/format.ts";

type Tag<Kind> = <Result extends Kind = Kind>(strings: TemplateStringsArray, ...values: unknown[]) => NoInfer<Result>;

// htl keeps interpolated text as text. Its own types allow for an empty template, which is never written here.
export const html = htl.html as unknown as Tag<HTMLElement> & { fragment: Tag<DocumentFragment> };
export const svg = htl.svg as unknown as Tag<SVGElement>;

/** A message, with what it says to type set as code. */
export const prose = (text: string): (string | HTMLElement)[] => withCode(text, (code) => html`<code>${code}</code>`);

/** A dot of colour, for a key or beside a number. */
export const swatch = (background: string): HTMLElement => html`<i class="gb-swatch" style=${{ background }}></i>`;

/** Leaves the node alone if it has that text already, so that it can be called every frame. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.replaceChildren(text);
}
