// Sentences as plain data, so that a page, Markdown and a terminal each set them in their own way, and names stay text.

import { brief, withCode } from "../../core/format.ts";

export type Piece = string | { strong: string } | { code: string };
export type Text = Piece[];

type Content = Piece | Text | false | null | undefined;

export const say = (strings: TemplateStringsArray, ...values: Content[]): Text =>
  strings.flatMap((string, i) => [string, ...[values[i] || []].flat()]).filter((piece) => piece !== "");

export const strong = (text: string): Piece => ({ strong: text });

/** For a path, a command or a name that is typed. */
export const code = (text: string): Piece => ({ code: text });

/** From a finding's or a fix's own sentences. */
export const textOf = (sentences: string): Text => withCode(sentences, code);

/** "a, b and c". */
export const joined = (items: readonly Text[]): Text =>
  items.flatMap((item, i) => [...(i === 0 ? [] : [i === items.length - 1 ? " and " : ", "]), ...item]);

export const plain = (text: Text): string =>
  text.map((piece) => (typeof piece === "string" ? piece : "strong" in piece ? piece.strong : piece.code)).join("");

/** To the digits that the commands print. */
export const mps = (value: number | null): string => `${brief(value)} m/s`;

/** "1.20", or "1.20 to 3.50". */
export function fromTo(values: readonly number[]): string {
  const [least, most] = [Math.min(...values), Math.max(...values)].map(brief);
  return least === most ? least : `${least} to ${most}`;
}

/** "74% less", or "12% more". */
export function relative(before: number, after: number): string {
  const percent = Math.round(100 * Math.abs(after / before - 1));
  if (!Number.isFinite(percent)) return after > 0 ? "more" : "the same";
  if (percent === 0) return "about the same";
  return after < before ? `${percent === 100 ? "over 99" : percent}% less` : `${percent}% more`;
}
