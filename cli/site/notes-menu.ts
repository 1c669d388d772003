import { escapeHtml } from "../../exporters/report/markup.ts";
import { type NoteLink, pageUrl, relativeUrl } from "./page.ts";

/** One menu takes the same room however many notes there are. A popover closes by itself, with no script. */
export function notesMenu(path: string, notes: readonly NoteLink[], live = false): string {
  if (notes.length === 0 && !live) return "";
  const more = live ? '<button class="gb-new-note">New note…</button>' : "";
  return `<button popovertarget="gb-notes">Notes</button><div id="gb-notes" popover><div id="gb-note-links">${noteLinks(path, notes)}</div>${more}</div>`;
}

/** By folder, as the page at `path` must write them. */
export function noteLinks(path: string, notes: readonly NoteLink[]): string {
  const link = ({ path: to, title }: NoteLink): string =>
    `<a href="${relativeUrl(path, pageUrl(to))}"${to === path ? ' aria-current="page"' : ""}>${escapeHtml(title)}</a>`;
  const sections = [...new Set(notes.map(({ folder }) => folder))].sort().map((folder) => {
    const links = notes.filter((note) => note.folder === folder).map(link);
    return (folder && `<small>${escapeHtml(folder)}</small>`) + links.join("");
  });
  return sections.join("");
}
