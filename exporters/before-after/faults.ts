// Findings as each reader's work: merged where they have one cause, and ranked by what mending them removes.

import { groups } from "d3-array";
import { shortName } from "../../core/format.ts";
import { allRules } from "../../findings/registry.ts";
import { type Finding, type Removes, SEVERITIES } from "../../findings/survey/finding.ts";
import { length } from "../../findings/survey/words.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Reader } from "./before-after.ts";
import { code, joined, say, type Text } from "./text.ts";

/** Findings with one cause. */
export interface Fault {
  reader: Reader;
  /** Of one kind, with the one that removes most first. */
  findings: Finding[];
  /** Those of other kinds that go away with them. */
  effects: Finding[];
  /** Whether it is in a clip that the character plays, or in none. */
  played: boolean;
  /** Whether all its findings are `info`. */
  slight: boolean;
  removes?: Removes;
}

export const assetOf = ({ stage }: Finding): ClipAsset | null => (stage && "asset" in stage ? stage.asset : null);

const sizeOf = ({ removes }: Pick<Finding, "removes">): number => Math.min(removes?.metres ?? 0, Number.MAX_VALUE);

const severityOf = (findings: readonly Finding[]): number =>
  Math.min(...findings.map(({ severity }) => SEVERITIES.indexOf(severity)));

/** Without the muted ones. What is plain to see comes first, and within that the clips that are `played`. */
export function faultsOf(findings: readonly Finding[], played: readonly ClipAsset[]): Fault[] {
  const rules = new Map(allRules().map((rule) => [rule.id, rule]));
  const heard = findings.filter(({ muted }) => muted === null).toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const causeOf = (finding: Finding): Finding => {
    const causes = rules.get(finding.id)?.causedBy ?? [];
    const inPlace = ({ file, clip }: Finding): boolean =>
      file === finding.file && (clip === null || clip === finding.clip);
    const cause =
      causes.length > 0 &&
      heard.find((other) => causes.includes(other.id) && other.severity !== "info" && inPlace(other));
    return cause ? causeOf(cause) : finding;
  };
  const causes = new Map(heard.map((finding) => [finding, causeOf(finding)]));
  const keyOf = (finding: Finding): unknown => {
    const cause = causes.get(finding) as Finding;
    return rules.get(cause.id)?.shared ? `${cause.id} ${cause.about}` : cause;
  };
  const faults = groups(heard, keyOf).map(([, all]): Fault => {
    const own = all.filter((finding) => causes.get(finding) === finding);
    return {
      reader: rules.get(own[0].id)?.reader ?? "animator",
      findings: own,
      effects: all.filter((finding) => !own.includes(finding)),
      played: own.map(assetOf).some((asset) => !asset || played.some(({ id }) => id === asset.id)),
      slight: all.every(({ severity }) => severity === "info"),
      removes: all[0].removes,
    };
  });
  return faults.sort(
    (a, b) =>
      Number(a.slight) - Number(b.slight) ||
      Number(b.played) - Number(a.played) ||
      sizeOf(b) - sizeOf(a) ||
      severityOf(a.findings) - severityOf(b.findings),
  );
}

export function gainOf({ removes, findings }: Fault): string | undefined {
  if (!removes) return undefined;
  const most = findings.length > 1 ? "up to " : "";
  if (removes.kind === "slide") return `Removes ${most}${length(removes.metres)} of slide a step`;
  return removes.metres === Infinity
    ? "Removes a pop of the whole body"
    : `Removes a pop of ${most}${length(removes.metres)}`;
}

/** "frames 12 to 20 at 30 fps", by its file's own timeline; null for a finding at no moment of a clip. */
export function framesOf(finding: Finding): string | null {
  const [asset, { time_s, span }] = [assetOf(finding), finding];
  if (!asset || time_s === null) return null;
  const { duration, loop } = asset.summary().clip;
  const { from, to } = span ?? { from: time_s, to: time_s };
  // A step may go on over the seam of a loop.
  const wraps = loop && from < duration && to > duration + 0.5 / asset.timelineFps;
  const parts = (
    wraps
      ? [
          [from, duration],
          [0, to - duration],
        ]
      : [[from, to]]
  ).map((ends) => [...new Set(ends.map((time) => asset.frameAt(time)))].join(" to "));
  const plural = wraps || parts[0].includes(" ");
  return `frame${plural ? "s" : ""} ${parts.join(" and ")} at ${Number(asset.timelineFps.toFixed(2))} fps`;
}

/** Its clip, its file and its frames, as far as it has them. */
export function whereIs(finding: Finding): Text {
  const { clip, file, line, character } = finding;
  const frames = framesOf(finding);
  const place = file === null ? character : code(line ? `${file}:${line}` : file);
  return say`${clip !== null && `${shortName(clip)} in `}${place}${frames && `, ${frames}`}`;
}

/** What else goes away with it; null if nothing does. */
export const effectsOf = ({ effects }: Fault): Text | null =>
  effects.length > 0
    ? say`That should also mend: ${joined(effects.map((effect) => say`${effect.title.toLowerCase()} (${whereIs(effect)})`))}.`
    : null;
