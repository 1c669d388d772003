import { listed } from "../../core/format.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";

/**
 * Asks something of each file, and gives each answer once, since one wrong setting of an exporter marks a whole folder.
 * `others` is a sentence to add that names the rest, or else empty.
 */
export function filesAlike<Said extends { message: string }>(
  files: readonly BakedFile[],
  ask: (file: BakedFile) => Said | null,
): { file: BakedFile; said: Said; others: string }[] {
  const groups = new Map<string, { file: BakedFile; said: Said; rest: string[] }>();
  for (const file of files) {
    const said = ask(file);
    if (!said) continue;
    const group = groups.get(said.message);
    if (group) group.rest.push(file.file);
    else groups.set(said.message, { file, said, rest: [] });
  }
  return [...groups.values()].map(({ file, said, rest }) => ({
    file,
    said,
    others: rest.length > 0 ? ` The same goes for ${listed(rest)}.` : "",
  }));
}
