import { openingMarkup } from "../../exporters/report/comparison-markup.ts";
import { REPORT_PAGE } from "../../observablehq.config.ts";
import { hash } from "../cache/hash.ts";
import { type Stream, streamFile, streamOf } from "../files/content.ts";
import type { Output } from "../files/write-files.ts";
import { siteBlobs } from "../publish/blobs.ts";
import type { Call } from "../publish/call.ts";
import type { Contents } from "../publish/contents.ts";
import { reportOf } from "../publish/report.ts";
import { builtSite, bundleAssets } from "./built-site.ts";
import { blobUrl, DATA_FILES, type DataLoaders, SENT_FILES } from "./data-files.ts";
import { type Asset, hashedUrl, type Notes } from "./page.ts";
import { fillPage, pageHtml } from "./page-html.ts";

/** Every file of a report. The bundles and the blobs are read only as they are written. */
export async function reportFiles(
  contents: Contents,
  notes: Notes,
  loaders: DataLoaders,
  call: Call,
): Promise<Output[]> {
  const attachments = new Map(notes.assets);
  for (const address of Object.values(DATA_FILES)) {
    const content = await (await loaders[address]()).default(contents, call);
    const url = SENT_FILES[address] ?? hashedUrl("/_file", address, hash(content));
    attachments.set(address, { url, content: () => content });
  }
  const outputs: Output[] = [];
  const add = (url: string, stream: Stream): number => outputs.push({ path: url.slice(1), stream });
  for (const asset of [...bundleAssets(), ...attachments.values()]) add(asset.url, await streamAsset(asset));
  for (const [id, { file, inline }] of siteBlobs(contents))
    if (!inline) add(blobUrl(id), (write) => write(contents.read(id, file)));
  const destinations = { game: Boolean(contents.library.game), notes: notes.links };
  for (const page of [...builtSite().pages, ...notes.pages]) {
    const html = pageHtml(page, fillPage(page, attachments, destinations), false);
    if (page.path !== REPORT_PAGE) add(`${page.path}.html`, streamOf(html));
    else for (const path of [page.path, "/index"]) add(`${path}.html`, streamOf(withOpening(html, contents, call)));
  }
  return outputs;
}

/** The Report page has a place for its first sentences, which the page itself takes some seconds to work out. */
function withOpening(html: string, contents: Contents, call: Call): string {
  const [first] = reportOf(contents, call).chapters;
  return first ? html.replace('<div id="gb-opening">', (tag) => tag + openingMarkup(first.comparison).html) : html;
}

const streamAsset = async ({ content }: Asset): Promise<Stream> =>
  typeof content === "function" ? streamOf(await content()) : streamFile(content.path);
