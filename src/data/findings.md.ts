import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { reportOf } from "../../cli/publish/report.ts";
import { findingsMarkdown } from "../../exporters/report/findings-markdown.ts";

export default function findingsMd(contents: Contents, call: Call): string {
  return findingsMarkdown(reportOf(contents, call));
}
