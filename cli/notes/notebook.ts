import { readFile } from "node:fs/promises";
import { decodeText } from "../../core/decode-text.ts";
import { messageOf } from "../../core/errors.ts";
import { isClipFile } from "../../loaders/bake/formats.ts";
import { fold } from "../../loaders/scene/sidecars.ts";
import { type SplitNote, splitNote } from "../../project/notes/front-matter.ts";
import { type ListedNote, NOTES_FOLDER } from "../../project/notes/requests.ts";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { codeHash, hash } from "../cache/hash.ts";
import { causeOf } from "../files/system-error.ts";
import type { Compiled } from "../framework/compile-page.ts";
import type { Scope } from "../framework/resolver.ts";
import type { Call } from "../publish/call.ts";
import { builtSite } from "../site/built-site.ts";
import { DATA_FILES } from "../site/data-files.ts";
import { type Asset, hashedUrl, NO_NOTES, type Notes, type Page, pageUrl } from "../site/page.ts";
import { addressesOf, isNote } from "./addresses.ts";
import { listNoteFiles, type NoteFile } from "./folder.ts";
import { type Frame, IMPLIED, noticeText, pageText, withoutComments } from "./page-text.ts";
import { redirect, WITHHELD_NOTE } from "./references.ts";

/** A file that a note refers to. */
interface Referred extends Asset {
  name: string;
  /** Of a .js file, with its own references redirected. */
  source?: string;
}

/** Makes pages of a project's notes. */
export class Notebook {
  notes = NO_NOTES;
  private files = new Map<string, NoteFile>();
  private addresses = new Map<string, string>();
  /** By stamp and address, so that an edit to a note does not read its videos again. */
  private readonly referred = new Map<string, Referred>();
  /** Every page that there has been, by its path. */
  private readonly known = new Map<string, ListedNote>();
  /** By name, the unsaved texts that are shown in the place of files. */
  private readonly previews = new Map<string, string>();
  private seen = "[[],[]]";
  private updating: Promise<unknown> = Promise.resolve();

  /** Under `report`, `published` names the only notes to take. */
  constructor(
    private readonly call: Call,
    private readonly published?: readonly string[],
  ) {}

  get listed(): ListedNote[] {
    return this.notes.links.flatMap(({ path }) => this.known.get(path) ?? []);
  }

  /** From the next update, shows `text` in the place of a note's file. null shows the file again. */
  preview(name: string, text: string | null): void {
    if (text === null) this.previews.delete(name);
    else if ([...this.known.values()].some((note) => note.name === name)) this.previews.set(name, text);
  }

  /** Ends the preview on the page at that URL, and says whether there was one. */
  endPreviewAt(url: string): boolean {
    return [...this.known.values()].some((note) => note.url === url && this.previews.delete(note.name));
  }

  /** Brings `notes` up to date with the folder, and says whether anything had changed. One update follows another. */
  update(): Promise<boolean> {
    const updated = this.updating.then(() => this.rebuild());
    this.updating = updated.catch(() => {});
    return updated;
  }

  private async rebuild(): Promise<boolean> {
    const files = await listNoteFiles(this.call.location.root);
    const seen = JSON.stringify([files, [...this.previews]]);
    if (seen === this.seen) return false;
    this.seen = seen;
    this.files = new Map(files.map((file) => [file.name, file]));
    const { live } = this.call;
    const pages = files.flatMap(({ name, ignored }) =>
      isNote(name) && (live ? !ignored : this.published?.includes(name)) ? name : [],
    );
    this.addresses = addressesOf([...this.files.keys()].filter((name) => !isNote(name) || pages.includes(name)));
    for (const { name } of live ? [] : files) if (!this.addresses.has(name)) this.addresses.set(name, WITHHELD_NOTE);

    const notes: Notes = { links: [], pages: [], assets: new Map(), problems: [] };
    for (const name of pages) await this.addNote(name, notes);
    // Someone may have it open.
    for (const [path, { name, title }] of this.known)
      if (!notes.links.some((link) => link.path === path))
        notes.pages.push(await this.notice(path, name, title, `"${title}" is no longer in ${NOTES_FOLDER}/.`));
    this.notes = notes;
    return true;
  }

  private async addNote(name: string, { links, pages, assets, problems }: Notes): Promise<void> {
    const path = this.addressOf(name).replace(/\.md$/, "");
    const stem = name.replace(/^.*\/|\.md$/gi, "");
    const preview = this.previews.get(name);
    // A broken note keeps its last title.
    let { title = stem, marked = false } = this.known.get(path) ?? {};
    // What is half typed is no news for the terminal.
    const tell = (problem: string): unknown => preview === undefined && problems.push(problem);
    try {
      const saved = splitNote(decodeText(await this.read(name)));
      marked = saved.mark !== false;
      const note = preview === undefined ? saved : splitNote(preview);
      const referred = new Map<string, Referred>();
      const body = await this.gather(withoutComments(note.body), name, referred);
      const text = pageText({ ...this.frameOf(name, note.title), character: this.opensOn(note) }, body);
      const { page, used, scripts, problems: found } = await compile(text, path, referred, preview === undefined);
      title = page.title?.trim() || stem;
      pages.push({ ...page, title });
      for (const [address, file] of referred) if (used.includes(address)) assets.set(address, file);
      for (const [url, code] of scripts) assets.set(url, { url, content: () => code });
      for (const problem of found) tell(`${NOTES_FOLDER}/${name}: ${problem}`);
    } catch (error) {
      const problem = `${NOTES_FOLDER}/${name} cannot be shown. ${messageOf(error)}`;
      tell(problem);
      pages.push(await this.notice(path, name, title, problem));
    }
    this.known.set(path, { name, title, url: pageUrl(path), marked });
    links.push({ path, title, folder: name.split("/").slice(0, -1).join("/") });
  }

  /** A report of some characters must not name another, and front matter is easily overlooked. */
  private opensOn({ character, mark }: SplitNote): string | undefined {
    const named = Array.isArray(mark) && mark.some((each) => fold(each) === fold(character ?? ""));
    return this.call.live || mark === true || named ? character : undefined;
  }

  private frameOf(name: string, title: string | null): Frame {
    return { title, file: this.call.live ? { name, stamp: this.files.get(name)?.stamp ?? "" } : undefined };
  }

  private async notice(path: string, name: string, title: string, message: string): Promise<Page> {
    return (await compile(noticeText(this.frameOf(name, title), message), path, new Map())).page;
  }

  /** Adds the files that a text refers to to `referred`, and gives the text with their addresses. */
  private async gather(source: string, from: string, referred: Map<string, Referred>): Promise<string> {
    const { text, used } = redirect(source, from, this.addresses);
    for (const name of used) {
      const address = this.addressOf(name);
      if (isNote(name) || referred.has(address)) continue;
      if (this.call.meshless && isClipFile(name))
        throw new Error(`It uses "${name}", which may hold a mesh, and this report leaves meshes out.`);
      referred.set(address, await this.describe(name, address));
      if (!address.endsWith(".js")) continue;
      const script = await this.gather(decodeText(await this.read(name)), name, referred);
      const url = hashedUrl("/_file", address, hash(script));
      referred.set(address, { name, url, source: script, content: () => script });
    }
    return text;
  }

  private async describe(name: string, address: string): Promise<Referred> {
    const { path, stamp } = this.files.get(name) as NoteFile;
    let file = this.referred.get(stamp + address);
    if (!file) {
      const bytes = await this.read(name);
      file = { name, url: hashedUrl("/_file", address, hash(bytes)), size: bytes.length, content: { path } };
      this.referred.set(stamp + address, file);
    }
    return file;
  }

  private addressOf(name: string): string {
    return this.addresses.get(name) ?? "";
  }

  /** The system's own message would name an absolute path, which a report must not hold. */
  private read(name: string): Promise<Uint8Array> {
    return readFile(this.files.get(name)?.path ?? "").catch((error) => {
      throw new Error(`"${name}" cannot be read: ${causeOf(error)}.`);
    });
  }
}

/** Through the cache, since loading Framework takes longer than all else in a warm run. */
async function compile(
  text: string,
  path: string,
  referred: ReadonlyMap<string, Referred>,
  keep = true,
): Promise<Compiled> {
  const { bundles } = builtSite();
  // Scripts may import each other in a ring, so they all take their hash from all of the note's files.
  const version = hash(bundles.base, ...[...referred.values()].map(({ url }) => url));
  const files: Scope["files"] = {};
  for (const [address, { name, url, source }] of referred) {
    const script = source === undefined ? undefined : { url: hashedUrl("/_import", address, version), source };
    files[address] = { name, url, script };
  }
  const key = hash(codeHash(), version, path, text);
  const cached = readCached<Compiled>(key);
  if (cached) return cached;
  const { compilePage } = await import("../framework/compile-page.ts");
  const data = [DATA_FILES.bake, DATA_FILES.project, DATA_FILES.tables, DATA_FILES.inputs];
  const compiled = await compilePage(text, path, { bundles, files, data, implied: IMPLIED });
  if (keep) writeCached(key, compiled);
  return compiled;
}
