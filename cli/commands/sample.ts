import { resolve } from "node:path";
import { fetchSample, MANNEQUIN } from "../support/fetch-sample.ts";

export async function run(dir: string): Promise<void> {
  console.error(`Fetching ${MANNEQUIN.spec} with npm...`);
  const { written, kept } = await fetchSample(resolve(dir), MANNEQUIN);
  if (kept.length > 0) console.error(`Left as they were, since they exist already: ${kept.join(", ")}`);
  console.error(`Wrote ${written.length} files to ${dir}. Give that folder to \`gaitbench open\` to see them.`);
}
