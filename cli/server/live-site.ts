import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { OVERVIEW_PAGE } from "../../observablehq.config.ts";
import { siteBlobs } from "../publish/blobs.ts";
import type { Call } from "../publish/call.ts";
import type { Contents } from "../publish/contents.ts";
import { builtSite, bundleAssets } from "../site/built-site.ts";
import { blobUrl, DATA_FILES, type DataFile, type DataLoaders, SENT_FILES } from "../site/data-files.ts";
import { type Asset, type Content, NO_NOTES, type Notes, type Page, pageUrl } from "../site/page.ts";
import { type FilledPage, fillPage } from "../site/page-html.ts";

const byPath = (assets: Iterable<Asset>): Map<string, Asset> =>
  new Map([...assets].map((asset) => [asset.url.split("?")[0], asset]));

const blobAssets = (contents: Contents): Map<string, Asset> =>
  byPath(
    [...siteBlobs(contents)].map(([id, { file }]) => ({ url: blobUrl(id), content: () => contents.read(id, file) })),
  );

/** What `open` serves just now, and nothing else can be asked for. It emits "change". */
export class LiveSite extends EventEmitter {
  private readonly bundles = byPath(bundleAssets());
  private readonly data = new Map<string, Asset>();
  private blobs = new Map<string, Asset>();
  /** Those of the bakes that pages have asked for, with corrections that are not saved. */
  private readonly tried = new Map<string, Asset>();
  private notes = NO_NOTES;
  private contents?: Contents;

  constructor(
    private readonly loaders: DataLoaders,
    private readonly call: Call,
  ) {
    super();
    // Each open page listens.
    this.setMaxListeners(0);
  }

  /** Outdates `files`. Each is made when it is next asked for, so one that reads every input may never be. */
  setProject(contents: Contents, files: readonly DataFile[]): void {
    this.contents = contents;
    for (const address of files) {
      let made: Promise<Content> | undefined;
      const content = (): Promise<Content> => {
        made ??= this.loaders[address]().then((loader) => loader.default(contents, this.call));
        made.catch(() => (made = undefined));
        return made;
      };
      const path = SENT_FILES[address] ?? `/_file${address}`;
      this.data.set(address, { url: `${path}?v=${randomUUID()}`, content });
    }
    this.blobs = blobAssets(contents);
    this.emit("change");
  }

  /** A page opened straight after a save must start from it, and the watcher takes a second to bring the rest. */
  setSaved(text: string): void {
    if (this.contents) this.setProject({ ...this.contents, text }, [DATA_FILES.project]);
  }

  /** The data/bake.bin of other contents than the site's. Their blobs are served from then on. */
  async trial(contents: Contents): Promise<Content> {
    for (const [path, asset] of blobAssets(contents)) this.tried.set(path, asset);
    return (await this.loaders[DATA_FILES.bake]()).default(contents, this.call);
  }

  setNotes(notes: Notes): void {
    this.notes = notes;
    this.emit("change");
  }

  assetAt(path: string): Asset | undefined {
    const changing = (): Asset[] => [...this.data.values(), ...this.notes.assets.values()];
    return this.bundles.get(path) ?? this.blobs.get(path) ?? this.tried.get(path) ?? byPath(changing()).get(path);
  }

  pageAt(path: string): { page: Page; filled: FilledPage } | undefined {
    const { pages, assets, links } = this.notes;
    const url = pageUrl(pageUrl(path) === "/" ? OVERVIEW_PAGE : path);
    const page = [...builtSite().pages, ...pages].find((each) => pageUrl(each.path) === url);
    const destinations = { game: Boolean(this.contents?.library.game), notes: links, live: true };
    return page && { page, filled: fillPage(page, new Map([...this.data, ...assets]), destinations) };
  }
}
