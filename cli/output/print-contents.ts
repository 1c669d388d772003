import { counted } from "../../core/format.ts";
import { plain } from "../../exporters/before-after/text.ts";
import type { Report } from "../../exporters/report/chapters.ts";
import { hasModel } from "../../project/site.ts";
import type { Contents } from "../publish/contents.ts";
import { tell } from "./printable.ts";

/** The report's first three sentences. */
export function printSummary({ chapters: [first] }: Report): void {
  if (first) for (const text of [...first.comparison.summary, []]) tell(plain(text));
}

/** Says on stderr what a report holds, and which notes it does not. */
export function printContents(
  { library: { characters, problems }, folder }: Contents,
  { published, withheld }: { published: string[]; withheld: string[] },
): void {
  const own = new Set(characters.flatMap(({ files }) => files));
  const lines = characters.map(({ name, assets, body }) => {
    const borrowed = assets.filter(({ source }) => !own.has(source)).length;
    const clips = counted(assets.length, "clip") + (borrowed > 0 ? ` (${borrowed} from characters left out)` : "");
    return `  ${name}: ${clips}, ${hasModel(body) ? "its mesh and textures" : "no mesh"}`;
  });
  const unreadable = new Set(problems.filter(({ severity }) => severity === "error").map(({ file }) => file));
  if (unreadable.size > 0) lines.push(`  Files with errors, by name: ${[...unreadable].join(", ")}`);
  lines.push(`  Notes: ${published.join(", ") || "none"}`);
  if (withheld.length > 0) {
    const mark = folder === null ? `[${characters[0]?.name ?? "NAME"}]` : "true";
    lines.push(
      `Notes left out: ${withheld.join(", ")}`,
      `  To publish one here, begin it with the three lines "---", "report: ${mark}" and "---".`,
    );
  }
  for (const line of ["The report holds:", ...lines]) tell(line);
}
