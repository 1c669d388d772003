import { computed, type ReadonlySignal } from "@preact/signals-core";
import { JobPool } from "../../core/job-pool.ts";
import { baselineOf, DEFAULTS, GAME } from "../../exporters/before-after/against.ts";
import type { BeforeAfter } from "../../exporters/before-after/before-after.ts";
import { type GameBeforeAfter, unplayable } from "../../exporters/before-after/game-versions.ts";
import { gameQuestion } from "../../exporters/report/chapters.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { STANDARD } from "../../locomotion/course/course.ts";
import { CourseRun } from "../../locomotion/course/course-run.ts";
import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import { canPlay } from "../../locomotion/game/play/game-player.ts";
import { TourRun } from "../../locomotion/game/study/tour.ts";
import { presetNames } from "../../project/file/presets.ts";
import type { Project } from "../../project/file/schema.ts";
import { withRelatives } from "../../project/game/game-fix.ts";
import { type GameSubject, gameSubjects } from "../../project/game/game-subject.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Subject } from "../../project/library/subject.ts";
import type { Comparing } from "../../project/site.ts";
import { chosenSubject } from "../game/chosen-subject.ts";
import { webWorkers } from "../jobs/web-jobs.ts";
import { type Eventual, eventual } from "../reactive.ts";
import type { Replay } from "../stage/replay-stage.ts";
import type { Store } from "../state/store.ts";
import type { ReportJobs } from "./report-jobs.ts";

export interface Compared {
  comparison: BeforeAfter;
  /** The flags with which `report` gives the same. */
  comparing: Comparing;
  /** Whether it is compared with a game as it stands. */
  inGame?: true;
  /** In a game: what its changes leave as it is. */
  keep?: Keep;
  /** Where its model could be read. */
  model?: { subject: Subject; body: BakedFile; played: ClipAsset[] };
  /** What the two stages play. */
  stages?: { parts: { name: string; duration_s: number }[]; replays: (() => Replay)[] };
}

export const reportWorker = new JobPool<ReportJobs>(null, webWorkers("report"), 1);

/** The chosen character before and after, on the document as it is now, with its unsaved changes. */
export class ReportStudy {
  readonly subjects: ReadonlySignal<GameSubject[]>;
  /** What the character can be compared with, and the one that it is. */
  readonly rivals: ReadonlySignal<string[]>;
  readonly against: ReadonlySignal<string>;
  readonly compared: Eventual<Compared>;

  /** `pinned` holds, whatever is chosen on the Report page. */
  constructor(
    readonly store: Store,
    pinned: Comparing = {},
  ) {
    this.subjects = computed(() => (store.library ? gameSubjects(store.library, store.project) : []));
    const inGame = computed(() => {
      const subject = chosenSubject(store, this.subjects.value);
      return subject?.owner && subject.owner !== store.character?.original ? undefined : subject;
    });
    this.rivals = computed(() => [
      ...new Set([
        ...(inGame.value ? [GAME] : []),
        DEFAULTS,
        ...presetNames(store.project, store.character?.name ?? ""),
      ]),
    ]);
    this.against = computed(() => {
      const [rivals, asked] = [this.rivals.value, pinned.against ?? store.choices.against ?? store.site?.against];
      return asked === undefined ? rivals[0] : rivals.includes(asked) ? asked : DEFAULTS;
    });
    this.compared = eventual(
      () => {
        const { character, settings, project, site, choices } = store;
        const [subject, against, all] = [inGame.value, this.against.value, this.subjects.value];
        // A published report leaves the sliders' values out unless it was asked for them, as `fix` does.
        const comparing = {
          against,
          keep: pinned.keep ?? choices.keep ?? site?.keep,
          tried: site?.live || site?.tried,
        };
        if (subject && against === GAME) return () => compareGame(store, subject, all, project, comparing);
        return character && (() => compareTuned({ character, settings }, project, against));
      },
      (compare) => compare(),
      store.status.fail,
    );
  }
}

async function compareGame(
  store: Store,
  subject: GameSubject,
  all: GameSubject[],
  project: Project,
  { keep, tried }: Comparing,
): Promise<Compared> {
  const { owner, body, assets, name } = subject;
  if (!owner || !body) return { comparison: unplayable(subject), comparing: {} };
  const settings = store.settings;
  const blobs = withRelatives([subject], all).flatMap((each) => each.assets.map(({ blob }) => blob));
  await store.loader.blobStore.load([owner.body.stored?.mesh?.blob, ...blobs]);
  const question = gameQuestion(subject, all, project, { keep, tried });
  const index = question.sets.findIndex(({ character }) => character.name === name);
  const comparison: GameBeforeAfter = canPlay(question.sets[index])
    ? await reportWorker.ask("game", { question, index })
    : unplayable(subject);
  const { play } = comparison;
  return {
    comparison,
    inGame: true,
    keep: play?.keep,
    comparing: { keep, tried: Object.keys(question.held).length > 0 },
    model: { subject: { character: owner, settings }, body, played: assets },
    stages: play && {
      parts: play.legs,
      replays: [{}, play.changed].map((changed) => () => new TourRun(question.sets[index], changed, play.legs)),
    },
  };
}

async function compareTuned(subject: Subject, project: Project, against: string): Promise<Compared> {
  const { character, settings } = subject;
  const baseline = baselineOf(project, character.name, against);
  const question = { name: character.name, baseline, settings };
  const comparison = await reportWorker.ask("tuned", { question, animationSet: character.original.animationSet() });
  const replays = [baseline.settings, settings].map((each) => (): Replay => {
    const run = new CourseRun(character.original.under(each).requireMoveset(each), each, STANDARD);
    return { player: run.controller, step: () => run.step() };
  });
  return {
    comparison,
    comparing: { against },
    model: { subject, body: character.body, played: character.movesetClips() },
    stages: comparison.scene ? { parts: STANDARD.segments, replays } : undefined,
  };
}
