// Names from users' files, as text in each of a note's languages.

const entity = (sign: string): string => `&#${sign.codePointAt(0)};`;

/** On one line, with nothing in it taken for Markdown, HTML, a link or a placeholder. */
export const markdownText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*[\]<>$&#~@=]|:(?=\/\/)|(?<=\w)\(|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, entity);

/** The value of an attribute of a fenced block, with its quotes. */
export const attributeText = (text: string): string => `"${text.replace(/[^\p{L}\p{N} _.,:/|#-]/gu, entity)}"`;

/** Besides JSON's own escapes: what could end a fence, a script or a comment, or be taken for a path to a note's file. */
const SIGNS = /[<`$\u2028\u2029]|(?<=\])\(|(?<=(?:[=(]|from|import)\s*)'|(?<=FileAttachment)\(/g;

const stringLiteral = (text: string): string =>
  JSON.stringify(text).replace(SIGNS, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Plain data as JavaScript on one line, as a person would type it. Keys whose value is undefined are left out. */
export function literal(value: unknown): string {
  if (typeof value === "string") return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${/^[a-z]\w*$/i.test(key) ? key : stringLiteral(key)}: ${literal(each)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
}

/** A block whose fence is longer than any run of backticks in it. */
export function fenced(info: string, content: string): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${content}\n${fence}\n`;
}
