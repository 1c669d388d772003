import { UsageError } from "../../core/errors.ts";
import { precise } from "../../core/format.ts";
import { unknownKey } from "../../core/parameters.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import type { Targets } from "../../locomotion/tuner/feel.ts";
import { SLOWDOWNS } from "../../locomotion/tuner/trade-off.ts";
import { type TuneRequest, tune } from "../../locomotion/tuner/tune.ts";
import { DEFAULT_SEED } from "../../math/random.ts";
import { differences, differencesTable, tradeOffTable } from "../../tables/tuning.ts";
import { locate } from "../files/locate.ts";
import type { Format } from "../output/formats.ts";
import { printAnswer } from "../output/print-answer.ts";
import { printTable } from "../output/print-table.ts";
import { clearBar, showBar } from "../output/progress.ts";
import { loadCourse } from "../support/load-course.ts";
import { tellOfMadeFor } from "../support/made-for-note.ts";
import type { CharacterOptions } from "../support/options.ts";
import { setFlags } from "../support/options.ts";
import { prepareSave } from "../support/save-tuning.ts";
import { loadWorkspace, subjectOf } from "../support/workspace.ts";
import { withLab } from "../threads/lab.ts";

interface TuneOptions extends CharacterOptions {
  pin?: string[];
  seed?: number;
  write?: boolean;
  table: "changes" | "trade-off";
  course: string;
  format: Format;
}

export async function run(path: string | undefined, targets: Targets, options: TuneOptions): Promise<void> {
  const location = locate(path);
  const pins = (options.pin ?? []).flatMap((text) => text.split(",")).map(checkPin);
  const course = await loadCourse(options.course, locate(path));
  const save = options.write ? await prepareSave(location, options.preset) : null;
  const workspace = await loadWorkspace(location, options);
  const { character, settings } = subjectOf(workspace);
  const moveset = character.requireMoveset(settings);
  tellOfMadeFor(moveset, settings);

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
    const before = { settings, metrics: tuned.before };
    const after = { settings: tuned.settings, metrics: tuned.after };
    printTable(differencesTable(differences(characterMetricsOf(moveset), before, after, tuned.goals)), options.format);
  }

  const [was, now] = [tuned.before, tuned.after].map(({ unlocked_mps }) => precise(unlocked_mps));
  printAnswer(
    options.format,
    `Without the foot lock, feet slide at ${now} m/s over the course${was === now ? ", as they did" : `, where they slid at ${was} m/s`}.`,
  );
  for (const shortfall of tuned.shortfalls) console.error(`warning: ${shortfall}`);
  if (!tuned.met) process.exitCode = 1;
  if (save) await save(workspace.library, character.name, tuned.settings);
  else
    console.error(
      `Nothing was saved; --write does that. To try these values:\n  ${setFlags(tuned.settings) || "(the defaults)"}`,
    );
}

function checkPin(text: string): Key {
  if (!Object.hasOwn(PARAMETERS, text.trim())) throw new UsageError(`--pin: ${unknownKey(PARAMETERS, text)}`);
  return text.trim() as Key;
}
