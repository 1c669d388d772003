import { columnLabel, columnTitle, counted, withUnit } from "../../core/format.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { best } from "../../math/numbers.ts";
import { valueAt } from "../../project/file/edit.ts";
import type { Budgets, Limit, Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { clipRow } from "../../tables/clips.ts";
import type { Row } from "../../tables/table.ts";
import type { Finding } from "../survey/finding.ts";
import { type Draft, placeOf, type Rule, type Survey } from "../survey/rule.ts";
import { fourDigits } from "../survey/words.ts";

type Limits = Record<string, Partial<Record<string, Limit>>>;

const FIX = 'Put right what changed, or change the limit under "budgets" in gaitbench.json.';

export const budgetsOf = (project: Project, character: string): Budgets => ({
  ...project.budgets,
  ...(valueAt(project, ["characters", character, "budgets"]) as Budgets | undefined),
});

/** The keys by which a budget may name a clip, the narrowest first. */
export function budgetKeys(character: Character, asset: ClipAsset): string[] {
  return [asset.id, asset.name, character.roleOf(asset) ?? []].flat();
}

export const budget: Rule = {
  id: "budget",
  reader: "programmer",
  topic: "The project",
  rank: 50,
  ofCharacter: true,
  help: "A [budget](#budgets) is broken. An error.",
  check: (survey) => [...clipBudgets(survey), ...segmentBudgets(survey)],
};

function clipBudgets({ character, project, settings, clips }: Survey): Draft[] {
  const limits: Limits | undefined = budgetsOf(project, character.name).clips;
  if (!limits) return [];
  return clips.flatMap(({ asset, played }) => {
    const names = [...budgetKeys(character, asset), ...(played ? ["*"] : [])];
    const keys = names.filter((key) => Object.hasOwn(limits, key));
    if (keys.length === 0) return [];
    const row = clipRow(character, asset, asset.measured(settings) ? settings : {});
    return broken("It", row, keys, limits, false).map((draft) => ({ ...placeOf(asset), ...draft }));
  });
}

function segmentBudgets({ character, project, course }: Survey): Draft[] {
  const limits: Limits | undefined = budgetsOf(project, character.name).segments;
  if (!limits || Object.keys(limits).length === 0) return [];
  if (!course) return [over("The test course has a budget, but no clip walks or runs, so it cannot be driven.", [])];
  return course.tuned.flatMap((row) => {
    const keys = [row.segment, "*"].filter((key) => Object.hasOwn(limits, key));
    const place = { clip: row.segment, time_s: row.worst_s ?? row.start_s, stage: { settings: {} } };
    return broken(`The test course's ${moveName(row.segment)}`, row, keys, limits, true).map((draft) => ({
      ...place,
      ...draft,
    }));
  });
}

export function warningBudget(findings: readonly Finding[], { warnings: most }: Budgets): Draft[] {
  const count = findings.filter(({ severity, muted }) => severity === "warning" && muted === null).length;
  if (most === undefined || count <= most) return [];
  const message = `It has ${counted(count, "warning")}, and the budget allows ${most}.`;
  const fix = 'Fix them, mute them with a reason, or raise "warnings" under "budgets" in gaitbench.json.';
  return [{ ...over(message, [{ column: "warnings", value: count, bound: most }]), fix }];
}

interface Breach {
  column: string;
  value: number | null;
  bound: number;
}

/** One finding for all of a row's breaches. For each column the first of `keys` that limits it counts. */
function broken(what: string, row: Row, keys: string[], limits: Limits, mustPlant: boolean): Draft[] {
  const columns = new Set(keys.flatMap((key) => Object.keys(limits[key])));
  const breaches = [...columns].flatMap((column): Breach[] => {
    const key = keys.find((each) => limits[each][column] !== undefined) as string;
    const limit = limits[key][column] as Limit;
    const { min, max } = typeof limit === "number" ? { min: undefined, max: limit } : limit;
    const value = row[column] as number | null;
    // `*` covers rows to which a column does not apply. A segment in which no foot plants has failed, though.
    const required = key !== "*" || (mustPlant && column.startsWith("slide"));
    const passed = (value: number) => (value > (max ?? Infinity) ? max : value < (min ?? -Infinity) ? min : undefined);
    const bound = value !== null ? passed(value) : required ? (max ?? min) : undefined;
    return bound === undefined ? [] : [{ column, value, bound }];
  });
  const sentences = breaches.map(({ column, value, bound }) => {
    const { label, unit } = columnLabel(column);
    const limit = withUnit(bound, unit);
    return value === null
      ? `${what} has no ${label} to hold to its "${column}" budget of ${limit}.`
      : `${what} has a ${label} of ${withUnit(fourDigits(value), unit)}, and its "${column}" budget is at ${value > bound ? "most" : "least"} ${limit}.`;
  });
  return breaches.length > 0 ? [over(sentences.join(" "), breaches)] : [];
}

function over(message: string, breaches: Breach[]): Draft {
  const worst = best(breaches, ({ value, bound }) => Math.abs((value ?? 0) - bound) / (Math.abs(bound) || 1));
  return {
    severity: "error",
    about: breaches.length > 0 ? breaches.map(({ column }) => column) : "segments",
    title: "A budget is broken",
    message,
    fix: FIX,
    evidence: () => ({
      kind: "bars",
      x: columnTitle(worst?.column ?? ""),
      bars: worst ? [{ name: "now", value: worst.value ?? 0, flagged: true }] : [],
      limit: worst && { x: worst.bound, label: "budget" },
    }),
  };
}
