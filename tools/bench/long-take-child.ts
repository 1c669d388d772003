// Bakes and measures the file named, in a process that does nothing else, and prints its peak memory in MB.
import "../../features/install/project.ts";
import { basename } from "node:path";
import { locate } from "../../cli/files/locate.ts";
import { bakeAndMeasure } from "./bake-and-measure.ts";

await bakeAndMeasure(locate(process.argv[2]), [basename(process.argv[2])]);
console.log(process.resourceUsage().maxRSS / 1024);
