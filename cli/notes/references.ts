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
  const find = finder(from, [...addresses.keys()]);
  const used = new Set<string>();

  function addressOf(reference: string): string {
    if (reference === MODULE.name) return MODULE.address;
    const found = find(reference);
    if (!found) return reference;
    used.add(found.name);
    const address = addresses.get(found.name);
    return address + (address === WITHHELD_NOTE ? "" : found.fragment);
  }

  const text = replacePaths(source, (reference) => {
    const address = addressOf(reference);
    // A link goes to a note's page, and not to its source.
    return address === reference ? address : address.replace(/\.md(?=#|$)/, ".html");
  });
  return { text: withoutWithheldLinks(text), used };
}

/** The text of the note `from`, with its links to the note `name` leading to `to`, which is in the same folder. */
export function relinked(source: string, from: string, name: string, to: string): string {
  const find = finder(from, [name]);
  const path = posix.relative(posix.join("/", posix.dirname(from)), `/${to}`);
  const written = path.replace(/[ %#()']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return replacePaths(source, (reference) => {
    const found = find(reference);
    return found ? written + found.fragment : reference;
  });
}

/** In a query without placeholders, what looks like a path is only text. */
function replacePaths(source: string, replace: (reference: string) => string): string {
  const within = (text: string): string =>
    REFERENCES.reduce(
      (each, pattern) => each.replace(pattern, (_, lead: string, path: string) => lead + replace(path)),
      text,
    );
  let [text, from] = ["", 0];
  for (const { 0: block, 2: language, index } of source.matchAll(/^ {0,3}(`{3,}|~{3,})(\w*).*?^ {0,3}\1/gms)) {
    if (language !== "sql" || block.includes("${")) continue;
    text += within(source.slice(from, index)) + block;
    from = index + block.length;
  }
  return text + within(source.slice(from));
}

/** Tells which of `names` a path in the file `from` means. */
function finder(from: string, names: string[]): (reference: string) => { name: string; fragment: string } | undefined {
  const folded = new Map(names.map((name) => [fold(name), name]));
  return (reference) => {
    const [, path, suffix = ""] = /^([^#]*)(#.*)?$/s.exec(reference) ?? [];
    for (const [spelling, fragment] of [
      [reference, ""],
      [percentDecoded(path), suffix],
    ]) {
      const full = posix.resolve("/notes", posix.dirname(from), spelling.replaceAll("\\", "/"));
      const relative = posix.relative("/notes", full);
      const name = names.includes(relative) ? relative : folded.get(fold(relative));
      if (name !== undefined) return { name, fragment };
    }
    return undefined;
  };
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
