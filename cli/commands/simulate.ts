import { type Command, Option } from "commander";
import type { Observer } from "../../locomotion/course/simulate.ts";
import { locate } from "../files/locate.ts";
import { printable } from "../output/printable.ts";
import {
  type CharacterOptions,
  characterOption,
  courseOption,
  type Format,
  forceOption,
  formatOption,
  presetOption,
  setOption,
} from "../support/options.ts";

interface SimulateOptions extends CharacterOptions {
  course: string;
  table: "segments" | "hits";
  trace?: string;
  force?: true;
  format: Format;
}

const BRIEF_COLUMNS =
  "segment travel_m planted_s slide_mps slide_max_mps plain_mps matched_mps locked_mps sink_m float_m rise_m cause".split(
    " ",
  );

export function register(program: Command): void {
  program
    .command("simulate")
    .description("drive a course and print how much the feet slide in each segment")
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .addOption(courseOption())
    .addOption(new Option("--table <name>", "the table to print").choices(["segments", "hits"]).default("segments"))
    .option("--trace <file>", "write the legs' positions at every step as CSV")
    .addOption(forceOption())
    .addOption(formatOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption())
    .action(run);
}

async function run(path: string | undefined, options: SimulateOptions): Promise<void> {
  const { loadWorkspace, sourcesOf, subjectOf } = await import("../support/workspace.ts");
  const { printTable } = await import("../output/print-table.ts");
  const { comparePlaybacks, withPresent } = await import("../../locomotion/course/simulate.ts");
  const { segmentsTable } = await import("../../tables/tables.ts");
  const { hitsTable } = await import("../../features/ragdoll/physics/table.ts");
  const { hasThrows, isPhysical, needsPhysics } = await import("../../locomotion/course/throws.ts");
  const { loadPhysics } = await import("../../features/ragdoll/physics/load.ts");
  const { writeTrace } = await import("../output/write-trace.ts");
  const { loadCourse } = await import("../support/load-course.ts");
  const course = await loadCourse(options.course);
  const location = locate(path);
  const workspace = await loadWorkspace(location, options);
  const { character, settings } = subjectOf(workspace, location);
  const moveset = character.requireMoveset(settings);
  for (const [role, fallback] of Object.entries(moveset.fallbacks))
    console.error(printable(`note: its ${role} is ${fallback}`));
  if (settings["feet.lock"])
    console.error("note: feet.lock is on; plain_mps and matched_mps give the slide without it");
  const physics = needsPhysics(settings, course) ? await loadPhysics(character.body) : null;
  const drive = (observe?: Observer) => {
    const struck = physics?.simulate(moveset, settings, course, observe);
    return { struck, animated: comparePlaybacks(moveset, settings, course, struck ? undefined : observe).segments };
  };
  const sources = [...sourcesOf(location, workspace.opened), options.course];
  const { struck, animated } =
    options.trace === undefined
      ? drive()
      : writeTrace(options.trace, moveset.rig, drive, { sources, force: options.force });
  if (physics?.lack) console.error(printable(`warning: ${character.name}: ${physics.lack}`));
  if (struck) console.error(`note: ${struck.log.summary()}`);
  if (hasThrows(course) && !isPhysical(settings, course))
    console.error("note: hits.physicality is 0, so the balls move nothing; try --set hits.physicality=1");
  if (options.table === "hits" && !hasThrows(course))
    console.error(printable(`note: "${course.name}" has no throws; try --course barrage`));
  const rows = struck ? withPresent(animated, struck.segments) : animated;
  for (const { segment } of rows.filter((row) => row.slide_mps === null)) {
    console.error(printable(`warning: no foot was planted in "${segment}", so its slide could not be measured.`));
  }
  if (options.table === "hits") printTable(hitsTable(struck?.log.throws ?? []), options.format);
  else printTable(segmentsTable(rows), options.format, BRIEF_COLUMNS);
}
