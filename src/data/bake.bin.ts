import { readCall } from "../../cli/publish/call.ts";
import { siteBake } from "../../cli/publish/site-data.ts";
import { packSite } from "../../project/site.ts";

process.stdout.write(packSite(await siteBake(readCall())));
