import { decodeText } from "../../core/decode-text.ts";
import type { Value } from "../../core/parameters.ts";
import { defaultOf } from "../../core/parameters.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { RigOverride } from "../../loaders/scene/bake-options.ts";
import { COURSES, type Course, STANDARD } from "../../locomotion/course/course.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import { type Appearance, appearanceOf } from "../../project/file/appearance.ts";
import { courseWarnings, parseCourse } from "../../project/file/course-file.ts";
import { edited, same, valueAt } from "../../project/file/edit.ts";
import { rigOverrideOf } from "../../project/file/overrides.ts";
import { parseProject } from "../../project/file/parse.ts";
import type { Project } from "../../project/file/schema.ts";
import { SECTIONS } from "../../project/file/sections.ts";
import { pinEdits } from "../../project/library/identity.ts";
import { settingsOf } from "../../project/library/library.ts";
import type { Site } from "../../project/site.ts";
import type { Attachment } from "../loading/loader.ts";
import type { Status } from "../loading/reporter.ts";
import { type Draft, readDraft, unsaved, withEdit, writeDraft } from "./draft.ts";
import { downloadProject, saveToDisk } from "./save.ts";
import { Shown } from "./shown.ts";

export type { Attachment, Status };

/** The one state of a page: the bake, the project file, and the user's unsaved edits to it. */
export class Store extends Shown {
  site?: Site;
  /** The project file with the edits made. */
  project: Project = { version: 1 };
  draft: Draft = { edits: [] };
  warnings: string[] = [];
  private saved: Project = { version: 1 };
  private glancedAt?: string;
  private readonly appearances = new Map<string, Appearance>();

  /** Takes the data loaders' output, and again whenever `open` has run them anew. */
  async load(bake: Attachment, project: Attachment): Promise<void> {
    await this.attempt(null, async () => {
      const [news, site] = await Promise.all([this.loader.open(bake), project.json() as Promise<Site>]);
      if (this.site) {
        this.setSite(site);
        await this.settled();
        return news === "clips" || (news && this.status?.kind === "busy") ? null : this.status;
      }
      const draft = readDraft(site.id);
      this.draft = draft ?? { edits: [], character: site.character };
      const outdated = await this.loader.recall(site.id);
      this.setSite(site);
      if (outdated) await this.drop(outdated);
      await this.settled();
      if (draft) return null;
      this.tune({ ...this.settings, ...site.set.tuning });
      this.setInSections(site.set.sections);
      return null;
    });
  }

  get course(): Course {
    const { course, ownCourse } = this.draft;
    return (course === "own" ? ownCourse : COURSES.find(({ name }) => name === course)) ?? STANDARD;
  }

  /** How the character with that body is dressed. It keeps its identity until it changes. */
  appearanceOf(body: BakedFile): Appearance {
    const name = this.library?.characters.find((each) => each.body.file === body.file)?.name ?? "";
    const [last, now] = [this.appearances.get(name), appearanceOf(this.project, name)];
    if (last && same(last, now)) return last;
    this.appearances.set(name, now);
    return now;
  }

  /** That of the chosen character. */
  get appearance(): Appearance | undefined {
    return this.character && this.appearanceOf(this.character.body);
  }

  /** Changes values under the chosen character in the project file, in one go. undefined takes one out. */
  editCharacter(...changes: [path: string[], value: unknown][]): void {
    const name = this.character?.name;
    if (name !== undefined) this.editAll(changes.map(([path, value]) => [["characters", name, ...path], value]));
  }

  async openCourse(file: File): Promise<void> {
    await this.attempt(null, async () => {
      const ownCourse = parseCourse(decodeText(new Uint8Array(await file.arrayBuffer())), file.name);
      this.choose({ ownCourse, course: "own" });
      return courseWarnings(ownCourse).join(" ") || null;
    });
  }

  choose(choice: Omit<Draft, "edits">): void {
    if (choice.character !== undefined) this.glancedAt = undefined;
    this.draft = { ...this.draft, ...choice };
    this.refresh();
  }

  /** Shows a character on this page alone. The other pages keep the user's choice, unless something is edited here. */
  glanceAt(character: string): void {
    this.glancedAt = character;
    this.refresh();
  }

  /** Changes a value in the project file, until it is saved or discarded. undefined takes it out. */
  edit(path: string[], value: unknown): void {
    this.editAll([[path, value]]);
  }

  /** Sets one of the character's parameters. undefined goes back to its default. */
  set(key: Key, value: Value | undefined): void {
    this.editCharacter([["tuning", key], value]);
  }

  /** Replaces all of the character's parameters in one change. Those not in `settings` go back to their defaults. */
  tune(settings: Settings): void {
    const name = this.character?.name;
    if (name === undefined) return;
    const keys = Object.keys({ ...this.settings, ...settings }) as Key[];
    this.editAll(keys.map((key) => [["characters", name, "tuning", key], settings[key]]));
  }

  /** Sets some parameters of the project file's sections. undefined goes back to the default. */
  setInSections(values: Readonly<Record<string, Value | undefined>>): void {
    for (const { name, parameters } of SECTIONS.all) {
      const changes = Object.entries(values).filter(([key]) => Object.hasOwn(parameters, key));
      if (changes.length === 0) continue;
      const after = { ...(valueAt(this.project, [name]) ?? {}), ...Object.fromEntries(changes) };
      const [[first, parameter]] = Object.entries(parameters);
      // A section left empty would be removed, and its page with it.
      if (Object.values(after).every((value) => value === undefined)) changes.push([first, defaultOf(parameter, {})]);
      this.editAll(changes.map(([key, value]) => [[name, key], value]));
    }
  }

  async discard(): Promise<void> {
    const rebakes = this.draft.edits.some(({ path }) => path[2] === "rig" && this.dropped?.files.has(path[1]));
    this.draft = { ...this.draft, edits: [], pins: [] };
    this.status = null;
    this.refresh();
    if (rebakes) await this.drop(new Map());
  }

  /** Saves the edits, or those that `only` picks. A static site has no disk to write to, so it downloads the file. */
  async save(only: (path: string[]) => boolean = () => true): Promise<void> {
    const { site, draft } = this;
    if (!site) return;
    await this.attempt("Saving…", async () => {
      const edits = [...(draft.pins ?? []), ...draft.edits.filter(({ path }) => only(path))];
      if (site.live) {
        this.setSite({ ...site, text: await saveToDisk(edits) });
        return "Saved to gaitbench.json.";
      }
      downloadProject(site, edits);
      return "Downloaded gaitbench.json, with this report's values only. If your project has one, copy the changes into it.";
    });
  }

  /** Corrects how a file is read. That takes a new bake: here for a dropped file, and by `open` once it is saved. */
  async correctRig(file: string, override: RigOverride | undefined): Promise<void> {
    const changes = !same(override ?? {}, rigOverrideOf(this.saved, file));
    this.edit(["files", file, "rig"], override);
    if (this.dropped?.files.has(file)) return this.drop(new Map());
    if (!this.site?.live || !changes) return;
    await this.save((path) => path[1] === file && path[2] === "rig");
    if (this.status?.kind === "done") this.say({ kind: "busy", text: `Saved. Baking ${file} again…` });
  }

  /** Adds dropped files to those dropped before, and bakes what they or a correction have changed. */
  async drop(added: Map<string, Blob>): Promise<void> {
    await this.attempt("Reading the files…", async () => {
      const count = await this.loader.drop(added, this.project, this.busy);
      this.refresh();
      await this.settled();
      const owner = this.library?.characters.find((each) => each.files.some(({ file }) => added.has(file)));
      if (owner) this.choose({ character: owner.name, clip: owner.assets.find(({ file }) => added.has(file))?.id });
      await this.settled();
      const kept = await this.loader.keep().then(
        () => "",
        () => " This browser could not keep them for the other pages.",
      );
      return `Baked ${count} dropped ${count === 1 ? "file" : "files"} in this browser. Nothing was uploaded.${kept}`;
    });
  }

  async removeDropped(): Promise<void> {
    this.loader.setDropped(undefined);
    await this.attempt(null, async () => {
      this.refresh();
      await Promise.all([this.loader.keep(), this.settled()]);
      return null;
    });
  }

  private editAll(changes: [path: string[], value: unknown][]): void {
    const edits = changes.reduce((all, [path, value]) => withEdit(all, this.saved, path, value), this.draft.edits);
    const { pins: earlier = [] } = this.draft;
    const added = pinEdits(this.library?.characters ?? [], edited(this.saved, [...earlier, ...edits]));
    const pins = edits.length > 0 ? [...earlier, ...added] : [];
    this.draft = { ...this.draft, edits, pins, character: this.glancedAt ?? this.draft.character };
    if (this.status?.kind === "done") this.status = null;
    this.refresh();
  }

  private setSite(site: Site): void {
    this.site = site;
    ({ project: this.saved, warnings: this.warnings } = parseProject(site.text));
    const { edits, pins = [] } = this.draft;
    this.draft = { ...this.draft, edits: unsaved(edits, this.saved), pins: unsaved(pins, this.saved) };
    this.refresh();
  }

  protected refresh(): void {
    const { site, draft } = this;
    if (!site) return;
    writeDraft(site.id, draft);
    this.project = edited(this.saved, [...(draft.pins ?? []), ...draft.edits]);
    this.show(this.project, site.folder, { ...draft, character: this.glancedAt ?? draft.character });
    const settings = this.character ? settingsOf(this.project, this.character.name) : {};
    if (JSON.stringify(settings) !== JSON.stringify(this.settings)) this.settings = settings;
    this.character = this.character?.under(settings);
    this.asset = this.character?.assets.find(({ id }) => id === this.asset?.id);
    this.emit();
  }
}
