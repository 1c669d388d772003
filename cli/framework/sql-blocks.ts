import { parseInfo } from "@observablehq/framework/dist/info.js";
import { transpileTag } from "@observablehq/framework/dist/tag.js";
import type MarkdownIt from "markdown-it";
import { attempt } from "../../core/errors.ts";
import { literal } from "../../project/notes/quoting.ts";

const isFalse = (value: string | undefined): boolean => value?.toLowerCase() === "false";

/**
 * Compiles `sql` blocks to calls of `gaitbenchSql`, which the scope implies. Unlike Framework's, they leave backslashes and backticks as they
 * are, so that a query means what it does on the Query page.
 */
export function sqlBlocks(md: MarkdownIt): MarkdownIt {
  const fence = md.renderer.rules.fence as NonNullable<typeof md.renderer.rules.fence>;
  md.renderer.rules.fence = (tokens, i, ...rest) => {
    const token = tokens[i];
    const { tag, attributes } = parseInfo(token.info);
    const { id, echo, run, ...options } = attributes;
    const query = tag === "sql" && !isFalse(run) && attempt(() => transpileTag(token.content, "", false));
    // Framework says what is wrong with a placeholder.
    if (!query) return fence(tokens, i, ...rest);
    const render = (info: string, content: string): string =>
      fence([Object.assign(Object.create(token), { info, content })], 0, ...rest);
    const charted = "chart" in options || "x" in options || "y" in options;
    const display = options.display === undefined ? id === undefined && !charted : !isFalse(options.display);
    const call = `await gaitbenchSql(sql, display, ${literal({ ...options, display, chart: charted })})${query};`;
    const source = echo === undefined || isFalse(echo) ? "" : render("sql run=false", token.content);
    return source + render("js", id === undefined ? call : `const ${id} = ${call}`);
  };
  return md;
}
