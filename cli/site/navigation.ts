import { OPTIONAL_PAGES } from "../../components/state/optional-pages.ts";
import { escapeHtml } from "../../exporters/report/markup.ts";
import config, { GAME_PAGE, OVERVIEW_PAGE, REPORT_PAGE } from "../../observablehq.config.ts";
import { notesMenu } from "./notes-menu.ts";
import { type NoteLink, pageUrl, relativeUrl } from "./page.ts";

/** What a project adds to the navigation. */
export interface Destinations {
  game: boolean;
  notes: readonly NoteLink[];
  /** Under `open`, where notes can be made. */
  live?: boolean;
}

export function navigation(path: string, { game, notes, live }: Destinations): string {
  const link = (to: string, label: string, attributes = ""): string =>
    `<a href="${relativeUrl(path, pageUrl(to))}"${attributes}${to === path ? ' aria-current="page"' : ""}>${escapeHtml(label)}</a>`;
  const first = game ? GAME_PAGE : OVERVIEW_PAGE;
  const listed = config.pages
    .filter((page) => game || page.path !== GAME_PAGE)
    .sort((a, b) => Number(b.path === first) - Number(a.path === first));
  const pages = listed.map((page) => link(page.path, page.name));
  const others = pages.splice(listed.findIndex((page) => page.path === REPORT_PAGE) + 1);
  // Files come and go after a page is built, so the page itself shows those that apply.
  const optional = OPTIONAL_PAGES.all.map((page) => link(page.path, page.name, ` data-page="${page.path}" hidden`));
  const more = `<span class="gb-nav-section" role="group" aria-label="Other tools">${[...others, ...optional].join("")}</span>`;
  return `<nav class="gb-nav" aria-label="Pages"><strong class="gb-brand">Gaitbench</strong>${pages.join("")}${more}${notesMenu(path, notes, live)}</nav>`;
}
