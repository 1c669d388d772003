import { groups } from "d3-array";
import { brief, capitalized, spoken } from "../../core/format.ts";
import type { Course } from "../../locomotion/course/course.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { comparePlaybacks, type Observer, withPresent } from "../../locomotion/course/simulate.ts";
import { courseAnswer } from "../../locomotion/course/slide-answer.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";
import { best } from "../../math/numbers.ts";
import { type GameSlide, gameSlides } from "../../project/game/game-slides.ts";
import type { GameSubject } from "../../project/game/game-subject.ts";
import type { Subject } from "../../project/library/subject.ts";
import { withGameSlides } from "../../tables/segments.ts";
import type { Table } from "../../tables/table.ts";
import { segmentsTable } from "../../tables/tables.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printTable } from "../output/print-table.ts";
import { tell } from "../output/printable.ts";
import { writeTrace } from "../output/write-trace.ts";
import { tellOfGameSubjects } from "../support/game-messages.ts";
import { loadCourse } from "../support/load-course.ts";
import { loadMoveset } from "../support/load-moveset.ts";
import { tellOfMadeFor } from "../support/made-for-note.ts";
import type { CharacterOptions } from "../support/options.ts";
import { expectShortRun } from "../support/short-run.ts";
import { loadWorkspace, sourcesOf, subjectOf } from "../support/workspace.ts";

interface SimulateOptions extends CharacterOptions {
  course: string;
  table: string;
  trace?: string;
  force?: true;
  format: Format;
}

/** A feature's pass after the pose, for one run. It is told which table is wanted. */
export type PosePass = (
  subject: Subject,
  course: Course,
  table: string,
) => Promise<{
  /** Drives the course through the pass; undefined where the values and the course do not call for it. */
  drive(observe?: Observer): SegmentResult[] | undefined;
  /** Says on stderr what came of it, and gives the table if that is the pass's own. */
  report(): Table | undefined;
}>;

const BRIEF_COLUMNS =
  "segment travel_m planted_s slide_mps slide_max_mps plain_mps matched_mps locked_mps lock_feet_m sink_m float_m rise_m cause".split(
    " ",
  );

export async function run(path: string | undefined, options: SimulateOptions, posePass: PosePass): Promise<void> {
  expectShortRun();
  const course = await loadCourse(options.course, locate(path));
  const workspace = await loadWorkspace(locate(path), options);
  const game = workspace.gameSubject();
  tellOfGameSubjects(game ? [game] : []);
  const { character, settings } = subjectOf(workspace);
  const slides = game && playGame(game, { character, settings }, course);
  if (slides && !character.moveset(settings) && options.trace === undefined) {
    tell("note: no clip was found that walks or runs forward, so only the game's own set-up is played");
    printTable(withGameSlides([], slides, course), options.format, ["segment", "game_mps"]);
    return printAnswer(options.format, ...gameAnswer(slides, course));
  }
  const moveset = loadMoveset({ character, settings });
  for (const [role, fallback] of Object.entries(moveset.fallbacks)) tell(`note: its ${spoken(role)} is ${fallback}`);
  tellOfMadeFor(moveset, settings);
  if (settings["feet.lock"])
    console.error("note: the foot lock is on; plain_mps and matched_mps give the slide without it");
  const pass = await posePass({ character, settings }, course, options.table);
  const drive = (observe?: Observer) => {
    const passed = pass.drive(observe);
    return { passed, animated: comparePlaybacks(moveset, settings, course, passed ? undefined : observe).segments };
  };
  const sources = [...sourcesOf(workspace), options.course];
  const { passed, animated } =
    options.trace === undefined
      ? drive()
      : writeTrace(options.trace, moveset.rig, drive, { sources, force: options.force });
  const table = pass.report();
  const rows = passed ? withPresent(animated, passed) : animated;
  for (const { segment } of rows.filter((row) => row.slide_mps === null)) {
    tell(`warning: no foot was planted in "${segment}", so its slide could not be measured.`);
  }
  if (table) return printTable(table, options.format);
  if (!slides) printTable(segmentsTable(rows), options.format, BRIEF_COLUMNS);
  else printTable(withGameSlides(rows, slides, course), options.format, BRIEF_COLUMNS.toSpliced(1, 0, "game_mps"));
  const own = courseAnswer(rows, settings, character.rig);
  printAnswer(
    options.format,
    KEY,
    ...(slides ? [`Under Gaitbench's own controller, ${own}`, ...gameAnswer(slides, course)] : [capitalized(own)]),
  );
}

const KEY =
  "Slide is in m/s. plain_mps is with clips at a fixed rate, matched_mps with their rate matched to the speed, and locked_mps with the foot lock too.";

function gameAnswer(slides: readonly GameSlide[], { segments }: Course): string[] {
  const worst = best(slides, ({ game_mps }) => game_mps ?? -Infinity);
  if (!worst || worst.game_mps === null) return [];
  const move = moveName(segments[slides.indexOf(worst)].name);
  return [
    `In your game, feet slide most in the ${move}, at ${brief(worst.game_mps)} m/s. "gaitbench fix" says which numbers to change.`,
  ];
}

/** Says on stderr why any segment has no figure. */
function playGame(game: GameSubject, { settings }: Subject, course: Course): GameSlide[] {
  tell(`note: game_mps is ${game.name} as the game plays it; the other columns are Gaitbench's own controller`);
  const slides = gameSlides(game, settings, course);
  const lacks = slides.flatMap(({ reasons }, i) => reasons.map((reason) => ({ reason, ...course.segments[i] })));
  for (const [reason, segments] of groups(lacks, ({ reason }) => reason))
    tell(`note: no game_mps in ${segments.map(({ name }) => `"${name}"`).join(", ")}, since ${reason}`);
  return slides;
}
