// What the Overview and findings.html both say of a character.

import { groups } from "d3-array";
import { brief, counted, precise, shortName } from "../../core/format.ts";
import { countedAs, type Finding } from "../../findings/survey/finding.ts";
import { characterMetricsOf, type Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Metrics } from "../../locomotion/tuner/metrics.ts";
import type { Character } from "../../project/library/character.ts";
import { type Difference, differences } from "../../tables/tuning.ts";

/** Such as "2 warnings and 1 info." The findings come worst first. */
export function verdictOf(findings: readonly Finding[]): string {
  const heard = findings.filter(({ muted }) => muted === null);
  const counts = groups(heard, ({ severity }) => severity).map(([severity, { length }]) => countedAs(length, severity));
  const list = new Intl.ListFormat("en-GB").format(counts);
  if (heard.some(({ severity }) => severity !== "info")) return `${list}, worst first.`;
  return heard.length > 0 ? `No errors or warnings. ${list}.` : "Nothing to fix.";
}

/** What follows its height. */
export const buildOf = ({ rig, assets }: Character): string =>
  `${rig.footless ? "no legs" : `${rig.legs.length} legs of ${brief(rig.legLength)} m`} · ${counted(assets.length, "clip")}`;

export const factsOf = (character: Character): string =>
  `${brief(character.rig.height)} m tall · ${buildOf(character)}`;

/** The values that are tuned, and the metrics that they change. */
export function againstDefaults(moveset: Moveset, settings: Settings, [before, after]: Metrics[]): Difference[] {
  return differences(
    characterMetricsOf(moveset),
    { settings: {}, metrics: before },
    { settings, metrics: after },
  ).filter((row) => row.kind !== "feel" || precise(row.before) !== precise(row.after));
}

/** The clip or the file that a finding is about. A clip's file is added only where another clip has its name. */
export function placeOf({ clip, file, stage }: Finding, character?: Character): string | null {
  if (clip === null) return file;
  const repeated = stage && "asset" in stage && character?.hasNamesake(stage.asset);
  return repeated ? `${shortName(clip)} in ${file}` : shortName(clip);
}
