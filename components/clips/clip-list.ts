import { gaitVerdict } from "../../analysis/checks/slide-verdict.ts";
import { DOUBTS, type DoubtCause } from "../../analysis/measure/doubt.ts";
import type { Rig } from "../../animation/rig.ts";
import { brief, capitalized, columnLabel, percent, plainText, shortName, spoken } from "../../core/format.ts";
import { CLIP_COLUMNS, type ClipRow } from "../../tables/clips.ts";
import { AIR, legColours } from "../colours.ts";
import { type Column, dataTable } from "../controls/data-table.ts";
import { html, swatch } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { follow } from "../reactive.ts";
import type { ListedClip } from "../state/clip-rows.ts";
import type { Store } from "../state/store.ts";
import { CLIP_FIGURES } from "./figures.ts";
import { unmeasuredHint } from "./library-hints.ts";

const UNMEASURED = "Not yet measured with these Measuring sliders";

/** Units in which a fraction means nothing. */
const WHOLE = ["°", "steps/min"];
/** The least symmetry at which steps look alike. */
const EVEN = 0.85;

/** About in rem at 1280 px, for columns whose values are wider than their labels. */
const WIDTHS: Record<string, number> = { speed_mps: 5.8, stance: 4.6 };

/** Whether it was made on a skeleton of another size than the character's. */
const isRescaled = ({ travel_scale }: ClipRow): boolean => Math.abs((travel_scale ?? 1) - 1) > 0.005;

function measured({ name, type, help, settled }: (typeof CLIP_COLUMNS)[number]): Column<ListedClip> {
  const { label, unit = "" } = columnLabel(name);
  const show = (row: ListedClip): string | Node | undefined => {
    const { pending, [name]: value } = row;
    if (pending && !settled) return html`<span class="gb-hint" title=${UNMEASURED}>…</span>`;
    if (name === "speed_mps" && row.speed_doubt) {
      const ends = [row.speed_low_mps, row.speed_high_mps].map((each) => brief((each ?? 0) * (row.travel_scale ?? 1)));
      return html`<span title=${`No one speed fits it, since ${DOUBTS[row.speed_doubt as DoubtCause]}`}>${ends.join("–")}</span>`;
    }
    if (name === "speed_mps" && row.speed_mps && isRescaled(row))
      return html`<span title=${`As authored, and on ${row.character}`}><span class="muted">${brief(row.speed_mps)} →</span> ${brief(row.speed_mps * (row.travel_scale ?? 1))}</span>`;
    return value !== null && WHOLE.includes(unit) ? String(Math.round(Number(value))) : undefined;
  };
  const shownUnit = type === "number" ? unit.replace("steps/", "/") : undefined;
  const width = WIDTHS[name] ?? Math.max(type === "text" ? 4 : 3.1, 0.9 + 0.48 * label.length);
  return { label: capitalized(label), width, unit: shownUnit, help: plainText(help), value: (row) => row[name], show };
}

const COLUMNS: Column<ListedClip>[] = [
  {
    label: "Clip",
    width: 16,
    value: (row) => row.clip,
    show: (row) => html`<span title=${`${row.clip} in ${row.file}`}>${shortName(row.clip ?? "")}</span>`,
  },
  {
    label: "File",
    width: 11,
    value: (row) => row.file,
    show: (row) =>
      html`<span class="muted" title=${row.file}>${row.namesake ? row.file : row.file?.replace(/^.*\//, "")}</span>`,
  },
  {
    label: "Role",
    width: 7.2,
    help: "What the clip is used as: the idle, the walk, the run and so on.",
    value: (row) => row.role,
    show: (row) => (row.role ? html`<span class="gb-tag">${spoken(row.role)}</span>` : ""),
  },
  ...CLIP_COLUMNS.filter(({ listed }) => listed).map(measured),
];

/** The searchable, sortable table of clips. It keeps its search and its order when `update` gives it new rows. */
export function clipList(store: Store, query = ""): { element: HTMLElement; update(rows: ListedClip[]): void } {
  let rows: ListedClip[] = [];
  let marked: string | undefined;
  const table = dataTable("Clips", COLUMNS, (row) => store.choose({ clip: row.id }));
  const search = html<HTMLInputElement>`<input type="search" aria-label="Search clips" placeholder="Search clips, files, roles and gaits">`;
  search.value = query;
  const add = figureButton(store, CLIP_FIGURES, "clips", () => ({ search: search.value || undefined }));
  const [count, hint] = [html`<span class="gb-hint">`, html`<span>`];
  const filter = (): void => {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
    count.textContent = `${found.length < rows.length ? `${found.length} of ` : ""}${rows.length} ${rows.length === 1 ? "clip" : "clips"}`;
    table.update(found);
  };
  const update = (next: ListedClip[]): void => {
    if (next.length === rows.length && next.every((row, i) => row === rows[i])) return;
    const first = rows.length === 0;
    rows = next;
    hint.replaceChildren(unmeasuredHint(store, rows.filter(({ pending }) => pending).length));
    filter();
    if (first) table.mark((row) => row.id === marked);
  };
  search.oninput = () => {
    table.element.scrollTop = 0;
    filter();
  };
  const element = html`<div class="gb-clip-list"><div class="gb-card-head">${search}${hint}<span class="gb-row">${count}${add}</span></div>${table.element}</div>`;
  follow(element, () => {
    if (marked === store.asset?.id) return;
    marked = store.asset?.id;
    table.mark((row) => row.id === marked);
  });
  return { element, update };
}

/** One clip in a sentence. */
export function describeClip(row: ClipRow): HTMLElement {
  const { speed_mps: speed, speed_error_mps: error, heading_deg: heading, slide_mps: slide } = row;
  const scale = row.travel_scale ?? 1;
  const transition = transitionSentence(row);
  const doubt = row.speed_doubt as DoubtCause | null;
  const speeds = doubt ? [row.speed_low_mps, row.speed_high_mps] : [speed];
  const sentences = [
    transition ??
      (row.gait === null
        ? ["stays on the spot."]
        : [
            row.root_motion ? "travels at " : "is in place: move it at ",
            html`<strong>${speeds.map((each) => brief(each && each * scale)).join(" to ")} m/s</strong>`,
            error === null || doubt ? "" : ` (± ${brief(error * scale)})`,
            `${sideOf(heading)}${slopeOf(row.slope_deg)}.`,
          ]),
    doubt !== null && `No one speed fits it, since ${DOUBTS[doubt]}.`,
    isRescaled(row) &&
      row.gait !== null &&
      `That is on ${row.character}. As authored, on a skeleton ${brief(1 / scale)} times the size, it is ${transition ? `${brief(row.distance_m)} m` : `${brief(speed)} m/s`}, and the charts show it so.`,
    row.duty !== null &&
      row.kind === "cycle" &&
      slide !== null &&
      speed !== null &&
      `Planted feet slide by ${percent(slide / speed)} of that, which is ${gaitVerdict(slide / speed)}.`,
    row.duty !== null &&
      `Each foot is down ${percent(row.duty)} of the time${row.symmetry === null ? "" : `, in ${row.symmetry < EVEN ? "uneven" : "even"} steps`}.`,
    row.footfall?.includes("front") && `Feet land, in cycles after the first: ${row.footfall}.`,
    row.wind_up_s !== null &&
      `It winds up for ${brief(row.wind_up_s)} s, rises ${brief(row.rise_m)} m in ${brief(row.air_s)} s of air, and recovers in ${brief(row.recovery_s)} s.`,
  ];
  return html`<p class="gb-lead gb-lines"><strong title=${row.clip}>${shortName(row.clip ?? "")}</strong> ${sentences.filter(Boolean).map((each) => html.fragment`${each} `)}</p>`;
}

/** A transition has no one speed to be moved at. */
function transitionSentence(row: ClipRow): (string | HTMLElement)[] | null {
  const scaled = (value: number | null): string => brief((value ?? 0) * (row.travel_scale ?? 1));
  const degrees = Math.round(row.turn_deg ?? 0);
  const turn = `${Math.abs(degrees)}° to its ${degrees > 0 ? "left" : "right"}`;
  if (row.kind === "turn") return ["turns ", html`<strong>${turn}</strong>`, " on the spot."];
  if (row.kind !== "start" && row.kind !== "stop" && row.kind !== "pivot") return null;
  return [
    `${row.kind}s in `,
    html`<strong>${scaled(row.distance_m)} m</strong>`,
    `, from ${scaled(row.speed_before_mps)} to ${scaled(row.speed_after_mps)} m/s${Math.abs(degrees) < 15 ? "" : `, turning ${turn}`}.`,
  ];
}

const slopeOf = (degrees: number | null): string =>
  degrees ? `, ${degrees > 0 ? "up" : "down"} a slope of ${Math.abs(Math.round(degrees))}°` : "";

function sideOf(heading: number | null): string {
  if (heading === null || Math.abs(heading) < 10) return "";
  if (Math.abs(heading) > 170) return " backwards";
  return `, ${Math.abs(Math.round(heading))}° to its ${heading > 0 ? "left" : "right"}`;
}

/** What the charts' colours and weights mean. */
export function legKey(rig: Rig): HTMLElement {
  const entry = (colour: string, label: string): HTMLElement => html`<span>${swatch(colour)}${label}</span>`;
  return html`<p class="gb-wrap gb-key gb-hint">${legColours(rig).map((colour, leg) => entry(colour, rig.legs[leg].name))}${entry(`${AIR}59`, "in the air")}
    <span>Bars and heavy lines: foot down (heel above, toe below).</span></p>`;
}
