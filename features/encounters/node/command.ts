import { type Command, InvalidArgumentError, Option } from "commander";
import type { SectionSweep } from "../../../cli/commands/sweep.ts";
import {
  characterOption,
  formatOption,
  presetOption,
  runs,
  seedOption,
  setOption,
} from "../../../cli/support/options.ts";
import type { Axis } from "../../../core/sweep.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { DEFAULT_HOURS, MOST_HOURS } from "../model/study/size.ts";
import { ENCOUNTER_TABLE_NAMES } from "../tables/names.ts";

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

export const DIRECTOR_SWEEP: SectionSweep = {
  owner: "the encounter director's",
  flags: ["hours", "seed"],
  run: async (path, options, axes, count) =>
    (await import("./sweep.ts")).sweepDirector(path, options, axes as Axis<EncounterKey>[], count),
};

export function declareEncounters(program: Command): void {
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
    .action(runs(() => import("./run.ts")));
}
