import { bestCell, type SweepOptions, showCount } from "../../../cli/commands/sweep.ts";
import { locate } from "../../../cli/files/locate.ts";
import { printAnswer } from "../../../cli/output/print-answer.ts";
import { printTable } from "../../../cli/output/print-table.ts";
import { clearBar } from "../../../cli/output/progress.ts";
import { UsageError } from "../../../core/errors.ts";
import { percent } from "../../../core/format.ts";
import type { Axis, Grid } from "../../../core/sweep.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { sweepStudies } from "../model/study/sweep.ts";
import { encounterSweepTable } from "../tables/encounters.ts";
import { BRIEF_SUMMARY } from "../tables/names.ts";
import { loadPlan } from "./load-plan.ts";
import { withStudies } from "./studies.ts";

export async function sweepDirector(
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
    console.error(`warning: ${refusals.length} of ${count} combinations have no metrics. In one, ${refusals[0]}`);
  printTable(encounterSweepTable(grid), options.format, [...keys, ...BRIEF_SUMMARY.slice(1)]);
  const most = bestCell(grid, "hit_rate", 1);
  if (most)
    printAnswer(
      options.format,
      `Players meet the largest share of the creatures placed, ${percent(most.value)}, with ${most.flags}`,
    );
}
