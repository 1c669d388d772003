// The options that Framework compiles the pages and the notes with: see cli/framework/.

import type MarkdownIt from "markdown-it";

/** A pair of footprints. Inline, or browsers would ask the host's root for /favicon.ico. */
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<g fill="#4269d0"><ellipse cx="9" cy="16" rx="5" ry="7"/><circle cx="10" cy="28" r="3.5"/></g>
<g fill="#e8833a"><ellipse cx="23" cy="8" rx="5" ry="7"/><circle cx="22" cy="20" r="3.5"/></g></svg>`;

export const [GAME_PAGE, OVERVIEW_PAGE, REPORT_PAGE] = ["/game", "/overview", "/report"];

export default {
  root: "src",
  title: "Gaitbench",
  /** The main path ends at the Report. It starts at the Game page, or at the Overview where the folder is no game. */
  pages: [
    { name: "Game", path: GAME_PAGE },
    { name: "Clips", path: "/clips" },
    { name: "Tune", path: "/tune" },
    { name: "Report", path: REPORT_PAGE },
    { name: "Overview", path: OVERVIEW_PAGE },
    { name: "Move set", path: "/moves" },
    { name: "Sweep", path: "/sweep" },
    { name: "Query", path: "/query" },
  ],
  style: "style.css",
  head: `<link rel="icon" href="data:image/svg+xml;base64,${btoa(ICON)}">`,
  markdownIt: downloadLinks,
};

/** Framework publishes the file that a link leads to only if the link is a download. */
function downloadLinks(md: MarkdownIt): MarkdownIt {
  md.renderer.rules.link_open = (tokens, i, options, _, renderer) => {
    if (tokens[i].attrGet("href")?.startsWith("/notes/files/")) tokens[i].attrSet("download", "");
    return renderer.renderToken(tokens, i, options);
  };
  return md;
}
