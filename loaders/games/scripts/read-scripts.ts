import { perObject } from "../../../core/memo.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { LIMITS } from "../../scene/limits.ts";
import type { GameFolder } from "../source.ts";
import { pacesByName, unreadByName } from "./by-name.ts";
import { Conclusion } from "./conclude.ts";
import { TooLong } from "./model/evaluator.ts";
import type { ScriptReading, ScriptSetting } from "./model/script-use.ts";
import { Terms } from "./model/terms.ts";
import type { Subject } from "./model/world.ts";
import { survey } from "./survey.ts";
import { type Catalog, catalogOf } from "./syntax/catalog.ts";

const readingsOf = perObject((_: Catalog) => new Map<string, ScriptReading>());

/**
 * Reads what a character's C# and GDScript files do to it, from their text alone. Nothing in them is run: their
 * arithmetic is worked through for a few cases on level ground, with a formula kept beside each number.
 */
export async function readScripts(folder: GameFolder, setting: ScriptSetting): Promise<ScriptReading> {
  const catalog = await catalogOf(folder);
  // A scene may have many instances of one enemy.
  const [readings, key] = [readingsOf(catalog), JSON.stringify(setting)];
  const godot = folder.files.includes("project.godot") || setting.scripts.some(({ file }) => file?.endsWith(".gd"));
  const reading = readings.get(key) ?? read(catalog, setting, godot);
  readings.set(key, reading);
  return structuredClone(reading);
}

function read(catalog: Catalog, setting: ScriptSetting, godot: boolean): ScriptReading {
  const step = catalog.stepOf(godot);
  const subject = (): Subject => ({
    catalog,
    setting,
    godot,
    step,
    followed: new Set(),
    terms: new Terms(),
    budget: { steps: LIMITS.scriptSteps.most },
  });
  const reading = follow(subject());
  const { movement } = reading;
  const rootMotion = reading.rewrites.findLast(({ field }) => field === "rootMotion")?.value ?? setting.rootMotion;
  if (!movement.paces.length && !rootMotion) movement.paces = attempt(() => pacesByName(subject())) ?? [];
  movement.unread.push(...unreadByName(subject(), movement));
  const own = setting.scripts.flatMap(({ file }) => (file === null ? [] : catalog.filesBehind(file)));
  const problems = [...new Set([...own, ...catalog.missed])].flatMap((file) => problemsOf(catalog, file, setting));
  reading.messages.push(...problems);
  // What was left out may have set anything.
  for (const each of [...movement.paces, ...movement.feeds, ...reading.requests])
    if (problems.some(({ file }) => file === each.place?.file))
      Object.assign(each, { certainty: "likely", reason: `${each.reason} A part of its script could not be parsed.` });
  return reading;
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TooLong || error instanceof RangeError) return undefined;
    throw error;
  }
}

function follow(subject: Subject): ScriptReading {
  const reading = attempt(() => new Conclusion(subject, survey(subject)).reading());
  if (reading) return reading;
  const files = subject.setting.scripts.flatMap(({ file }) => file ?? []);
  return {
    movement: { paces: [], feeds: [], unread: [], facing: "travel" },
    requests: [],
    rewrites: [],
    player: files.some((file) => /\bInput(\.|System)/.test(subject.catalog.textOf(file))),
    messages: [{ kind: "unsupported", file: files[0], text: "Its scripts do too much in each frame to be followed." }],
  };
}

const NOT_UTF8 =
  "It is not UTF-8, so its names with accents or other such letters are not read. Save it as UTF-8 (in Visual Studio: File > Save As > Save with Encoding).";

function problemsOf(catalog: Catalog, file: string, { parameters }: ScriptSetting): GameMessage[] {
  const refusal = catalog.refusalOf(file);
  if (refusal) return [refusal];
  const [first] = catalog.script(file).errors;
  // Most such letters are in comments and labels, where they do no harm.
  const garbled = catalog.linesOf(file).findIndex((written) => {
    const code = written.includes("\uFFFD") ? written.replace(/(\/\/|#).*/, "") : "";
    return (
      (first && code.replace(/"[^"]*"/g, "").includes("\uFFFD")) || parameters.some((name) => isGarbledIn(code, name))
    );
  });
  if (garbled >= 0) return [{ kind: "unsupported", file, line: garbled + 1, text: NOT_UTF8 }];
  const text = `${file} could not be parsed at line ${first?.line}, so what it does there is left out.`;
  return first ? [{ kind: "unsupported", ...first, text }] : [];
}

function isGarbledIn(code: string, name: string): boolean {
  const masked = (text: string): string => text.replace(/\P{ASCII}+/gu, "\uFFFD");
  return code.includes("\uFFFD") && masked(name) !== name && masked(code).includes(`"${masked(name)}"`);
}
