import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Config } from "@observablehq/framework/dist/config.js";
import { decodeText } from "../../../core/decode-text.ts";
import { messageOf } from "../../../core/errors.ts";
import { isClipFile } from "../../../loaders/scene/file-types.ts";
import { causeOf } from "../../files/system-error.ts";
import type { Call } from "../../publish/call.ts";
import { NOTE_LIST, type NoteLink } from "../navigation.ts";
import { addressesOf, isNote } from "./addresses.ts";
import { listNoteFiles, NOTES_FOLDER, type NoteFile } from "./folder.ts";
import { describeMark } from "./marks.ts";
import { noticeText, pageText, splitNote, withoutComments } from "./page-text.ts";
import { redirect, WITHHELD_NOTE } from "./references.ts";
import { type Vetted, vetPage } from "./vet.ts";

/** Keeps the stage's copy of a project's notes. Only the files that a note refers to are copied, and so published. */
export class Notebook {
  private files = new Map<string, NoteFile>();
  private addresses = new Map<string, string>();
  private links: NoteLink[] = [];
  private problems: string[] = [];
  private listing?: string;
  /** What each staged file was last written from. Writing it again would reload the pages that use it. */
  private readonly written = new Map<string, string>();
  private readonly vetted = new Map<string, { key: string; result: Vetted }>();

  constructor(
    private readonly config: Config,
    private readonly call: Call,
  ) {}

  /** Brings the stage up to date with the folder, and gives the problems that are new. */
  async update(): Promise<string[]> {
    const files = await listNoteFiles(this.call.location.root);
    if (JSON.stringify(files) === this.listing) return [];
    this.listing = JSON.stringify(files);
    this.files = new Map(files.map((file) => [file.name, file]));
    const { live, notes = [] } = this.call;
    const pages = files.flatMap(({ name, ignored }) =>
      isNote(name) && (live ? !ignored : notes.includes(name)) ? name : [],
    );
    this.addresses = addressesOf([...this.files.keys()].filter((name) => !isNote(name) || pages.includes(name)));
    for (const { name } of live ? [] : files) if (!this.addresses.has(name)) this.addresses.set(name, WITHHELD_NOTE);

    const [before, known] = [this.links, this.problems];
    [this.links, this.problems] = [[], []];
    for (const name of pages) this.links.push(await this.stageNote(name, before));
    // Framework cannot follow a page that is deleted while someone has it open.
    for (const { path, title } of before.filter(({ path }) => !this.links.some((link) => link.path === path)))
      await this.write(`${path}.md`, noticeText(title, `"${title}" is no longer in ${NOTES_FOLDER}/.`));
    if (JSON.stringify(before) !== JSON.stringify(this.links)) await writeFile(NOTE_LIST, JSON.stringify(this.links));
    return this.problems.filter((problem) => !known.includes(problem));
  }

  private async stageNote(name: string, before: readonly NoteLink[]): Promise<NoteLink> {
    const path = this.addressOf(name).replace(/\.md$/, "");
    const stem = name.replace(/^.*\/|\.md$/gi, "");
    const link = { path, title: stem, folder: name.split("/").slice(0, -1).join("/") };
    try {
      const { title, mark, body } = splitNote(decodeText(await this.read(name)));
      const staged = new Map<string, string>();
      const text = await this.stageReferences(withoutComments(body), name, staged);
      const vetted = await this.vet(pageText(title, text), path, staged);
      link.title = vetted.title?.trim() || stem;
      if (vetted.syntaxError) this.problems.push(`${NOTES_FOLDER}/${name}: ${vetted.syntaxError}`);
      await this.write(`${path}.md`, pageText(link.title, text, this.call.live ? describeMark(mark) : undefined));
    } catch (error) {
      const problem = `${NOTES_FOLDER}/${name} cannot be shown. ${messageOf(error)}`;
      this.problems.push(problem);
      // Under its last title, since a change to the navigation reloads every open page.
      link.title = before.find((each) => each.path === path)?.title ?? stem;
      await this.write(`${path}.md`, noticeText(link.title, problem));
    }
    return link;
  }

  /** Copies the files that a text refers to, adds them to `staged`, and gives the text with their addresses. */
  private async stageReferences(source: string, from: string, staged: Map<string, string>): Promise<string> {
    const { text, used } = redirect(source, from, this.addresses);
    for (const name of used) {
      const address = this.addressOf(name);
      if (isNote(name) || staged.has(address)) continue;
      if (this.call.meshless && isClipFile(name))
        throw new Error(`It uses "${name}", which may hold a mesh, and this report leaves meshes out.`);
      staged.set(address, name);
      const stamp = this.files.get(name)?.stamp;
      if (address.endsWith(".js"))
        await this.write(address, await this.stageReferences(decodeText(await this.read(name)), name, staged));
      else if (this.written.get(address) !== stamp) await this.write(address, await this.read(name), stamp);
    }
    return text;
  }

  /** Vetting is slow, and an edit to one note must not wait for all the others. */
  private async vet(text: string, path: string, staged: ReadonlyMap<string, string>): Promise<Vetted> {
    const key = JSON.stringify([text, [...staged.keys()].map((address) => this.written.get(address))]);
    const known = this.vetted.get(path);
    const result = known?.key === key ? known.result : await vetPage(text, path, staged, this.config);
    this.vetted.set(path, { key, result });
    return result;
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

  private async write(address: string, content: string | Uint8Array, stamp = String(content)): Promise<void> {
    if (this.written.get(address) === stamp) return;
    const path = join(this.config.root, address);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
    this.written.set(address, stamp);
  }
}
