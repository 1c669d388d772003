import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { attempt } from "../../core/errors.ts";
import type { Value } from "../../core/parameters.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { COURSES, type Course, STANDARD } from "../../locomotion/course/course.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import { type Appearance, appearanceOf } from "../../project/file/appearance.ts";
import { storedCourse } from "../../project/file/course-file.ts";
import type { Edit } from "../../project/file/edit.ts";
import { parseProject } from "../../project/file/parse.ts";
import type { Project } from "../../project/file/schema.ts";
import { sectionChanges } from "../../project/file/sections.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { type Library, settingsOf } from "../../project/library/library.ts";
import type { Site } from "../../project/site.ts";
import type { ProjectDocument } from "../document/draft.ts";
import { type Change, Editor } from "../document/editor.ts";
import { watchGestures } from "../document/gesture.ts";
import { Loader } from "../loading/loader.ts";
import { steady } from "../reactive.ts";
import type { Choices } from "./choices.ts";
import { Shown } from "./shown.ts";
import { StatusLine } from "./status-line.ts";

/**
 * A page's document, this tab's choices, and what is computed from the two. Each getter reads a signal, which keeps its
 * identity until it really changes, so a slider reruns only what reads a value that it bears on.
 */
export class Store {
  readonly status: StatusLine;
  /** Loads and measures the clips that are not shown. */
  readonly loader: Loader;
  readonly editor: Editor;
  private readonly given: Signal<Site | undefined>;
  private readonly chosen: Signal<Choices>;
  private readonly glancedAt = signal<string | undefined>(undefined);
  private readonly wanted: ReadonlySignal<{ character?: string; clip?: string }>;
  private readonly file = computed(() => parseProject(this.given.value?.text ?? null));
  private readonly shown: Shown;
  private readonly signals: ReturnType<typeof derive>;
  private readonly appearances = new Map<string, ReadonlySignal<Appearance>>();
  private readonly allChoices: ReadonlySignal<Choices>;

  /** With a `page`, it is another view of that store's document, with `own` choices over that one's. */
  constructor(page?: Store, own: Choices = {}) {
    this.status = page?.status ?? new StatusLine();
    this.loader = page?.loader ?? new Loader();
    this.editor =
      page?.editor ??
      new Editor({
        characters: () => this.signals.library.peek()?.characters ?? [],
        hides: (file) => this.loader.hasOwn(file),
        continues: watchGestures(),
      });
    this.given = page?.given ?? signal(undefined);
    this.chosen = signal(own);
    this.allChoices = page ? computed(() => ({ ...page.choices, ...this.chosen.value })) : this.chosen;
    this.wanted = steady(() => {
      const { character = page?.wanted.value.character, clip } = this.chosen.value;
      return { character: this.glancedAt.value ?? character, clip };
    });
    this.shown = new Shown(
      () => this.site && this.loader.select(this.document, this.site.folder, this.wanted.value),
      this.status,
    );
    this.signals = derive(this.editor.project, this.shown, this.allChoices);
    if (page) return;
    // What was done last is no longer news once something else has been.
    effect(() => {
      void this.editor.draft.value;
      if (this.status.now.peek()?.kind === "done") this.status.say(null);
    });
  }

  get site(): Site | undefined {
    return this.given.value;
  }

  /** The project file's content, with the unsaved changes. */
  get project(): Project {
    return this.editor.project.value;
  }

  get document(): ProjectDocument {
    return { project: this.project, added: this.editor.added.value };
  }

  /** The paths of the files that were added in this browser. */
  get added(): string[] {
    return Object.keys(this.editor.added.value);
  }

  /** From reading the project file. */
  get warnings(): string[] {
    return this.file.value.warnings;
  }

  get choices(): Choices {
    return this.allChoices.value;
  }

  get library(): Library | undefined {
    return this.signals.library.value;
  }

  /** Its mesh and its moveset's frames are loaded. */
  get character(): Character | undefined {
    return this.signals.character.value;
  }

  /** The clip being looked at, with its frames loaded: the one chosen, or else the walk. */
  get asset(): ClipAsset | undefined {
    return this.signals.asset.value;
  }

  get settings(): Settings {
    return this.signals.settings.value;
  }

  get course(): Course {
    return this.signals.course.value;
  }

  /** That of the chosen character. */
  get appearance(): Appearance | undefined {
    return this.character && this.appearanceOf(this.character.body);
  }

  /** How the character with that body is dressed. */
  appearanceOf(body: BakedFile): Appearance {
    const name = this.library?.characters.find((each) => each.body.file === body.file)?.name ?? "";
    const appearance = this.appearances.get(name) ?? steady(() => appearanceOf(this.project, name));
    this.appearances.set(name, appearance);
    return appearance.value;
  }

  /** Takes the project as it now is on disk, and merges it with the unsaved changes. `written` are this tab's own. */
  receive(site: Site, written?: readonly Edit[]): void {
    batch(() => {
      this.given.value = site;
      this.editor.receive(this.file.value.project, written);
    });
  }

  /** Resolves once the document and the choices, as they now are, are shown. */
  settled(): Promise<void> {
    return this.shown.settled();
  }

  choose(choice: Choices): void {
    batch(() => {
      if (choice.character !== undefined) this.glancedAt.value = undefined;
      this.chosen.value = { ...this.chosen.peek(), ...choice };
    });
  }

  /** Shows a character on this page alone. The other pages keep the user's choice, unless it is edited here. */
  glanceAt(character: string): void {
    this.glancedAt.value = character;
  }

  /** Changes one value of the project file. undefined takes it out. */
  edit(path: string[], value: unknown): void {
    this.editor.edit([[path, value]]);
  }

  /** Changes values under the chosen character, as one step. */
  editCharacter(...changes: Change[]): void {
    const name = this.signals.character.peek()?.name;
    if (name === undefined) return;
    batch(() => {
      if (this.glancedAt.peek()) this.choose({ character: name });
      this.editor.edit(changes.map(([path, value]) => [["characters", name, ...path], value]));
    });
  }

  /** Sets one of the character's parameters. undefined goes back to its default. */
  set(key: Key, value: Value | undefined): void {
    this.editCharacter([["tuning", key], value]);
  }

  /** Replaces all of the character's parameters. Those not in `settings` go back to their defaults. */
  tune(settings: Settings): void {
    const keys = Object.keys({ ...this.signals.settings.peek(), ...settings }) as Key[];
    this.editCharacter(...keys.map((key): Change => [["tuning", key], settings[key]]));
  }

  /** Sets some parameters of the project file's sections. undefined goes back to the default. */
  setInSections(values: Readonly<Record<string, Value | undefined>>): void {
    this.editor.edit(sectionChanges(this.editor.project.peek(), values));
  }
}

function derive(project: ReadonlySignal<Project>, { selection }: Shown, choices: ReadonlySignal<Choices>) {
  const library = computed(() => selection.value?.library);
  const original = computed(() => selection.value?.character);
  const settings = steady(() => (original.value ? settingsOf(project.value, original.value.name) : {}));
  const character = computed(() => original.value?.under(settings.value));
  const asset = computed(() => character.value?.assets.find(({ id }) => id === selection.value?.asset?.id));
  const name = computed(() => choices.value.course ?? STANDARD.name);
  const own = steady(() => attempt(() => storedCourse(project.value, name.value)));
  const course = computed(() => COURSES.find((each) => each.name === name.value) ?? own.value ?? STANDARD);
  return { library, settings, character, asset, course };
}
