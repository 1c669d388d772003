import { type Command, Option } from "commander";
import { locate } from "../../../cli/files/locate.ts";
import type { Format } from "../../../cli/output/formats.ts";
import { clearBar, showBar } from "../../../cli/output/progress.ts";
import {
  type CharacterOptions,
  characterOption,
  formatOption,
  hoursOption,
  presetOption,
  type StudyOptions,
  seedOption,
  setOption,
} from "../../../cli/support/options.ts";
import { ENCOUNTER_TABLE_NAMES, type EncounterTableName } from "../../../tables/table-names.ts";

interface EncounterOptions extends CharacterOptions, StudyOptions {
  table: EncounterTableName;
  format: Format;
}

export const BRIEF_SUMMARY = "hours placements hits hit_rate first_armed_min first_hit_min hits_per_hour".split(" ");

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
