import { PlugPoint } from "../core/plug-point.ts";
import * as ownRules from "./rules/index.ts";
import type { Rule } from "./survey/rule.ts";

export const FEATURE_RULES = new PlugPoint<Rule>("finding rules");

export const allRules = (): Rule[] =>
  [...Object.values(ownRules), ...FEATURE_RULES.all].sort((a, b) => a.rank - b.rank);

export const findingIds = (): string[] => allRules().map(({ id }) => id);
