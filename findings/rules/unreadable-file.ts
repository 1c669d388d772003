import type { Problem } from "../../loaders/bake/baked-file.ts";
import { type Draft, NO_EVIDENCE, type Rule } from "../survey/rule.ts";

export const unreadableFile: Rule = {
  id: "unreadable-file",
  topic: "Files",
  rank: 10,
  help: "A file, or a clip in it, cannot be read. An error.",
};

/** A problem's first sentence is its cause, and the rest says what to do. */
export function unreadable({ file, message }: Problem): Draft {
  const [, cause = message, fix] = /^(.*?\.) ([A-Z].*)$/s.exec(message) ?? [];
  return {
    severity: "error",
    file,
    title: "A file cannot be read",
    message: cause,
    fix: fix ?? 'Export it again, or add it to "ignore" in gaitbench.json.',
    evidence: NO_EVIDENCE,
  };
}
