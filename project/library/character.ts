import type { Measure } from "../../analysis/measure/measure-clip.ts";
import { ROLES, type Role } from "../../analysis/roles/role-names.ts";
import { guessRoles, type RoleCandidate } from "../../analysis/roles/roles.ts";
import type { Rig } from "../../animation/rig.ts";
import { InputError } from "../../core/errors.ts";
import { latest, lazy } from "../../core/memo.ts";
import { nearest } from "../../core/nearest.ts";
import { animatorSettings, puppetClips } from "../../features/creatures/animator/clips.ts";
import type { Puppet } from "../../features/creatures/animator/puppet.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { movesetsOf, type Repertoire } from "../../locomotion/moveset/animation-set.ts";
import { guessBlendClips } from "../../locomotion/moveset/blend-clips.ts";
import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { valueAt } from "../file/edit.ts";
import type { Project } from "../file/schema.ts";
import { entriesOf } from "./assets-of.ts";
import type { Entry } from "./clip-asset.ts";
import type { Group } from "./group-files.ts";
import type { Notes } from "./measurement-cache.ts";

export type Roles = Partial<Record<Role, Entry>>;

/** A body and the clips that drive it. */
export class Character {
  /** The file that gives the skeleton, and the mesh if there is one. */
  readonly body: BakedFile;
  readonly rig: Rig;
  readonly files: BakedFile[];
  readonly entries: Entry[];
  /** The clip in each role: as the project file says, or else guessed. Sliders do not move these. */
  readonly roles: () => Roles;
  /** The clips in the blend space besides the walk and the run, likewise. */
  readonly blendClips: () => Entry[];
  private readonly repeatedNames = lazy(() => repeats(this.entries.map(({ name }) => name)));
  private readonly movesets = lazy(() => movesetsOf(this.repertoire()));
  /** The character with its clips made for some settings. Only the role animator's clips depend on them. */
  readonly under: (settings: Settings) => Character;
  /** The library's own character, where this one was made from it by `under`. */
  readonly original: Character;

  constructor(
    readonly name: string,
    { files, borrowed }: Group,
    project: Project,
    notes: Notes,
    warn: (message: string) => void,
    original?: Character,
  ) {
    this.original = original ?? this;
    [this.body] = files;
    this.rig = this.body.rig;
    this.files = files.toSorted((a, b) => (a.file < b.file ? -1 : 1));
    this.entries = [
      ...this.files.flatMap((file) => entriesOf(file, this.body, project, notes, false, warn)),
      ...borrowed.flatMap((file) => entriesOf(file, this.body, project, notes, true, () => {})),
    ];
    const chosen = this.chosenRoles(project, warn);
    this.roles = lazy(() => this.withGuesses(chosen));
    const listed = (valueAt(project, ["characters", name, "blend"]) as string[] | undefined)?.flatMap(
      (reference) => this.find(reference, "blend space", warn) ?? [],
    );
    this.blendClips = lazy(() => listed ?? this.guessedBlendClips());
    const animated = latest((settings: Settings) => {
      const group = { files: [reanimated(this.body, settings)], borrowed: [] };
      return new Character(name, group, project, notes, () => {}, this);
    });
    this.under =
      original?.under ??
      ((settings) => {
        const own = this.puppet && animatorSettings(settings);
        return own ? animated(own) : this;
      });
  }

  /** What the role animator drives, where that is what makes its clips. */
  get puppet(): Puppet | null {
    return this.body.creature?.puppet ?? null;
  }

  measure(entry: Entry, settings: Settings = {}): Measure {
    return entry.summary(settings).measure;
  }

  /** The clips that the moveset is made from. */
  movesetClips(): Entry[] {
    return [...new Set([...Object.values(this.roles()), ...this.blendClips()])];
  }

  /** Those clips on its own skeleton, as plain data. */
  repertoire(): Repertoire {
    const clips = Object.entries(this.roles()).map(([role, entry]) => [role, entry.onBody()]);
    return {
      rig: this.rig,
      clips: Object.fromEntries(clips),
      others: this.blendClips().map((entry) => entry.onBody()),
      puppet: this.puppet,
    };
  }

  roleOf(entry: Entry): Role | null {
    return ROLES.find((role) => this.roles()[role] === entry) ?? null;
  }

  /** null if no clip walks or runs. */
  moveset(settings: Settings = {}): Moveset | null {
    return this.movesets()(settings);
  }

  requireMoveset(settings: Settings): Moveset {
    const moveset = this.moveset(settings);
    if (moveset) return moveset;
    throw new InputError(
      `${this.name} has no clip that walks or runs forward, so it cannot be driven. Add one, or name one under "roles" in gaitbench.json.`,
    );
  }

  /** The file that a clip came from; the body's for none. */
  sourceOf(entry: Entry | null): BakedFile {
    return entry?.source ?? this.body;
  }

  /** Whether another of its clips has this one's name. */
  hasNamesake(entry: Entry): boolean {
    return this.repeatedNames().has(entry.name);
  }

  private chosenRoles(project: Project, warn: (message: string) => void): Partial<Record<Role, Entry | null>> {
    const chosen: Partial<Record<Role, Entry | null>> = {};
    for (const role of ROLES) {
      const reference = valueAt(project, ["characters", this.name, "roles", role]) as string | null | undefined;
      if (reference === undefined) continue;
      const found = reference === null ? null : this.find(reference, role, warn);
      if (found !== undefined) chosen[role] = found;
    }
    return chosen;
  }

  private withGuesses(chosen: Partial<Record<Role, Entry | null>>): Roles {
    const { entries } = this;
    const taken = new Set(Object.values(chosen).flatMap((entry) => (entry ? entries.indexOf(entry) : [])));
    const guessed: Partial<Record<Role, number>> = this.puppet
      ? Object.fromEntries(ROLES.map((role) => [role, entries.findIndex(({ name }) => name === role)]))
      : guessRoles(
          entries.map((entry) => this.candidate(entry)),
          taken,
        );
    const filled = ROLES.map((role) => [role, role in chosen ? chosen[role] : entries[guessed[role] ?? -1]]);
    return Object.fromEntries(filled.filter(([, entry]) => entry));
  }

  private guessedBlendClips(): Entry[] {
    if (this.puppet) return [];
    const { walk, run } = this.roles();
    const free = this.entries.filter((entry) => this.roleOf(entry) === null);
    const paces = [walk, run].flatMap((entry) => (entry ? this.candidate(entry) : []));
    return guessBlendClips(
      free.map((entry) => this.candidate(entry)),
      paces,
    ).map((i) => free[i]);
  }

  private candidate(entry: Entry): RoleCandidate {
    const { hints: names, rig, borrowed } = entry;
    const { clip, measure } = entry.summary();
    return { names, clip, rig, measure, native: entry.native && !borrowed };
  }

  private find(reference: string, use: string, warn: (message: string) => void): Entry | undefined {
    const exact = this.entries.find(({ id }) => id === reference);
    if (exact) return exact;
    const [found, rival] = this.entries.filter(({ name }) => name === reference);
    if (rival && !rival.borrowed)
      warn(
        `gaitbench.json: ${this.name} has several clips "${reference}" for its ${use}, and plays "${found.id}". Write that, or "${rival.id}".`,
      );
    // The last is a clip whose file has been moved or renamed.
    const other =
      found ??
      this.entries.find(({ file }) => file === reference) ??
      this.entries.find((entry) => reference.endsWith(`#${entry.name}`) && !this.hasNamesake(entry));
    if (other) return other;
    const names = this.entries.map(({ name }) => name);
    warn(
      `gaitbench.json: ${this.name} has no clip "${reference}" for its ${use}. The nearest is "${nearest(reference, names)}".`,
    );
  }
}

/** The new clips are not stored, and so are measured when they are asked about. */
function reanimated(body: BakedFile, settings: Settings): BakedFile {
  const { creature, rig, stored } = body;
  if (!creature?.puppet) return body;
  return { ...body, clips: puppetClips(creature.puppet, rig, settings), stored: stored && { ...stored, clips: [] } };
}

function repeats(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => seen.size === seen.add(name).size));
}
