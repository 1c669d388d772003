import mime from "mime";
import { escapeHtml } from "../../exporters/report/markup.ts";
import config from "../../observablehq.config.ts";
import { hash } from "../cache/hash.ts";
import { builtSite, moduleUrls } from "./built-site.ts";
import { DATA_FILES } from "./data-files.ts";
import { type Destinations, navigation } from "./navigation.ts";
import { noteLinks } from "./notes-menu.ts";
import { type Asset, type Page, relativeUrl } from "./page.ts";

/** A page with all that one project puts into it. */
export interface FilledPage {
  /** Changes when anything else here does. */
  hash: string;
  nodes: Page["nodes"];
  /** By id. Its text changes with the files that it attaches, so that it is run again. */
  cells: Map<string, string>;
  /** As Framework's `registerFile` takes them. */
  files: { name: string; path: string; mimeType: string | null; size?: number }[];
  navigation: string;
  /** The same without the notes, and what is in their menu. A change to that alone needs no reload. */
  frame: string;
  noteLinks: string;
}

export function fillPage(page: Page, attachments: ReadonlyMap<string, Asset>, destinations: Destinations): FilledPage {
  const urlOf = (address: string): string => relativeUrl(page.path, attachments.get(address)?.url ?? address);
  const cells = page.cells.map(({ id, code, files }) => [id, `${code}// ${files.map(urlOf).join(" ")}`] as const);
  const files = page.files.map((address) => ({
    name: relativeUrl(page.path, address),
    path: urlOf(address),
    mimeType: mime.getType(address),
    size: attachments.get(address)?.size,
  }));
  const parts = {
    nodes: page.nodes,
    files,
    navigation: navigation(page.path, destinations),
    frame: navigation(page.path, { ...destinations, notes: [] }),
    noteLinks: noteLinks(page.path, destinations.notes),
  };
  return { ...parts, cells: new Map(cells), hash: hash(JSON.stringify([parts, cells])) };
}

/** Either would end the script early, or keep it from ending. In code they stand only within strings and comments. */
const inScript = (code: string): string => code.replace(/<\/(?=script)/gi, "<\\/").replaceAll("<!--", "<\\x21--");

/** The document that Framework's client expects. A `live` one follows the server's changes. */
export function pageHtml(page: Page, filled: FilledPage, live: boolean): string {
  const { bundles } = builtSite();
  const href = (url: string): string => relativeUrl(page.path, url);
  const client = moduleUrls(bundles, live ? "observablehq:preview" : "observablehq:client");
  const stdlib = moduleUrls(bundles, "observablehq:stdlib");
  const preloads = [...new Set([...client, ...stdlib, ...page.preloads])];
  // Every page waits for these, and would otherwise ask only once its scripts had run.
  const needed = filled.files.filter(({ name }) => [DATA_FILES.bake, DATA_FILES.project].map(href).includes(name));
  const nodes = filled.nodes.map(({ type, value }) =>
    type === 1 ? value : type === 3 ? escapeHtml(value) : `<!--${value}-->`,
  );
  return `<!DOCTYPE html>
<html${live ? " data-live" : ""}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, maximum-scale=1">
<meta name="generator" content="Observable Framework">
<title>${escapeHtml([page.title, config.title].filter(Boolean).join(" | "))}</title>
<link rel="stylesheet" href="${href(`${bundles.base}/${config.style}`)}">
${preloads.map((url) => `<link rel="modulepreload" href="${href(url)}">`).join("\n")}
${needed.map(({ path }) => `<link rel="preload" as="fetch" crossorigin href="${path}">`).join("\n")}
${config.head}
<script type="module">
import {define${live ? ", open" : ""}} from "${href(client[0])}";
import {registerFile} from "${href(stdlib[0])}";
for (const file of ${JSON.stringify(filled.files)}) registerFile(file.name, file);
${live ? `open({hash: "${filled.hash}", eval: (body) => eval(body)});` : ""}
${inScript([...filled.cells.values()].join("\n"))}
</script>
</head>
<body>
<div id="observablehq-center">
<header id="observablehq-header">${filled.navigation}</header>
<main id="observablehq-main" class="observablehq">${nodes.join("")}</main>
</div>
</body>
</html>
`;
}
