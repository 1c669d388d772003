import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { hashInputs } from "../../cli/publish/inputs.ts";

export default async function inputsJson({ inputs }: Contents, { location }: Call): Promise<string> {
  return JSON.stringify(await hashInputs(location, inputs));
}
