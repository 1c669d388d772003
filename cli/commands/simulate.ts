import { loadPhysics } from "../../features/ragdoll/physics/load.ts";
import { hitsTable } from "../../features/ragdoll/physics/table.ts";
import type { Observer } from "../../locomotion/course/simulate.ts";
import { comparePlaybacks, withPresent } from "../../locomotion/course/simulate.ts";
import { hasThrows, isPhysical, needsPhysics } from "../../locomotion/course/throws.ts";
import { segmentsTable } from "../../tables/tables.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printTable } from "../output/print-table.ts";
import { printable } from "../output/printable.ts";
import { writeTrace } from "../output/write-trace.ts";
import { loadCourse } from "../support/load-course.ts";
import type { CharacterOptions } from "../support/options.ts";
import { loadWorkspace, sourcesOf, subjectOf } from "../support/workspace.ts";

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

export async function run(path: string | undefined, options: SimulateOptions): Promise<void> {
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
