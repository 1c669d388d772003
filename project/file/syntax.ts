import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../../core/errors.ts";
import { PROJECT_FILE } from "./schema.ts";

const CAUSES: Record<string, string> = {
  InvalidSymbol: "keys and text need straight double quotes, and numbers are written like 0.5",
  InvalidNumberFormat: "a number is malformed",
  PropertyNameExpected: "a key in double quotes is expected",
  ValueExpected: "a value is expected",
  ColonExpected: "a colon is expected",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is text after the last }",
  UnexpectedEndOfComment: "a comment is not closed",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidUnicode: "a \\u escape is malformed",
  InvalidEscapeCharacter: "a backslash starts an escape, so write paths with forward slashes",
  InvalidCharacter: "text holds a tab or another control character",
};

/**
 * The syntax tree of JSON as people keep it, with offsets into `text`, or undefined if it holds nothing but comments.
 * `file` begins each message.
 */
export function readTree(text: string, file = PROJECT_FILE): Node | undefined {
  const conflict = text.search(/^<<<<<<< /m);
  if (conflict >= 0)
    throw new InputError(`${placeOf(text, conflict, file)}: it has an unresolved merge conflict. Finish the merge.`);
  const errors: ParseError[] = [];
  // A BOM, and the no-break spaces of text pasted from a web page, become spaces, which keeps the offsets.
  const plain = text.replace(/"(?:[^"\\\n]|\\.)*"?|[\uFEFF\u00A0]/g, (match) => (match.startsWith('"') ? match : " "));
  try {
    const tree = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length > 0) throw syntaxError(text, errors[0], file);
    if (tree) refuseRepeats(text, tree, file);
    return tree;
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${file} is nested too deeply to read.`) : error;
  }
}

/** The start of a message about the text at `offset`. */
export function placeOf(text: string, offset: number, file = PROJECT_FILE): string {
  return `${file}, line ${text.slice(0, offset).split(/\r\n?|\n/).length}`;
}

/** A path as JavaScript would write it, since keys such as file names hold dots of their own. */
export function formatPath(path: readonly PropertyKey[]): string {
  const step = (key: PropertyKey) =>
    /^[a-z_][\w-]*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join("").replace(/^\./, "");
}

function syntaxError(text: string, { error, offset, length }: ParseError, file: string): InputError {
  const found = text.slice(offset, offset + Math.min(length, 30)).split(/[\r\n]/)[0];
  const cause = CAUSES[printParseErrorCode(error)] ?? "this is not JSON";
  return new InputError(`${placeOf(text, offset, file)}${found && `, at ${found}`}: ${cause}.`);
}

/** JSON lets the last of two equal keys win silently, which would lose settings after a merge. */
function refuseRepeats(text: string, node: Node, file: string): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    if (child.type === "property") {
      const key = child.children?.[0].value;
      if (seen.has(key))
        throw new InputError(`${placeOf(text, child.offset, file)}: "${key}" appears twice. Keep one.`);
      seen.add(key);
    }
    refuseRepeats(text, child, file);
  }
}
