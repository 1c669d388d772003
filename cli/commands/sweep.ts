import { UsageError } from "../../core/errors.ts";
import type { Axis, Grid } from "../../core/sweep.ts";
import { cellsOf, parseAxis } from "../../core/sweep.ts";
import type { EncounterKey } from "../../features/encounters/model/parameters.ts";
import { sweepStudies } from "../../features/encounters/model/study/sweep.ts";
import { BRIEF_SUMMARY } from "../../features/encounters/node/command.ts";
import { loadPlan } from "../../features/encounters/node/load-plan.ts";
import { withStudies } from "../../features/encounters/node/studies.ts";
import { ALL_PARAMETERS, isEncounterKey } from "../../features/encounters/project/stored.ts";
import { encounterSweepTable } from "../../features/encounters/tables/encounters.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import type { Sweep } from "../../locomotion/tuner/run-sweep.ts";
import { runSweep } from "../../locomotion/tuner/run-sweep.ts";
import { sweepTable } from "../../tables/tuning.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printTable } from "../output/print-table.ts";
import { clearBar, showBar } from "../output/progress.ts";
import { loadCourse } from "../support/load-course.ts";
import { type CharacterOptions, readFlag, type StudyOptions } from "../support/options.ts";
import { loadSubject } from "../support/workspace.ts";
import { withLab } from "../threads/lab.ts";

interface SweepOptions extends CharacterOptions, StudyOptions {
  vary: string[];
  course: string;
  format: Format;
}

const BRIEF_COLUMNS = "slide_mps unlocked_mps slide_max_mps pop_mps2 planted_s rise_m air_s full_speed_s".split(" ");

export async function run(path: string | undefined, options: SweepOptions): Promise<void> {
  const axes = readFlag("--vary", () => options.vary.map((text) => parseAxis(ALL_PARAMETERS, text)));
  const count = readFlag("--vary", () => cellsOf(axes).length);
  const [director, character] = [true, false].map((kind) => axes.find(({ key }) => isEncounterKey(key) === kind));
  if (director && character)
    throw new UsageError(
      `--vary: ${director.key} is the encounter director's and ${character.key} the character's. Sweep one kind at a time.`,
    );
  if (director) return sweepDirector(path, options, axes as Axis<EncounterKey>[], count);
  if (options.hours !== undefined || options.seed !== undefined)
    throw new UsageError("--hours and --seed are for a sweep of the encounter director's parameters.");
  return sweepCourse(path, options, axes as Axis<Key>[], count);
}

const showCount = (done: number, total: number): void => showBar(done / total, `${done}/${total}`);

async function sweepDirector(
  path: string | undefined,
  options: SweepOptions,
  axes: Axis<EncounterKey>[],
  count: number,
): Promise<void> {
  const keys = axes.map(({ key }) => key);
  const plan = await loadPlan(locate(path), options, keys);
  const [grid, refusals]: [Grid<EncounterKey>, string[]] = [{ axes, metrics: [] }, []];
  await withStudies(count * plan.hours, (pool) =>
    sweepStudies(pool, plan, grid, showCount, { refused: (message) => refusals.push(message) }),
  ).finally(clearBar);
  if (refusals.length === count) throw new UsageError(`--vary: ${refusals[0]}`);
  if (refusals.length > 0)
    console.error(`warning: ${refusals.length} of ${count} combinations have no figures. In one, ${refusals[0]}`);
  printTable(encounterSweepTable(grid), options.format, [...keys, ...BRIEF_SUMMARY.slice(1)]);
}

async function sweepCourse(
  path: string | undefined,
  options: SweepOptions,
  axes: Axis<Key>[],
  count: number,
): Promise<void> {
  const course = await loadCourse(options.course);
  const { character, settings } = await loadSubject(locate(path), options);
  character.requireMoveset(settings);
  const sweep: Sweep = { axes, settings, course, metrics: [] };
  await withLab(character, count, (pool) => runSweep(pool, sweep, showCount)).finally(clearBar);
  printTable(sweepTable(sweep), options.format, [...axes.map(({ key }) => key), ...BRIEF_COLUMNS]);
}
