import { posix } from "node:path";
import { fold, percentDecoded } from "../../loaders/scene/sidecars.ts";

/** What a note imports our module as, and where that is in the site. */
export const MODULE = { name: "gaitbench/notes", address: "/components/notes.js" };

/** The address of every note that a report leaves out. */
export const WITHHELD_NOTE = "#gaitbench-withheld";

/** Each matches what leads up to a path, and then the path. */
const REFERENCES = [
  // [text](<path>), [text](path "title") and [label]: path
  /(\]\(\s*<)([^>\n]+)/g,
  /(\]\(\s*)((?:[^()<"\n]|\([^()\n]*\))+?)(?=\s*(?:"[^"\n]*"\s*)?\))/g,
  /(^ {0,3}\[[^\]\n]+\]:\s*<?)([^<>"\n]+?)(?=>|\s+"|\s*$)/gm,
  // HTML attributes and attachments
  /(\b(?:src=|href=|FileAttachment\(\s*)")([^"\n]+)/g,
  /(\b(?:src=|href=|FileAttachment\(\s*)')([^'\n]+)/g,
  /(\bFileAttachment\(\s*`)([^`\n]+)/g,
  // Imports. A file's starts with a dot, unlike its name in prose such as: taken from "budget.csv".
  /(\b(?:from|import)\s*\(?\s*")(\.\.?\/[^"\n]+|gaitbench\/notes)/g,
  /(\b(?:from|import)\s*\(?\s*')(\.\.?\/[^'\n]+|gaitbench\/notes)/g,
];

/**
 * Points the paths in a note, or in a script beside one, at the files' addresses. `from` is its own name within
 * notes/. A path that names none of `addresses` stays as it is. Gives the text, and the names that it refers to.
 */
export function redirect(
  source: string,
  from: string,
  addresses: ReadonlyMap<string, string>,
): { text: string; used: Set<string> } {
  const names = new Map([...addresses.keys()].map((name) => [fold(name), name]));
  const used = new Set<string>();

  function addressOf(reference: string): string {
    if (reference === MODULE.name) return MODULE.address;
    const [, path, fragment = ""] = /^([^#]*)(#.*)?$/s.exec(reference) ?? [];
    for (const [spelling, suffix] of [
      [reference, ""],
      [percentDecoded(path), fragment],
    ]) {
      const full = posix.resolve("/notes", posix.dirname(from), spelling.replaceAll("\\", "/"));
      const relative = posix.relative("/notes", full);
      const name = addresses.has(relative) ? relative : names.get(fold(relative));
      if (name === undefined) continue;
      used.add(name);
      return addresses.get(name) + (addresses.get(name) === WITHHELD_NOTE ? "" : suffix);
    }
    return reference;
  }

  const text = REFERENCES.reduce(
    (text, pattern) =>
      text.replace(pattern, (_, lead: string, reference: string) => {
        const address = addressOf(reference);
        // A link goes to a note's page, and not to its source.
        return lead + (address === reference ? address : address.replace(/\.md(?=#|$)/, ".html"));
      }),
    source,
  );
  return { text: withoutWithheldLinks(text), used };
}

/** A link's words are often the title of what it leads to, so they go with it. */
function withoutWithheldLinks(source: string): string {
  const words = String.raw`\[(?:[^[\]]|\[[^[\]]*\])*\]`;
  const labels = new Set<string>();
  const gone = "(a note that is not in this report)";
  return source
    .replace(new RegExp(String.raw`^ {0,3}(\[[^\]\n]+\]):\s*<?${WITHHELD_NOTE}.*`, "gm"), (_, label: string) => {
      labels.add(fold(label));
      return "";
    })
    .replace(new RegExp(String.raw`!?${words}\(\s*<?${WITHHELD_NOTE}>?\s*(?:"[^"\n]*"\s*)?\)`, "g"), gone)
    .replace(new RegExp(String.raw`<a\b[^>]*${WITHHELD_NOTE}[^>]*>.*?</a>`, "gis"), gone)
    .replace(/(\[[^[\]]+\])(?:\[\]|(\[[^[\]]+\]))?(?!\()/g, (link, text: string, label?: string) =>
      labels.has(fold(label ?? text)) ? gone : link,
    );
}
