// Each command's arguments and options. Its work is in cli/commands/, and is loaded only when it runs.

import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ExportOptions } from "../cli/commands/export.ts";
import { locate } from "../cli/files/locate.ts";
import { FORMATS } from "../cli/output/formats.ts";
import {
  characterOption,
  collect,
  courseOption,
  forceOption,
  formatOption,
  pathArgument,
  presetOption,
  runs,
  seedOption,
  setOption,
} from "../cli/support/options.ts";
import { UsageError } from "../core/errors.ts";
import { nearest } from "../core/nearest.ts";
import { EXPORTS } from "../exporters/formats.ts";
import { DIRECTOR_SWEEP, declareEncounters, hoursOption } from "../features/encounters/node/command.ts";
import { declareWardrobe } from "../features/wardrobe/node/command.ts";
import type { TargetKey } from "../locomotion/tuner/feel.ts";
import { LOADERS } from "../src/data/loaders.ts";
import { TABLE_NAMES } from "../tables/table-names.ts";

/** In the order of the help text. */
export const COMMANDS = [
  declareOpen,
  declareMeasure,
  declareSimulate,
  declareProbe,
  declareRecorder,
  declareSweep,
  declareTune,
  declareFix,
  declareCheck,
  declareExport,
  declareReport,
  declareSample,
  declareWardrobe,
  declareEncounters,
];

function declareOpen(program: Command): void {
  program
    .command("open", { isDefault: true })
    .description("open the workbench in a browser (the default command)")
    .addArgument(pathArgument())
    .option("--port <n>", "the port on loopback; 0 picks any (default: the first free from 3000)", parsePort)
    .option("--no-open", "print the address without starting a browser")
    .addOption(characterOption())
    .addOption(setOption())
    .allowExcessArguments()
    .action(async (path: string | undefined, { character, set, port, open }, { args }: Command) => {
      if (args.length > 1) throw tooMany(program, args[0]);
      const location = locate(path);
      const { serve } = await import("../cli/live/serve.ts");
      await serve({ location, character, set, live: true }, LOADERS, { port, open });
    });
}

/** As the default command, this is what gets a misspelt one. */
function tooMany({ commands }: Command, first: string): UsageError {
  if (existsSync(first)) return new UsageError("Give one folder, or one file. Put a path that has spaces in quotes.");
  const names = commands.map((command) => command.name());
  return new UsageError(
    `"${first}" is neither a command nor a path. The nearest command is "${nearest(first, names)}".`,
  );
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function declareMeasure(program: Command): void {
  program
    .command("measure")
    .description("print each clip's true speed, stride and foot slide")
    .argument("[paths...]", "Unity or Godot projects, folders of clips, or files (default: the demo)")
    .addOption(new Option("--table <name>", "the table to print").choices([...TABLE_NAMES, "setup"]).default("clips"))
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(setOption())
    .action(runs(() => import("../cli/commands/measure.ts")));
}

function declareSimulate(program: Command): void {
  program
    .command("simulate")
    .description(
      "run the character through a test course (walk, sprint, stop, jump, pivot), and print how much its feet slide in each move",
    )
    .addArgument(pathArgument())
    .addOption(courseOption())
    .addOption(new Option("--table <name>", "the table to print").choices(["segments", "hits"]).default("segments"))
    .option("--trace <file>", "write the legs' positions at every step as CSV")
    .addOption(forceOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action(async (path: string | undefined, options) => {
      const { ragdollPass } = await import("../features/ragdoll/node/simulate.ts");
      return (await import("../cli/commands/simulate.ts")).run(path, options, ragdollPass);
    });
}

function declareProbe(program: Command): void {
  program
    .command("probe")
    .description("print how much the feet slide in a recording of a running game")
    .argument("<file>", 'the recording, as CSV: from the script that "recorder" adds, or from "simulate --trace"')
    .addOption(formatOption())
    .action(runs(() => import("../cli/commands/probe.ts")));
}

function declareRecorder(program: Command): void {
  program
    .command("recorder")
    .description(
      'add a script to a Unity or Godot project that records its character as you play, for "probe" to measure',
    )
    .argument("<game>", "the project's folder")
    .action(runs(() => import("../cli/commands/recorder.ts")));
}

function declareSweep(program: Command): void {
  program
    .command("sweep")
    .description(
      "try every combination of some parameters, on the test course or the encounter director, and print a row for each",
    )
    .addArgument(pathArgument())
    .requiredOption("--vary <key=from:to:count>", "a parameter's range, or a list such as KEY=A,B; repeatable", collect)
    .addOption(courseOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .optionsGroup("For the encounter director's parameters:")
    .addOption(hoursOption())
    .addOption(seedOption())
    .action(async (path: string | undefined, options) =>
      (await import("../cli/commands/sweep.ts")).run(path, options, DIRECTOR_SWEEP),
    );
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

function declareTune(program: Command): void {
  const command = program
    .command("tune")
    .description(
      "search for values that slide less, keeping the present speeds, jump and response or meeting your targets",
    )
    .addArgument(pathArgument());
  const flags = Object.entries(TARGET_FLAGS).map(([key, [flag, help]]) => {
    const option = new Option(flag, `target: ${help}`).argParser(parseTarget);
    command.addOption(option);
    return [key, option.attributeName()];
  });
  command
    .option("--pin <key>", "a parameter that the search must leave alone; repeatable", collect)
    .addOption(seedOption())
    .option("--write", "save the answer, and any --set values, in gaitbench.json (under the --preset, if one is given)")
    .addOption(new Option("--table <name>", "the table to print").choices(["changes", "trade-off"]).default("changes"))
    .addOption(courseOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action(async (path: string | undefined, options) => {
      const targets = flags.flatMap(([key, name]) => (name in options ? [[key, options[name]]] : []));
      return (await import("../cli/commands/tune.ts")).run(path, Object.fromEntries(targets), options);
    });
}

function parseTarget(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 1000)) throw new InvalidArgumentError("Give a number above 0, up to 1000.");
  return value;
}

const keepOption = (): Option =>
  new Option(
    "--keep <what>",
    "speeds keeps how fast the character moves, and changes thresholds and play rates; clips keeps how the clips play, and changes the speeds",
  ).choices(["speeds", "clips"]);

const triedOption = (): Option =>
  new Option("--tried", "start from the values saved from the Game page's sliders, and include them");

function declareFix(program: Command): void {
  const undo = new Option("--undo", "take back the latest --write");
  program
    .command("fix")
    .description("print the numbers to change in a Unity or Godot project, so that its characters' feet stop sliding")
    .argument("<game>", "the project's folder")
    .addOption(keepOption().default("speeds"))
    .option("--write", "change those numbers in the game's files")
    .addOption(triedOption())
    .addOption(undo.conflicts(["write", "tried", "keep", "character", "format"]))
    .addOption(formatOption().choices([...FORMATS, "diff"]))
    .addOption(characterOption())
    .action(runs(() => import("../cli/commands/fix.ts")));
}

function declareCheck(program: Command): void {
  program
    .command("check")
    .description("list what is wrong with the clips or the game, worst first, and exit with 1 on an error")
    .addArgument(pathArgument())
    .option(
      "--baseline <file>",
      'fail on clips that have changed since this file was printed by "measure --format json"',
    )
    .option("--muted", "also list the findings that gaitbench.json mutes")
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action(runs(() => import("../cli/commands/check.ts")));
}

const glbOptions = (): Option[] => [
  new Option("--in-place", "take the travel out of every clip").conflicts("rootMotion"),
  new Option("--root-motion", "give every clip that travels root motion, at its measured speed"),
  new Option("--close-loops", "make each loop's end meet its start"),
  new Option("--align-phase", "start every gait as the left foot passes the right"),
  new Option("--clean", "take the slide out of the clips themselves"),
  new Option("--directions", "add the gaits that are generated for strafing, in eight directions"),
  new Option("--course <name-or-file>", "add a recorded run of a course, such as standard"),
  new Option("--clip <name>", "write only this clip; repeatable").argParser(collect),
  new Option("--no-mesh", "write the skeleton without the mesh"),
];

function declareExport(program: Command): void {
  const command = program
    .command("export")
    .description("write files for your engine or for analysis")
    .addArgument(pathArgument())
    .addOption(new Option("--to <format>", "what to write").choices(Object.keys(EXPORTS)).default("json"))
    .requiredOption("--out <dir>", "the folder to write to")
    .addOption(forceOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption());
  for (const option of glbOptions()) command.addOption(option.helpGroup("Options for the GLB:"));
  command.action(async (path: string | undefined, options: ExportOptions) => {
    const stray = glbOptions().find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (stray && !EXPORTS[options.to].animated)
      throw new UsageError(`${stray.long} changes the GLB, and --to ${options.to} writes none. Try --to gltf.`);
    return (await import("../cli/commands/export.ts")).run(path, options);
  });
}

function declareReport(program: Command): void {
  program
    .command("report")
    .description("write what was wrong, what changes and what that gains: a site, one HTML file and Markdown")
    .addArgument(pathArgument())
    .requiredOption("--out <dir>", "where to write it: a new or empty folder, or an earlier report")
    .option(
      "--against <name>",
      "what counts as before: game, defaults or a preset's name (default: game for a game, and else defaults)",
    )
    .addOption(keepOption())
    .addOption(triedOption())
    .addOption(forceOption())
    .option("--no-mesh", "publish skeletons only, for art that may not be passed on")
    .option("--character <name>", "publish only this character; repeatable (default: all)", collect)
    .addOption(setOption())
    .action(async (path, options) => (await import("../cli/commands/report.ts")).run(path, options, LOADERS));
}

function declareSample(program: Command): void {
  program
    .command("sample")
    .description("fetch a real CC0 character with seven clips (0.9 MB, through npm)")
    .argument("<dir>", "where to put its files")
    .option("--game", "instead, write a small Godot game whose character slides; it needs no network")
    .action(runs(() => import("../cli/commands/sample.ts")));
}
