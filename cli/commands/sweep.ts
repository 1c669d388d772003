import type { Command } from "commander";
import { UsageError } from "../../core/errors.ts";
import type { Axis, Grid } from "../../core/sweep.ts";
import type { EncounterKey } from "../../features/encounters/model/parameters.ts";
import { BRIEF_SUMMARY } from "../../features/encounters/node/command.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import type { Sweep } from "../../locomotion/tuner/run-sweep.ts";
import { locate } from "../files/locate.ts";
import { clearBar, showBar } from "../output/progress.ts";
import {
  type CharacterOptions,
  characterOption,
  collect,
  courseOption,
  type Format,
  formatOption,
  hoursOption,
  presetOption,
  readFlag,
  type StudyOptions,
  seedOption,
  setOption,
} from "../support/options.ts";

interface SweepOptions extends CharacterOptions, StudyOptions {
  vary: string[];
  course: string;
  format: Format;
}

const BRIEF_COLUMNS = "slide_mps unlocked_mps slide_max_mps pop_mps2 planted_s rise_m air_s full_speed_s".split(" ");

export function register(program: Command): void {
  program
    .command("sweep")
    .description(
      "drive a course, or the encounter director, for every combination of some parameters, and print a row for each",
    )
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .requiredOption("--vary <key=from:to:count>", "a parameter's range, or a list such as KEY=A,B; repeatable", collect)
    .addOption(courseOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .optionsGroup("For the encounter director's parameters:")
    .addOption(hoursOption())
    .addOption(seedOption())
    .action(run);
}

async function run(path: string | undefined, options: SweepOptions): Promise<void> {
  const { cellsOf, parseAxis } = await import("../../core/sweep.ts");
  const { ALL_PARAMETERS, isEncounterKey } = await import("../../features/encounters/project/stored.ts");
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
  const { loadPlan } = await import("../../features/encounters/node/load-plan.ts");
  const { withStudies } = await import("../support/with-pool.ts");
  const { printTable } = await import("../output/print-table.ts");
  const { sweepStudies } = await import("../../features/encounters/model/study/sweep.ts");
  const { encounterSweepTable } = await import("../../features/encounters/tables/encounters.ts");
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
  const { loadCourse } = await import("../support/load-course.ts");
  const { loadSubject } = await import("../support/workspace.ts");
  const { withLab } = await import("../support/with-pool.ts");
  const { printTable } = await import("../output/print-table.ts");
  const { runSweep } = await import("../../locomotion/tuner/run-sweep.ts");
  const { sweepTable } = await import("../../tables/tuning.ts");
  const course = await loadCourse(options.course);
  const { character, settings } = await loadSubject(locate(path), options);
  character.requireMoveset(settings);
  const sweep: Sweep = { axes, settings, course, metrics: [] };
  await withLab(character, count, (pool) => runSweep(pool, sweep, showCount)).finally(clearBar);
  printTable(sweepTable(sweep), options.format, [...axes.map(({ key }) => key), ...BRIEF_COLUMNS]);
}
