import { readFile } from "node:fs/promises";
import { decodeText } from "../../core/decode-text.ts";
import { messageOf } from "../../core/errors.ts";
import { isClipFile } from "../../loaders/bake/formats.ts";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { codeHash, hash } from "../cache/hash.ts";
import { causeOf } from "../files/system-error.ts";
import type { Compiled } from "../framework/compile-page.ts";
import type { Scope } from "../framework/resolver.ts";
import type { Call } from "../publish/call.ts";
import { builtSite } from "../site/built-site.ts";
import { DATA_FILES } from "../site/data-files.ts";
import { type Asset, hashedUrl, NO_NOTES, type Notes, type Page } from "../site/page.ts";
import { addressesOf, isNote } from "./addresses.ts";
import { listNoteFiles, NOTES_FOLDER, type NoteFile } from "./folder.ts";
import { describeMark } from "./marks.ts";
import { noticeText, pageText, splitNote, withoutComments } from "./page-text.ts";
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
  /** The title of every page that there has been. */
  private readonly titles = new Map<string, string>();

  /** Under `report`, `published` names the only notes to take. */
  constructor(
    private readonly call: Call,
    private readonly published?: readonly string[],
  ) {}

  /** Brings `notes` up to date with the folder, and says whether anything had changed. */
  async update(): Promise<boolean> {
    const files = await listNoteFiles(this.call.location.root);
    if (JSON.stringify(files) === JSON.stringify([...this.files.values()])) return false;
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
    for (const [path, title] of this.titles)
      if (!notes.links.some((link) => link.path === path))
        notes.pages.push(await notice(path, title, `"${title}" is no longer in ${NOTES_FOLDER}/.`));
    this.notes = notes;
    return true;
  }

  private async addNote(name: string, { links, pages, assets, problems }: Notes): Promise<void> {
    const path = this.addressOf(name).replace(/\.md$/, "");
    const stem = name.replace(/^.*\/|\.md$/gi, "");
    // A broken note keeps its last title, since a change to the navigation reloads every open page.
    let title = this.titles.get(path) ?? stem;
    try {
      const note = splitNote(decodeText(await this.read(name)));
      const referred = new Map<string, Referred>();
      const body = await this.gather(withoutComments(note.body), name, referred);
      const text = pageText(note.title, body, this.call.live ? describeMark(note.mark) : undefined);
      const { page, used, scripts, syntaxError } = await compile(text, path, referred);
      title = page.title?.trim() || stem;
      pages.push({ ...page, title });
      for (const [address, file] of referred) if (used.includes(address)) assets.set(address, file);
      for (const [url, code] of scripts) assets.set(url, { url, content: () => code });
      if (syntaxError) problems.push(`${NOTES_FOLDER}/${name}: ${syntaxError}`);
    } catch (error) {
      const problem = `${NOTES_FOLDER}/${name} cannot be shown. ${messageOf(error)}`;
      problems.push(problem);
      pages.push(await notice(path, title, problem));
    }
    this.titles.set(path, title);
    links.push({ path, title, folder: name.split("/").slice(0, -1).join("/") });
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

const notice = async (path: string, title: string, message: string): Promise<Page> =>
  (await compile(noticeText(title, message), path, new Map())).page;

/** Through the cache, since loading Framework takes longer than all else in a warm run. */
async function compile(text: string, path: string, referred: ReadonlyMap<string, Referred>): Promise<Compiled> {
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
  const compiled = await compilePage(text, path, { bundles, files, data: [DATA_FILES.bake, DATA_FILES.project] });
  writeCached(key, compiled);
  return compiled;
}
