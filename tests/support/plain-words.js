import { findingIds } from "../../findings/registry.ts";
import { allParameters } from "../../project/file/sections.ts";

/** These ids are also ordinary English. */
const ENGLISH = ["in-place", "out-of-phase"];
const COLUMN = /\b[a-z]+(_[a-z]+)*_(mps2?|m|s|deg|spm|min|share|rate|size|doubt|scale)\b/g;

/** The backticks, parameter keys, finding ids and column names in prose, from which code has been taken out. */
export function jargonIn(prose) {
  const ids = findingIds().filter((id) => id.includes("-") && !ENGLISH.includes(id));
  const names = ["`", ...Object.keys(allParameters()), ...ids];
  return [...names.filter((name) => prose.includes(name)), ...(prose.match(COLUMN) ?? [])];
}
