import { group } from "d3-array";
import { columnTitle, listed, spoken } from "../../core/format.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Subject } from "../../project/library/subject.ts";
import { type ClipRow, clipRow } from "../../tables/clips.ts";
import { type Change, changesOf } from "../baseline/changes.ts";
import type { BaselineRow } from "../baseline/parse-baseline.ts";
import { type Draft, placeOf, type Rule, warnIf } from "../survey/rule.ts";

export const regression: Rule = {
  id: "regression",
  topic: "The project",
  rank: 20,
  help: "A clip has changed too much since the [baseline](#baselines).",
};

export const clipGone: Rule = {
  id: "clip-gone",
  topic: "The project",
  rank: 30,
  help: "The baseline has a clip that is no longer there.",
};

export const clipNew: Rule = {
  id: "clip-new",
  topic: "The project",
  rank: 40,
  help: "A clip is not in the baseline.",
};

/** Only a comparison with a baseline gives these. */
export const BASELINE_IDS = [regression.id, clipGone.id, clipNew.id];

type Raised = [rule: Rule, draft: Draft, character: string];

export interface Baseline {
  rows: BaselineRow[];
  /** Where only one file is checked, its name. */
  only: string | null;
  /** Where only one character is checked, the names of the others. */
  skipped: string[];
}

interface Measured {
  asset: ClipAsset;
  row: ClipRow;
  skid: number | null;
  legLength: number;
}

const ACCEPT = 'If that is meant, make a new baseline with "gaitbench measure --format json".';

const plain = (name: string): string => name.replace(/^.*\||[\s._-]+/g, "").toLowerCase();

type Identity = (row: BaselineRow, fresh: boolean) => string;

/** What makes two rows one clip, the surest first. An export moves clips to another file, and may tidy their names. */
const IDENTITIES: Identity[] = [
  ({ file, clip }) => JSON.stringify([file, clip]),
  ({ character, clip, role }) => JSON.stringify([character, clip, role]),
  ({ character, clip }) => JSON.stringify([character, clip]),
  ({ clip, role }) => JSON.stringify([clip, role]),
  ({ clip }) => clip,
  ({ clip }) => plain(clip),
  // Clips of one name from several files are numbered once they share a file.
  ({ clip }, fresh) => (fresh ? clip.replace(/ \d+$/, "") : clip),
];

/** How the clips differ from a baseline's, each with the name of its character. */
export function regressions(subjects: readonly Subject[], { rows, only, skipped }: Baseline): Raised[] {
  const fresh = new Set<Measured>(
    subjects.flatMap(({ character, settings }) =>
      character.assets
        .filter(({ borrowed }) => !borrowed || subjects.length === 1)
        .map((asset) => ({
          asset,
          row: clipRow(character, asset, settings),
          skid: asset.summary(settings).measure.skid,
          legLength: character.rig.legLength,
        })),
    ),
  );
  const ofFile = rows.filter(({ file }) => file?.split("/").at(-1) === only);
  const old = new Set(ofFile.length > 0 ? ofFile : rows);
  const pairs = IDENTITIES.flatMap((identity) => pairOff(old, fresh, identity));
  // Another file than the baseline's, such as an export, need not hold every clip.
  const partial = only !== null && ofFile.length === 0 && new Set(rows.map(({ file }) => file)).size > 1;
  const gone = [...old].filter(({ character }) => !skipped.includes(character ?? ""));
  if (pairs.length === 0 && fresh.size > 0) return [[regression, unrelated(rows), ""]];
  const compared = pairs.map(([was, now]) => ({ now, ...compare(was, now) }));
  const doubtful = compared.flatMap(({ now, unsure }) => (unsure ? now.asset.name : []));
  return [
    ...compared.flatMap(({ changes, now }) => changed(changes, now)),
    ...(doubtful.length > 0 ? [[regression, outdated([...new Set(doubtful)]), ""] satisfies Raised] : []),
    ...gone.map((row): Raised => [clipGone, lost(row, partial), row.character ?? ""]),
    ...[...fresh].map(({ asset, row }): Raised => [clipNew, added(asset), row.character ?? ""]),
  ];
}

/** Times the usual tolerances, within which today's figures for a gait or a jump are of the first release's. */
const REMEASURED = 3;
/** A clip that turns or climbs by less is straight and level. */
const STRAIGHT_DEG = 5;

/**
 * A baseline without `kind` is from the first release. Its `slide_mps` counted only soles in contact, and it read other
 * clips than straight gaits and jumps quite differently. `unsure` is for a change that may lie in the measuring alone.
 */
function compare(was: BaselineRow, { row, skid, legLength }: Measured): { changes: Change[]; unsure: boolean } {
  if (was.kind !== undefined) return { changes: changesOf(was, row, legLength), unsure: false };
  const now = { ...row, slide_mps: skid };
  const straight = Math.max(Math.abs(now.turn_deg ?? 0), Math.abs(now.slope_deg ?? 0)) < STRAIGHT_DEG;
  const alike =
    straight && (["cycles", "wind_up_s"] as const).some((column) => was[column] != null && now[column] !== null);
  const changes = changesOf(was, now, legLength, REMEASURED).filter(({ column }) => alike || column === "duration_s");
  return { changes, unsure: changes.length === 0 && changesOf(was, now, legLength).length > 0 };
}

/** Takes the pairs that it makes out of both sets. */
function pairOff(old: Set<BaselineRow>, fresh: Set<Measured>, identity: Identity): [BaselineRow, Measured][] {
  // macOS may store a name's accents apart, and a baseline is often made on another machine.
  const waiting = group(fresh, ({ row }) => identity(row as BaselineRow, true).normalize());
  return [...old].flatMap((was): [BaselineRow, Measured][] => {
    const now = waiting.get(identity(was, false).normalize())?.shift();
    if (!now) return [];
    old.delete(was);
    fresh.delete(now);
    return [[was, now]];
  });
}

function changed(changes: Change[], { asset, row }: Measured): Raised[] {
  if (changes.length === 0) return [];
  const metrics = changes.find((change) => change.metrics)?.metrics;
  const draft: Draft = {
    ...placeOf(asset),
    severity: changes.some(({ breaks }) => breaks) ? "error" : "warning",
    about: changes.map(({ column }) => column),
    title: "It has changed since the baseline",
    message: changes.map(({ sentence }) => sentence).join(" "),
    fix: `Compare it with the earlier export. ${ACCEPT}`,
    evidence:
      metrics &&
      (() => ({
        kind: "bars",
        x: columnTitle(metrics.column),
        bars: [
          { name: "baseline", value: metrics.was },
          { name: "now", value: metrics.now, flagged: true },
        ],
        limit: { x: metrics.limit, label: "limit" },
      })),
  };
  return [[regression, draft, row.character ?? ""]];
}

const lost = ({ file, clip, role }: BaselineRow, partial: boolean): Draft => ({
  severity: partial ? warnIf(Boolean(role)) : "error",
  file: file ?? null,
  clip,
  title: "A clip is gone",
  message: `The baseline has it${role ? `, as the ${spoken(role)},` : ""} and it is no longer here.`,
  fix: `Restore the clip or its name. ${ACCEPT}`,
});

const added = (asset: ClipAsset): Draft => ({
  ...placeOf(asset),
  severity: "info",
  title: "A clip is new",
  message: "The baseline does not have it, so it is compared with nothing.",
  fix: "Measure a new baseline to cover it.",
});

const outdated = (clips: string[]): Draft => ({
  severity: "warning",
  about: "release",
  title: "The baseline is from an earlier release",
  message: `That release measured differently, so it cannot tell whether these clips have changed: ${listed(clips)}.`,
  fix: "Measure a new baseline, on clips that you know to be right.",
});

const unrelated = ([first]: BaselineRow[]): Draft => ({
  severity: "error",
  about: "baseline",
  title: "The baseline is of other clips",
  message: `No clip here has the name of one in the baseline, whose first is "${first.clip}", so nothing was compared.`,
  fix: "Give the baseline that was measured from these clips, or measure a new one.",
});
