import { readCall } from "../../cli/publish/call.ts";
import { hashInputs } from "../../cli/publish/inputs.ts";
import { openCall } from "../../cli/publish/site-data.ts";

const call = readCall();
process.stdout.write(JSON.stringify(await hashInputs(call.location, (await openCall(call)).inputs)));
