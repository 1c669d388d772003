import { locate } from "../../../cli/files/locate.ts";
import type { Format } from "../../../cli/output/formats.ts";
import { printAnswer } from "../../../cli/output/print-answer.ts";
import { printTable } from "../../../cli/output/print-table.ts";
import { clearBar, showBar } from "../../../cli/output/progress.ts";
import type { CharacterOptions } from "../../../cli/support/options.ts";
import { capitalized } from "../../../core/format.ts";
import { studyAnswer } from "../model/study/answer.ts";
import { runOnPool } from "../model/study/jobs.ts";
import { summarize } from "../model/study/summary.ts";
import { studyOf } from "../model/study/sweep.ts";
import { encounterTable } from "../tables/encounters.ts";
import { BRIEF_SUMMARY, type EncounterTableName } from "../tables/names.ts";
import type { StudyOptions } from "./command.ts";
import { loadPlan } from "./load-plan.ts";
import { withStudies } from "./studies.ts";

interface EncounterOptions extends CharacterOptions, StudyOptions {
  table: EncounterTableName;
  format: Format;
}

export async function run(path: string | undefined, options: EncounterOptions): Promise<void> {
  const study = studyOf(await loadPlan(locate(path), options));
  const log = await withStudies(study.hours, (pool) =>
    runOnPool(pool, study, (fraction) =>
      showBar(fraction, `${Math.round(fraction * study.hours)}/${study.hours} hours`),
    ),
  ).finally(clearBar);
  const brief = options.table === "encounters" ? BRIEF_SUMMARY : undefined;
  printTable(encounterTable(options.table, log), options.format, brief);
  printAnswer(options.format, capitalized(studyAnswer(summarize(log), String).join("")));
}
