import { readCall } from "../../loaders/node/call.ts";
import { hashInputs } from "../../loaders/node/inputs.ts";
import { openCall } from "../../loaders/node/site-data.ts";

const call = readCall();
process.stdout.write(JSON.stringify(await hashInputs(call.location, (await openCall(call)).inputs)));
