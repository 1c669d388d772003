import { computed, type ReadonlySignal } from "@preact/signals-core";
import { JobPool } from "../../core/job-pool.ts";
import { perObject } from "../../core/memo.ts";
import { type Knob, knobsOf } from "../../locomotion/game/fix/knobs.ts";
import type { Fix, Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Changed, Literal } from "../../locomotion/game/formula.ts";
import type { GameSet } from "../../locomotion/game/game-set.ts";
import { canPlay } from "../../locomotion/game/play/game-player.ts";
import type { Judged, SlideAtSpeed } from "../../locomotion/game/study/slides.ts";
import { edited } from "../../project/file/edit.ts";
import { withRelatives } from "../../project/game/game-fix.ts";
import { type GameSubject, gameSettingsOf, gameSubjects, triedValues } from "../../project/game/game-subject.ts";
import { settingsOf } from "../../project/library/library.ts";
import { webWorkers } from "../jobs/web-jobs.ts";
import { type Eventual, eventual, steady } from "../reactive.ts";
import type { Store } from "../state/store.ts";
import { chosenSubject } from "./chosen-subject.ts";
import type { GameJobs } from "./game-jobs.ts";

/** A character with its frames and mesh loaded. It has no `set` where none of its clips can be played. */
export interface Loaded {
  subject: GameSubject;
  set: GameSet | null;
  knobs: Knob[];
}

/** The game as it is, and as it would be with `changed`. */
export interface Comparison {
  subject: GameSubject;
  set: GameSet;
  changed: Changed;
  before: Judged;
  after: Judged;
}

/** One number of the game's that differs in what would be. */
export interface Difference {
  literal: Literal;
  to: number;
  reason: string;
}

/** By a loaded character's set, those of the others that share numbers with it. */
const relatives = new WeakMap<GameSet, GameSet[]>();

/** All that the Game page computes from the document: the fix around the user's own values, and the game with and without. */
export class GameStudy {
  readonly subjects: ReadonlySignal<GameSubject[]>;
  readonly loaded: Eventual<Loaded>;
  /** The values that the user has set. */
  readonly tried: ReadonlySignal<Changed>;
  /** null where only the user's values are wanted. */
  readonly keep: ReadonlySignal<Keep | null>;
  readonly proposal: Eventual<{ set: GameSet; fix: Fix | null }>;
  /** The user's values over the latest proposal. undefined until there is one for this character. */
  readonly changed: ReadonlySignal<Changed | undefined>;
  readonly comparison: Eventual<Comparison>;
  readonly curves: Eventual<{ set: GameSet; before: SlideAtSpeed[]; after: SlideAtSpeed[] }>;

  constructor(readonly store: Store) {
    const { fail } = store.status;
    // The table has a worker to itself, so that it never waits for the solver or the chart.
    const [quick, slow] = [gameWorker(), gameWorker()];
    const answered = steady(() => {
      const values = Object.keys(store.project.game ?? {}).map((name) => ["game", name, "values"]);
      return edited(
        store.project,
        values.map((path) => ({ path, value: undefined })),
      );
    });
    this.subjects = computed(() => (store.library ? gameSubjects(store.library, answered.value) : []));
    const subject = computed(() => chosenSubject(store, this.subjects.value));
    this.loaded = eventual(
      () => subject.value,
      async (subject) => {
        const { assets, owner } = subject;
        const others = withRelatives([subject], this.subjects.peek()).filter((other) => other !== subject);
        const blobs = [...assets, ...others.flatMap((other) => other.assets)].map(({ blob }) => blob);
        await store.loader.blobStore.load([owner?.body.stored?.mesh?.blob, ...blobs]);
        const setOf = ({ owner, set }: GameSubject) => (owner ? set(settingsOf(answered.peek(), owner.name)) : null);
        const set = setOf(subject);
        if (set)
          relatives.set(
            set,
            others.flatMap((other) => setOf(other) ?? []),
          );
        return canPlay(set) ? { subject, set, knobs: knobsOf(set) } : { subject, set: null, knobs: [] };
      },
      fail,
    );
    const set = computed(() => this.loaded.value?.set ?? undefined);
    this.tried = steady(() => {
      const { subject, knobs = [] } = this.loaded.value ?? {};
      const present = new Map(knobs.map(({ literal }) => [literal.id, literal.value]));
      return subject ? triedValues(gameSettingsOf(store.project, subject.name), present) : {};
    });
    this.keep = computed(() =>
      store.choices.keep === undefined ? (store.site?.keep ?? "speeds") : store.choices.keep,
    );
    this.proposal = eventual(
      () => set.value && { set: set.value, keep: this.keep.value, held: this.tried.value },
      async ({ set, keep, held }) => {
        const fix = keep && (await slow(set).ask("propose", { keep, held }));
        return { set, fix: fix && { ...fix, changes: fix.changes.filter(({ literal }) => !(literal.id in held)) } };
      },
      fail,
    );
    this.changed = steady(() => {
      if (!set.value || this.proposal.value?.set !== set.value) return undefined;
      const proposed = this.proposal.value.fix?.changes.map(({ literal, to }) => [literal.id, to]) ?? [];
      return { ...Object.fromEntries(proposed), ...this.tried.value };
    });
    const asIs = perObject((set: GameSet) => quick(set).ask("judge", {}));
    this.comparison = eventual(
      () => {
        const [{ subject, set } = {}, changed] = [this.loaded.value, this.changed.value];
        return subject && set && changed ? { subject, set, changed } : undefined;
      },
      async (asked) => ({
        ...asked,
        before: await asIs(asked.set),
        after: await quick(asked.set).ask("judge", asked.changed),
      }),
      fail,
    );
    const curveAsIs = perObject((set: GameSet) => slow(set).ask("curve", {}));
    this.curves = eventual(
      () => this.comparison.value,
      async ({ set, changed }) => ({ set, before: await curveAsIs(set), after: await slow(set).ask("curve", changed) }),
      fail,
    );
  }

  /** The user's own first, and then the fix's. */
  get differences(): Difference[] {
    const tried = this.tried.value;
    const own = (this.loaded.value?.knobs ?? []).flatMap(({ literal }) =>
      literal.id in tried ? { literal, to: tried[literal.id], reason: "You set it." } : [],
    );
    const proposed = (this.changed.value && this.proposal.value?.fix?.changes) ?? [];
    return [...own, ...proposed.filter(({ literal }) => !(literal.id in tried))].filter(
      ({ literal, to }) => to !== literal.value,
    );
  }

  /** Sets something under the shown character in the project file. undefined takes it out. */
  edit(path: string[], value: unknown): void {
    const name = this.loaded.value?.subject.name;
    if (name !== undefined) this.store.edit(["game", name, ...path], value);
  }
}

/** Gives a worker that holds the set. */
function gameWorker(): (set: GameSet) => JobPool<GameJobs> {
  const pool = new JobPool<GameJobs>(null, webWorkers("game"), 1);
  let open: GameSet | undefined;
  return (set) => {
    // The job that follows meets the same failure, and reports it.
    if (set !== open) pool.ask("open", { set, others: relatives.get(set) ?? [] }).catch(() => {});
    open = set;
    return pool;
  };
}
