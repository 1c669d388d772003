import { UsageError } from "../../core/errors.ts";
import { precise } from "../../core/format.ts";
import { type Axis, cellsOf, type Grid, parseAxis } from "../../core/sweep.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import { runSweep, type Sweep } from "../../locomotion/tuner/run-sweep.ts";
import { best } from "../../math/numbers.ts";
import { allParameters, sectionOf } from "../../project/file/sections.ts";
import { sweepTable } from "../../tables/tuning.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printTable } from "../output/print-table.ts";
import { clearBar, showBar } from "../output/progress.ts";
import { loadCourse } from "../support/load-course.ts";
import { type CharacterOptions, readFlag, setFlags } from "../support/options.ts";
import { loadWorkspace, subjectOf } from "../support/workspace.ts";
import { withLab } from "../threads/lab.ts";

export interface SweepOptions extends CharacterOptions {
  vary: string[];
  course: string;
  format: Format;
}

/** A feature's sweep, of the parameters in its section of the project file. */
export interface SectionSweep {
  /** Whose parameters they are, such as "the encounter director's". */
  owner: string;
  /** The options that only it takes. */
  flags: string[];
  run(path: string | undefined, options: SweepOptions, axes: Axis<string>[], count: number): Promise<void>;
}

const BRIEF_COLUMNS = "slide_mps unlocked_mps slide_max_mps pop_mps2 planted_s rise_m air_s full_speed_s".split(" ");

export async function run(path: string | undefined, options: SweepOptions, other: SectionSweep): Promise<void> {
  const axes = readFlag("--vary", () => options.vary.map((text) => parseAxis(allParameters(), text)));
  const count = readFlag("--vary", () => cellsOf(axes).length);
  const [theirs, own] = [axes.find(({ key }) => sectionOf(key)), axes.find(({ key }) => !sectionOf(key))];
  if (theirs && own)
    throw new UsageError(
      `--vary: ${theirs.key} is ${other.owner} and ${own.key} the character's. Sweep one kind at a time.`,
    );
  if (theirs) return other.run(path, options, axes, count);
  if (other.flags.some((flag) => flag in options))
    throw new UsageError(
      `${other.flags.map((flag) => `--${flag}`).join(" and ")} are for a sweep of ${other.owner} parameters.`,
    );
  const course = await loadCourse(options.course, locate(path));
  const { character, settings } = subjectOf(await loadWorkspace(locate(path), options));
  character.requireMoveset(settings);
  const sweep: Sweep = { axes: axes as Axis<Key>[], settings, course, metrics: [] };
  await withLab(character, count, (pool) => runSweep(pool, sweep, showCount)).finally(clearBar);
  printTable(sweepTable(sweep), options.format, [...axes.map(({ key }) => key), ...BRIEF_COLUMNS]);
  const least = bestCell(sweep, "unlocked_mps", -1);
  printAnswer(
    options.format,
    least
      ? `Without the foot lock, feet slide least, at ${precise(least.value)} m/s over the course, with ${least.flags}`
      : "These values do not change how much the feet slide without the foot lock.",
  );
}

/** The combination with the most of a metric, or with `sign` -1 the least, as flags. null if all give the same. */
export function bestCell(
  { axes, metrics }: Grid,
  metric: string,
  sign: 1 | -1,
): { value: number; flags: string } | null {
  const cells = cellsOf(axes).flatMap((values, i) => {
    const value = metrics[i]?.[metric] ?? null;
    return value === null ? [] : { value, flags: setFlags(values) };
  });
  const varies = cells.some(({ value }) => precise(value) !== precise(cells[0].value));
  return (varies && best(cells, ({ value }) => sign * value)) || null;
}

export const showCount = (done: number, total: number): void => showBar(done / total, `${done}/${total}`);
