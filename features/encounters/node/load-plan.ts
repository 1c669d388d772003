import type { Location } from "../../../cli/files/locate.ts";
import { readProjectText } from "../../../cli/files/project-file.ts";
import { printable } from "../../../cli/output/printable.ts";
import { type CharacterOptions, readFlag } from "../../../cli/support/options.ts";
import { InputError, UsageError } from "../../../core/errors.ts";
import { DEFAULT_SEED } from "../../../math/random.ts";
import { parseProject } from "../../../project/file/parse.ts";
import { sortSettings } from "../../../project/file/sections.ts";
import { DEFAULT_HOURS } from "../model/study/size.ts";
import { type Plan, studyOf } from "../model/study/sweep.ts";
import { inSection, speedsOf, storedEncounters } from "../project/stored.ts";
import type { StudyOptions } from "./command.ts";

/**
 * The study that a call asks for: the project file's `encounters` section under `--set`. Clips are baked only where the
 * explorer may move at a character's speeds, which `varies` says too.
 */
export async function loadPlan(
  location: Location,
  options: CharacterOptions & StudyOptions,
  varies: readonly string[] = [],
): Promise<Plan> {
  const { sections: set } = readFlag("--set", () => sortSettings(options.set));
  const { project, warnings } = parseProject(await readProjectText(location.root));
  const settings = { ...storedEncounters(project), ...set };
  const plan: Plan = { settings, hours: options.hours ?? DEFAULT_HOURS, seed: options.seed ?? DEFAULT_SEED };
  if (settings["explorer.speeds"] === "tuned" || varies.includes("explorer.speeds")) {
    const { loadWorkspace, subjectOf } = await import("../../../cli/support/workspace.ts");
    plan.speeds = speedsOf(subjectOf(await loadWorkspace(location, options)));
  } else {
    if (location.demo) console.error("No PATH given, so these are the demo's values.");
    for (const warning of warnings) console.error(printable(`warning: ${warning}`));
  }
  try {
    // A sweep's own values may settle what the others leave at odds.
    if (varies.length === 0) studyOf(plan);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw Object.keys(set).some((key) => error.message.includes(key))
      ? new UsageError(`--set: ${error.message}`)
      : inSection(error);
  }
  return plan;
}
