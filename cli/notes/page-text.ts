import { literal } from "../../project/notes/quoting.ts";
import { DATA_FILES } from "../site/data-files.ts";
import { MODULE } from "./references.ts";

const FRAME_MODULE = "/components/note-frame.js";
const EDITOR_MODULE = "/components/note-editor.js";
const SQL_MODULE = "/components/note-sql.js";

/** What a note may use without importing it, each with the cell that is then added. Only `sql` loads DuckDB. */
export const IMPLIED: Record<string, string> = {
  ...Object.fromEntries(
    ["chart", "showTable", "table", "tuning", "slider", "stage", "gameSliders", "gameStage"].map((name) => [
      name,
      `import { ${name} } from "${MODULE.address}";`,
    ]),
  ),
  sql: `import { following as gaitbenchQueries } from "${SQL_MODULE}";\nconst sql = gaitbenchQueries();`,
  gaitbenchSql: `import { sqlBlock as gaitbenchSql } from "${SQL_MODULE}";`,
};

/** What a note's page is told besides its text. */
export interface Frame {
  title: string | null;
  /** The character that it opens on. */
  character?: string;
  /** Under `open`, its name within notes/ and a stamp that changes with the file. */
  file?: { name: string; stamp: string };
}

/** A reader would not see them, but a page's source would hold them. Those in code are meant to be seen. */
export const withoutComments = (body: string): string =>
  body.replace(/(^ {0,3}(`{3,}|~{3,}).*?^ {0,3}\2|`[^`\n]+`)|<!--.*?-->/gms, "$1");

const cell = (code: string): string => `\`\`\`js\n${code}\n\`\`\`\n\n`;
const attached = (name: keyof typeof DATA_FILES): string => `FileAttachment("${DATA_FILES[name]}")`;

/** The page for a note's body, with the cells that load the project and draw the page's head. */
export function pageText({ title, character, file }: Frame, body: string): string {
  const cells = [
    `import { noteFrame as gaitbenchFrame } from "${FRAME_MODULE}";\ndisplay(gaitbenchFrame.head());`,
    `gaitbenchFrame.load(${attached("bake")}, ${attached("project")});`,
    `gaitbenchFrame.attach(${attached("tables")}, ${attached("inputs")});`,
    character !== undefined && `gaitbenchFrame.openOn(${literal(character)});`,
    file &&
      `import { noteTools as gaitbenchTools } from "${EDITOR_MODULE}";
const gaitbenchNote = gaitbenchTools(${literal(file.name)});
display(gaitbenchNote.element);`,
    file && `gaitbenchNote.refresh(${literal(file.stamp)});`,
  ];
  const matter = title === null ? "toc: false" : `title: ${JSON.stringify(title)}`;
  return `---\n${matter}\n---\n\n${cells.map((code) => (code ? cell(code) : "")).join("")}${body}\n`;
}

/** The page that stands in for a note that cannot be shown. */
export function noticeText(frame: Frame, message: string): string {
  return pageText(frame, `<div class="gb-alert gb-notice" role="alert">${entities(message)}</div>`);
}

/** So that nothing in it is taken for HTML, Markdown or a placeholder. */
const entities = (text: string): string => text.replace(/[^\p{L}\p{N} ]/gu, (sign) => `&#${sign.codePointAt(0)};`);
