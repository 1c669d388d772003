import { findingsFile } from "../../cli/framework/findings-file.ts";
import { readCall } from "../../cli/publish/call.ts";
import { openCall } from "../../cli/publish/site-data.ts";

const call = readCall();
process.stdout.write(await findingsFile(await openCall(call), call));
