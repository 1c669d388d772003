import { counted, plainText } from "../../core/format.ts";
import { CLIP_COLUMNS } from "../../tables/clips.ts";
import { html } from "../dom.ts";
import { QUERY_TABLES } from "../state/query-tables.ts";
import { quote, type TableInfo } from "./database.ts";
import type { Editor } from "./editor.ts";

const DESCRIPTIONS: Record<string, string> = {
  clips: "One row per clip: speed, stride, cadence and slide.",
  character_clips: "The chosen character's clips, with those that it shares or borrows.",
  contacts: "Each span that a foot spends on the ground.",
  air: "Each span with no foot on the ground.",
  frames: "One row per clip, frame and foot.",
  rigs: "Each file's skeleton, and how it was guessed.",
  setup: "Each clip in the game's states and blends, and the speed that it carries there.",
  segments: "One row per move of the test course: how much the feet slide, and why.",
  findings: "What the Overview lists, muted findings included.",
  sweep: "The last run of the Sweep page: a row per combination.",
};

const CLIP_HELP = new Map<string, string>(CLIP_COLUMNS.map(({ name, help }) => [name, plainText(help)]));

/** The tables, each opening to its columns. A column's name is a button that types it. */
export function tableList(tables: TableInfo[], editor: Editor): HTMLElement[] {
  const described = Object.assign({}, DESCRIPTIONS, ...QUERY_TABLES.all.map(({ descriptions }) => descriptions));
  return tables.map(({ name, rows, columns }) => {
    const items = columns.map(
      (column) => html`<li>
        <button type="button" title=${name.endsWith("clips") ? CLIP_HELP.get(column.name) : null} onclick=${() => editor.insert(asSql(column.name))}>${column.name}</button>
        <span class="gb-hint">${column.type.toLowerCase()}</span>
      </li>`,
    );
    return html`<details>
      <summary><b>${name}</b> <span class="gb-hint">${counted(rows, "row")}</span></summary>
      <p class="gb-hint">${described[name]}</p>
      <button type="button" onclick=${() => editor.run(`SELECT * FROM ${asSql(name)}`)}>Show its rows</button>
      <ul>${items}</ul>
    </details>`;
  });
}

function asSql(name: string): string {
  return /^[a-z_]\w*$/i.test(name) ? name : quote(name);
}
