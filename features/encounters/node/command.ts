import { type Command, InvalidArgumentError, Option } from "commander";
import type { SectionSweep } from "../../../cli/commands/sweep.ts";
import { locate } from "../../../cli/files/locate.ts";
import type { Format } from "../../../cli/output/formats.ts";
import { clearBar, showBar } from "../../../cli/output/progress.ts";
import {
  type CharacterOptions,
  characterOption,
  formatOption,
  presetOption,
  seedOption,
  setOption,
} from "../../../cli/support/options.ts";
import type { Axis } from "../../../core/sweep.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { DEFAULT_HOURS, MOST_HOURS } from "../model/study/size.ts";
import { BRIEF_SUMMARY, ENCOUNTER_TABLE_NAMES, type EncounterTableName } from "../tables/names.ts";

/** What `hoursOption` and `seedOption` add. */
export interface StudyOptions {
  hours?: number;
  seed?: number;
}

export function hoursOption(): Option {
  return new Option("--hours <n>", `counted hours of play to simulate (default: ${DEFAULT_HOURS})`).argParser(
    (text) => {
      if (Number(text) > 0 && Number(text) <= MOST_HOURS) return Number(text);
      throw new InvalidArgumentError(`Give a number above 0, up to ${MOST_HOURS}.`);
    },
  );
}

interface EncounterOptions extends CharacterOptions, StudyOptions {
  table: EncounterTableName;
  format: Format;
}

export const DIRECTOR_SWEEP: SectionSweep = {
  owner: "the encounter director's",
  flags: ["hours", "seed"],
  run: async (path, options, axes, count) =>
    (await import("./sweep.ts")).sweepDirector(path, options, axes as Axis<EncounterKey>[], count),
};

export function register(program: Command): void {
  program
    .command("encounters")
    .description("simulate the encounter director in generated caves, and print how often players meet the creature")
    .argument("[path]", "the project whose gaitbench.json holds the director's values (default: the demo)")
    .addOption(hoursOption())
    .addOption(seedOption())
    .addOption(new Option("--table <name>", "the table to print").choices(ENCOUNTER_TABLE_NAMES).default("encounters"))
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption("director.rule=hidden"))
    .action(run);
}

async function run(path: string | undefined, options: EncounterOptions): Promise<void> {
  const { loadPlan } = await import("./load-plan.ts");
  const { withStudies } = await import("./studies.ts");
  const { printTable } = await import("../../../cli/output/print-table.ts");
  const { runOnPool } = await import("../model/study/jobs.ts");
  const { studyOf } = await import("../model/study/sweep.ts");
  const { encounterTable } = await import("../tables/encounters.ts");
  const study = studyOf(await loadPlan(locate(path), options));
  const log = await withStudies(study.hours, (pool) =>
    runOnPool(pool, study, (fraction) =>
      showBar(fraction, `${Math.round(fraction * study.hours)}/${study.hours} hours`),
    ),
  ).finally(clearBar);
  const brief = options.table === "encounters" ? BRIEF_SUMMARY : undefined;
  printTable(encounterTable(options.table, log), options.format, brief);
}
