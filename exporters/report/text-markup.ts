import type { Listing } from "../before-after/before-after.ts";
import type { Text } from "../before-after/text.ts";
import { type Markup, markup } from "./markup.ts";

/** In a narrow column, a line would often end between a number and its unit. */
const withUnitsKept = (text: string): string => text.replace(/(?<=\d) (?=(s|m|cm|mm|fps)\b)/g, "\u00a0");

/** A long path may break after its slashes. */
const breakable = (text: string): Markup[] =>
  text.split(/(?<=\/)/).map((step, i) => (i === 0 ? markup`${step}` : markup`<wbr>${step}`));

export const textMarkup = (text: Text): Markup =>
  markup`${text.map((piece) => {
    if (typeof piece === "string") return withUnitsKept(piece);
    return "strong" in piece
      ? markup`<strong>${withUnitsKept(piece.strong)}</strong>`
      : markup`<code>${breakable(piece.code)}</code>`;
  })}`;

/** Without rows there is no table. */
export function listingMarkup({ columns, firstNumber, rows }: Listing): Markup | null {
  if (rows.length === 0) return null;
  const kind = (i: number): string => (i < firstNumber ? "r-text" : "r-number");
  return markup`<div class="r-table${firstNumber > 1 && " r-wide"}"><table>
    <thead><tr>${columns.map((title, i) => markup`<th scope="col" class="${kind(i)}">${title}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => markup`<tr>${row.map((cell, i) => markup`<td class="${kind(i)}" data-label="${columns[i]}">${textMarkup(cell)}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}
