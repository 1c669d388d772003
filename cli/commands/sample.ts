import { resolve } from "node:path";
import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("sample")
    .description("fetch a real CC0 character with seven clips (0.9 MB, through npm)")
    .argument("<dir>", "where to put its files")
    .action(async (dir: string) => {
      const { fetchSample, MANNEQUIN } = await import("../support/fetch-sample.ts");
      console.error(`Fetching ${MANNEQUIN.spec} with npm...`);
      const { written, kept } = await fetchSample(resolve(dir), MANNEQUIN);
      if (kept.length > 0) console.error(`Left as they were, since they exist already: ${kept.join(", ")}`);
      console.error(`Wrote ${written.length} files to ${dir}. Give that folder to \`gaitbench open\` to see them.`);
    });
}
