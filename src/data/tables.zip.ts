import { readCall } from "../../cli/publish/call.ts";
import { tablesZip } from "../../cli/publish/site-data.ts";

process.stdout.write(await tablesZip(readCall()));
