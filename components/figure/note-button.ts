import { shortName } from "../../core/format.ts";
import { STANDARD } from "../../locomotion/course/course.ts";
import type { CallCell, Cell } from "../../project/notes/cells.ts";
import { html } from "../dom.ts";
import type { Store } from "../state/store.ts";
import type { Figure, Figures, Pins } from "./figure.ts";
import { nameOfClip } from "./subjects.ts";

/** What a button adds to a note. */
export interface Addition {
  heading: string;
  cells: Cell[];
  /** Whom it is about. A new note opens on that character. */
  character?: string;
  /** A file of the user's that the cells draw on. It is copied into notes/. */
  attachment?: { name: string; content: Blob };
}

/** Whether `open` is serving the page. It is known before the project has loaded, so that no button arrives late. */
export const isLive = (): boolean => document.documentElement.hasAttribute("data-live");

/**
 * "Add to a note". It takes no room, and lies over the top right corner of what follows it; in a row it is one small
 * item. A report and a note have none.
 */
export function noteButton(store: Store, title: string, addition: () => Addition): HTMLElement | "" {
  if (!isLive() || document.querySelector("main.gb-note")) return "";
  const press = (): unknown =>
    (async () => {
      const added = addition();
      (await import("./add-dialog.ts")).offerToAdd(added);
    })().catch(store.status.fail);
  return html`<span class="gb-add-note"><button type="button" aria-label="Add to a note" aria-description=${title} onclick=${press}></button></span>`;
}

/** The button for one of those figures, as the page shows it when it is pressed. `options` gives what the store does not hold. */
export function figureButton<Of extends Figures>(
  store: Store,
  figures: Of,
  name: keyof Of & string,
  options: () => object = () => ({}),
): HTMLElement | "" {
  const element = noteButton(store, figures[name].title, () => figureAddition(store, figures, name, options()));
  if (element) element.dataset.figure = name;
  return element;
}

export function figureAddition(store: Store, figures: Figures, name: string, own: object = {}): Addition {
  const { kind, title, of } = figures[name];
  const options = { ...pinsOf(store, of), ...own };
  const { character, clip, course, object } = options;
  const about = [
    clip && shortName(store.asset?.name ?? clip),
    object ?? character,
    course !== STANDARD.name && course && `${course} course`,
  ].filter(Boolean);
  const cell: CallCell = { call: kind === "chart" ? "chart" : "showTable", name, options };
  return { heading: about.length > 0 ? `${title}: ${about.join(", ")}` : title, cells: [cell], character };
}

export function pinsOf({ character, asset, course }: Store, of: Figure["of"]): Pins {
  if (of === "project" || !character) return {};
  return {
    character: character.name,
    clip: of === "clip" && asset ? nameOfClip(character, asset) : undefined,
    course: of === "course" ? course.name : undefined,
  };
}
