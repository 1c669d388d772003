import * as partRules from "../features/creatures/findings/creature-parts.ts";
import * as sheetRules from "../features/creatures/findings/creature-sheets.ts";
import * as ownRules from "./rules/index.ts";
import type { Rule } from "./survey/rule.ts";

const rules = new Set<Rule>(Object.values(ownRules));

/** Where a feature plugs in its own. */
export function addRules(added: readonly Rule[]): void {
  for (const rule of added) rules.add(rule);
}

addRules(Object.values({ ...partRules, ...sheetRules }));

export const allRules = (): Rule[] => [...rules].sort((a, b) => a.rank - b.rank);

export const findingIds = (): string[] => allRules().map(({ id }) => id);
