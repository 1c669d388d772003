import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { spread } from "../../core/spread.ts";
import type { Input } from "../../project/site.ts";
import type { Location } from "../files/locate.ts";

const AT_ONCE = 8;

/** The SHA-256 of some files of a project, sorted by name. One that cannot be opened is left out. */
export async function hashInputs({ root }: Location, files: readonly string[]): Promise<Input[]> {
  const names = [...new Set(files)].sort();
  const inputs = await spread(names, AT_ONCE, async (file) => {
    const sha256 = await digestOf(join(root, file)).catch(() => null);
    return sha256 ? { file, sha256, line: lineOf(file, sha256) } : [];
  });
  return inputs.flat();
}

async function digestOf(path: string): Promise<string> {
  const digest = createHash("sha256");
  for await (const chunk of createReadStream(path)) digest.update(chunk);
  return digest.digest("hex");
}

/** sha256sum marks a line in which it has escaped the name. */
function lineOf(file: string, sha256: string): string {
  const escaped = file.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\r", "\\r");
  return `${escaped === file ? "" : "\\"}${sha256}  ${escaped}`;
}
