import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../core/errors.ts";
import { unknownKey } from "../../core/parameters.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import type { TargetKey, Targets } from "../../locomotion/tuner/feel.ts";
import type { TuneRequest } from "../../locomotion/tuner/tune.ts";
import { DEFAULT_SEED } from "../../math/random.ts";
import { type Location, locate } from "../files/locate.ts";
import { clearBar, showBar } from "../output/progress.ts";
import {
  type CharacterOptions,
  characterOption,
  collect,
  courseOption,
  type Format,
  formatOption,
  presetOption,
  seedOption,
  setOption,
} from "../support/options.ts";

interface TuneOptions extends CharacterOptions {
  pin?: string[];
  seed?: number;
  write?: boolean;
  table: "changes" | "trade-off";
  course: string;
  format: Format;
}

const TARGET_FLAGS: Record<TargetKey, [flags: string, help: string]> = {
  rise_m: ["--jump-height <m>", "how far the hips rise in every jump"],
  running_rise_m: ["--running-jump-height <m>", "the same for a jump at a run, where it is to differ"],
  run_mps: ["--run-speed <m/s>", "the speed of a run"],
  walk_mps: ["--walk-speed <m/s>", "the speed of a walk"],
  full_speed_s: ["--full-speed-time <s>", "from standing to the run speed"],
  stop_s: ["--stop-time <s>", "from the run speed to standing"],
  turn_s: ["--turn-time <s>", "to cover 90% of a half turn"],
};

export function register(program: Command): void {
  const command = program
    .command("tune")
    .description("search for values that slide less, at the feel that you state or else the present one")
    .argument("[path]", "a folder of clips, or one file (default: the demo)");
  const flags = Object.entries(TARGET_FLAGS).map(([key, [flag, help]]) => {
    const option = new Option(flag, `target: ${help}`).argParser(parseTarget);
    command.addOption(option);
    return [key, option.attributeName()];
  });
  command
    .option("--pin <key>", "a parameter that must not move; repeatable", collect)
    .addOption(seedOption())
    .option("--write", "save the answer, and any --set values, in the tuning or the --preset")
    .addOption(new Option("--table <name>", "the table to print").choices(["changes", "trade-off"]).default("changes"))
    .addOption(courseOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action((path: string | undefined, options) => {
      const targets = flags.flatMap(([key, name]) => (name in options ? [[key, options[name]]] : []));
      return run(locate(path), Object.fromEntries(targets), options);
    });
}

async function run(location: Location, targets: Targets, options: TuneOptions): Promise<void> {
  const pins = (options.pin ?? []).flatMap((text) => text.split(",")).map(checkPin);
  const { loadCourse } = await import("../support/load-course.ts");
  const { loadWorkspace, subjectOf } = await import("../support/workspace.ts");
  const { withLab } = await import("../support/with-pool.ts");
  const { printTable } = await import("../output/print-table.ts");
  const { prepareSave } = await import("../support/save-tuning.ts");
  const { characterMetricsOf } = await import("../../locomotion/moveset/moveset.ts");
  const { SLOWDOWNS } = await import("../../locomotion/tuner/trade-off.ts");
  const { tune } = await import("../../locomotion/tuner/tune.ts");
  const { differences, differencesTable, tradeOffTable } = await import("../../tables/tuning.ts");
  const course = await loadCourse(options.course);
  const save = options.write ? await prepareSave(location, options.preset) : null;
  const workspace = await loadWorkspace(location, options);
  const { character, settings } = subjectOf(workspace, location);
  const moveset = character.requireMoveset(settings);

  const request: TuneRequest = { settings, course, targets, pins, seed: options.seed ?? DEFAULT_SEED };
  const tuned = tune(moveset, request, (fraction) => showBar(fraction, "Searching"));
  clearBar();
  if (options.table === "trade-off") {
    const from = { ...request, settings: tuned.settings };
    const points = await withLab(character, 1000, (pool) =>
      Promise.all(SLOWDOWNS.map((slowdown) => pool.ask("tradeOff", { request: from, slowdown }))),
    );
    printTable(tradeOffTable(points), options.format);
  } else {
    const [before, after] = [
      { settings, metrics: tuned.before },
      { settings: tuned.settings, metrics: tuned.after },
    ];
    printTable(differencesTable(differences(characterMetricsOf(moveset), before, after, tuned.goals)), options.format);
  }

  for (const shortfall of tuned.shortfalls) console.error(`warning: ${shortfall}`);
  if (!tuned.met) process.exitCode = 1;
  if (save) await save(workspace.library, character.name, tuned.settings);
  else console.error(`Nothing was saved; --write does that. To try these values:\n  ${setFlags(tuned.settings)}`);
}

const setFlags = (settings: Settings): string =>
  Object.entries(settings)
    .map(([key, value]) => `--set ${key}=${value}`)
    .join(" ") || "(the defaults)";

function checkPin(text: string): Key {
  if (!Object.hasOwn(PARAMETERS, text.trim())) throw new UsageError(`--pin: ${unknownKey(PARAMETERS, text)}`);
  return text.trim() as Key;
}

function parseTarget(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 1000)) throw new InvalidArgumentError("Give a number above 0, up to 1000.");
  return value;
}
