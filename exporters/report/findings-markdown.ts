// findings.md: a report without its pictures, for a pull request's comment.

import { cumsum } from "d3-array";
import { brief, counted } from "../../core/format.ts";
import {
  type BeforeAfter,
  type Listing,
  READERS,
  type SlideRow,
  SUMMARY_HEADINGS,
  type Task,
} from "../before-after/before-after.ts";
import { type Fault, gainOf, whereIs } from "../before-after/faults.ts";
import { code, joined, type Piece, say, strong, type Text, textOf } from "../before-after/text.ts";
import { type Chapter, errorsOf, type Report, titleOf } from "./chapters.ts";
import { pacesOf, SLIDE_EXPLAINED, segmentsOf, shownOf } from "./comparison-markup.ts";
import { faultsFor, headingFor, NOTHING } from "./work-markup.ts";

/** Characters. GitHub refuses a comment of over 65,536. */
export const LONGEST = 60_000;
/** Of each reader's faults, of one fault's places, and of a table's rows. */
const MOST = { faults: 10, places: 5, rows: 40 };
/** It keeps a host from linking an address, or notifying whom a name seems to mention. */
const JOINER = "\u2060";

export function findingsMarkdown(report: Report): string {
  const errors = errorsOf(report);
  const blocks = [
    [`## ${inline([`Foot slide in ${titleOf(report)}`])}`],
    ...report.chapters.flatMap(chapterBlocks),
    errors.length > 0
      ? [
          folded(`${counted(errors.length, "problem")} with reading the files`, [
            bullets(errors.slice(0, MOST.rows).map(({ file, message }) => say`${code(file)}: ${message}`)),
          ]),
        ]
      : [],
  ]
    .filter(({ length }) => length > 0)
    .map((block) => block.filter(Boolean).join("\n\n"));
  const ends = cumsum(blocks, ({ length }) => length + 2);
  const kept = blocks.filter((_, i) => ends[i] <= LONGEST);
  const rest = kept.length < blocks.length ? "The rest does not fit in a comment. " : "";
  return `${[...kept, `<sub>${rest}${SLIDE_EXPLAINED} The pictures are in the report's findings.html.</sub>`].join("\n\n")}\n`;
}

/** Each is kept or left out whole. */
function chapterBlocks({ comparison, faults }: Chapter): string[][] {
  const { name, summary, work } = comparison;
  const [steady, course] = [
    slideTable(comparison, "Slide in m/s", pacesOf(comparison)),
    slideTable(comparison, "Slide on the test course, in m/s", segmentsOf(comparison)),
  ];
  const top = [
    `### ${inline([name])}`,
    bullets(summary.map((text, i) => say`${strong(`${SUMMARY_HEADINGS[i]}:`)} ${text}`)),
    steady || course,
    steady && course && folded("On the test course", [course]),
  ];
  const readers = READERS.map((reader) => {
    const [{ lead, tasks }, own] = [work[reader], faultsFor(faults, reader)];
    const more = own.length > MOST.faults ? [say`And ${counted(own.length - MOST.faults, "other")}.`] : [];
    const body = [
      inline(lead),
      ...tasks.flatMap(taskBlocks),
      bullets([...own.slice(0, MOST.faults).map(faultText), ...more]),
    ].filter(Boolean);
    return [
      folded(
        headingFor(reader),
        body.length > 0 ? body : [NOTHING[reader]],
        reader === "programmer" && comparison.differs,
      ),
    ];
  });
  return [top, ...(comparison.scene || faults.length > 0 ? readers : [])];
}

const taskBlocks = ({ title, gain, lines, listing }: Task): string[] => [
  `#### ${inline(title)}`,
  gain ? `${inline([gain])}.` : "",
  ...lines.map(inline),
  listing ? table(listing) : "",
];

function faultText(fault: Fault): Text {
  const { findings } = fault;
  const [{ title, message, fix }, gain] = [findings[0], gainOf(fault)];
  const places = findings.slice(0, MOST.places).map((finding) => say`(${whereIs(finding)})`);
  const more = findings.length > MOST.places ? [[`${findings.length - MOST.places} more`]] : [];
  return say`${strong(title)}${fault.slight && ", slightly"} ${joined([...places, ...more])}. ${textOf(message)} ${textOf(fix)}${gain && ` ${gain}.`}`;
}

const slideTable = (comparison: BeforeAfter, heading: string, rows: readonly SlideRow[]): string =>
  table({
    columns: [heading, ...shownOf(comparison, comparison.titles)],
    firstNumber: 1,
    rows: rows.map(({ name, slides }) => [[name], ...shownOf(comparison, slides).map((slide) => [brief(slide)])]),
  });

function table({ columns, firstNumber, rows }: Listing): string {
  if (rows.length === 0) return "";
  // A table is cut into cells before its code is read, so there even code needs its bars escaped.
  const line = (cells: Text[]): string => `| ${cells.map((cell) => inline(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  const rule = `|${columns.map((_, i) => (i < firstNumber ? " --- " : " --: ")).join("|")}|`;
  const more = rows.length > MOST.rows ? `\n\nAnd ${counted(rows.length - MOST.rows, "more row")}.` : "";
  return [line(columns.map((title) => [title])), rule, ...rows.slice(0, MOST.rows).map(line)].join("\n") + more;
}

const bullets = (items: readonly Text[]): string => items.map((item) => `- ${inline(item)}`).join("\n");

/** `title` is our own. */
const folded = (title: string, blocks: readonly string[], open = false): string =>
  [`<details${open ? " open" : ""}><summary>${title}</summary>`, ...blocks, "</details>"].join("\n\n");

/** On one line, which begins no list or heading. */
const inline = (text: Text): string =>
  text
    .map(pieceOf)
    .join("")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/^(\d*)([-+.)])(?= |$|-)/, "$1\\$2");

function pieceOf(piece: Piece): string {
  if (typeof piece === "string") return escaped(piece);
  // Asterisks would not take beside punctuation or a space.
  if ("strong" in piece) return `<b>${escaped(piece.strong)}</b>`;
  const fence = "`".repeat(1 + Math.max(0, ...(piece.code.match(/`+/g) ?? []).map((run) => run.length)));
  return piece.code && (fence.length > 1 ? `${fence} ${piece.code} ${fence}` : fence + piece.code + fence);
}

const escaped = (text: string): string =>
  text.replace(/[\\`*_[\]<>~&$#]/g, "\\$&").replace(/[@#]|:(?=[^\s\d])|www(?=\.)|gh(?=-\d)/gi, `$&${JOINER}`);
