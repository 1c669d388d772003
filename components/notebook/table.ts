import { computed } from "@preact/signals-core";
import { findingsTable } from "../../findings/table.ts";
import type { SegmentRow } from "../../locomotion/course/simulate.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning, type Tuning } from "../../locomotion/parameters/parameters.ts";
import { gameSlides } from "../../project/game/game-slides.ts";
import { gameSubjects } from "../../project/game/game-subject.ts";
import { settingsOf } from "../../project/library/library.ts";
import type { Subject } from "../../project/library/subject.ts";
import { withGameSlides } from "../../tables/segments.ts";
import { setupTable } from "../../tables/setup.ts";
import type { Row } from "../../tables/table.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable, segmentsTable } from "../../tables/tables.ts";
import type { Pins } from "../figure/figure.ts";
import { clipOf, unknown } from "../figure/subjects.ts";
import { watch } from "../reactive.ts";
import { shownFindings } from "../state/findings.ts";
import { loadedGame } from "../state/loaded-game.ts";
import { measured } from "../state/measuring.ts";
import { chosenOutcome } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";
import { pinsIn, storeFor } from "./shared.ts";

const NAMES = [...TABLE_NAMES, "segments", "findings", "setup", "game_paces", "game_changes"] as const;

/** The rows of one of the character's tables, and again whenever they change. A `clip` keeps one clip's rows. */
export function table(name: (typeof NAMES)[number], options?: string | Pins): AsyncGenerator<Row[]> {
  if (!NAMES.includes(name)) throw unknown("table", name, NAMES);
  const pins = pinsIn(options);
  if (name === "segments")
    return following(
      pins,
      (store) => chosenOutcome(store).value,
      (outcome, store) => segmentRows(store, outcome?.segments ?? []),
    );
  if (name === "findings")
    return following(
      pins,
      (store) => shownFindings(store).value,
      (findings) => findingsTable(findings).rows,
    );
  if (name === "setup")
    return following(
      pins,
      ({ library, project }) => library && { library, project },
      ({ library, project }) =>
        setupTable(gameSubjects(library, project), ({ name }) => settingsOf(project, name)).rows,
    );
  if (name === "game_paces" || name === "game_changes")
    return following(
      pins,
      (store) => store.character && [store.project, store.choices],
      async (_, store) => (await (await import("./game-tables.ts")).gameTables(store))[name].rows,
    );
  return following(
    pins,
    (store) => measured(store).value,
    (subject, store) => clipTable(store, name, subject, pins.clip),
  );
}

async function clipTable(
  store: Store,
  name: (typeof TABLE_NAMES)[number],
  subject: Subject,
  clip?: string,
): Promise<Row[]> {
  const { character } = subject;
  if (clip !== undefined) return bakedTable(name, [subject], new Set([await clipOf(store, character, clip)])).rows;
  const { loader } = store;
  if (loader.small) return bakedTable(name, [subject]).rows;
  if (name === "frames") return bakedTable(name, [subject], new Set(character.movesetClips())).rows;
  await store.status.meanwhile((say) => loader.measure([subject], say));
  return bakedTable(name, [subject]).rows;
}

async function segmentRows(store: Store, rows: readonly SegmentRow[]): Promise<Row[]> {
  const { character, settings, course } = store;
  const game = character && (await loadedGame(store, character));
  return (game ? withGameSlides(rows, gameSlides(game, settings, course), course) : segmentsTable(rows)).rows;
}

/** Every parameter's value by its key, defaults included, and again whenever one changes. */
export function tuning(pins: Pins = {}): AsyncGenerator<Tuning> {
  return following(
    pins,
    ({ character, settings }) => character && { character, settings },
    ({ character, settings }) => {
      const moveset = character.moveset(settings);
      return resolveTuning(moveset ? characterMetricsOf(moveset) : character.rig, settings);
    },
  );
}

/** Framework runs the cells that use a generator again at each value that it yields. */
async function* following<T, Result>(
  pins: Pins,
  select: (store: Store) => T | undefined,
  derive: (value: T, store: Store) => Result | Promise<Result>,
): AsyncGenerator<Result> {
  const scope = computed(() => storeFor(pins));
  const selected = (): T | Error | undefined =>
    scope.value instanceof Error ? scope.value : scope.value && select(scope.value);
  for await (const value of watch(selected)) {
    if (value instanceof Error) throw value;
    yield derive(value, scope.peek() as Store);
  }
}
