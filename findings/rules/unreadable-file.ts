import type { Problem } from "../../loaders/bake/baked-file.ts";
import type { Draft, Rule } from "../survey/rule.ts";

const FIX = 'Export it again, or add it to "ignore" in gaitbench.json.';

export const unreadableFile: Rule = {
  id: "unreadable-file",
  topic: "Files",
  rank: 10,
  help: "A file, or a clip in it, cannot be read. An error.",
};

/** A problem's first sentence is its cause, and the rest says what to do. */
export function unreadable({ file, message }: Problem): Draft {
  const [, cause = message, fix = FIX] = /^(.*?\.) ([A-Z].*)$/s.exec(message) ?? [];
  return { severity: "error", file, title: "A file cannot be read", message: cause, fix };
}
