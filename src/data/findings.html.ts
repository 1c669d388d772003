import "../../features/install/report.ts";
import { JSDOM } from "jsdom";
import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { hashInputs } from "../../cli/publish/inputs.ts";
import { reportOf } from "../../cli/publish/report.ts";
import { findingsPage } from "../../exporters/report/findings-page.ts";

export default async function findingsHtml(contents: Contents, call: Call): Promise<string> {
  const inputs = await hashInputs(call.location, contents.inputs);
  return findingsPage(reportOf(contents, call), inputs, new JSDOM().window.document);
}
