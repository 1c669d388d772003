import { readCall } from "../../cli/publish/call.ts";
import { siteOf } from "../../cli/publish/site-data.ts";

process.stdout.write(JSON.stringify(await siteOf(readCall())));
