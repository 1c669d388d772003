// The Markdown that "Add to a note" writes.

import { attributeText, fenced, literal, markdownText } from "./quoting.ts";

/** A call of one of the functions of "gaitbench/notes". `file` is a plain name within notes/, which it is given attached. */
export interface CallCell {
  call: "chart" | "showTable";
  name: string;
  options: object;
  file?: string;
}

export interface SqlCell {
  sql: string;
  /** true stands alone, and undefined and false are left out. */
  attributes: Record<string, string | boolean | undefined>;
}

export type Cell = CallCell | SqlCell;

/** A note's text with those cells at its end, under a heading. All of the old text stays as it is. */
export function withCells(note: string, heading: string, cells: readonly Cell[]): string {
  const gap = note === "" || note.endsWith("\n\n") ? "" : note.endsWith("\n") ? "\n" : "\n\n";
  const blocks = cells.map((cell) => ("sql" in cell ? sqlText(cell) : callText(cell, note)));
  return `${note}${gap}## ${markdownText(heading)}\n\n${blocks.join("\n")}`;
}

function callText({ call, name, options, file }: CallCell, note: string): string {
  const callee = declares(note, call) ? `(await import("gaitbench/notes")).${call}` : call;
  const attached = file && `file: FileAttachment(${literal(`/notes/${file}`)})`;
  const fields = [attached, literal(options).slice(1, -1).trim()].filter(Boolean).join(", ");
  return fenced("js", `${callee}(${literal(name)}${fields && `, { ${fields} }`})`);
}

/** Whether the note may mean something of its own by that name. */
function declares(note: string, name: string): boolean {
  const own = note.replace(/import\s*\{[^}]*\}\s*from\s*["']gaitbench\/notes["']/g, "");
  const declaration = String.raw`\b(?:const|let|var|function\*?|class|import|as)\s+${name}\b|\bid="?${name}\b`;
  return new RegExp(String.raw`${declaration}|[{[,:]\s*${name}\s*[\]},=]`).test(own);
}

function sqlText({ sql, attributes }: SqlCell): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === true ? key : typeof value === "string" ? `${key}=${attributeText(value)}` : [],
  );
  // Between a dollar and a brace, one backslash is dropped, and keeps them from starting a placeholder.
  return fenced(["sql", ...written].join(" "), sql.trim().replace(/(\$\\*)\{/g, "$1\\{"));
}
