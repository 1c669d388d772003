import { applyEdits, type Edit } from "../../project/file/edit.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import type { Site } from "../../project/site.ts";
import { download } from "../download.ts";

/** Has `open` merge the edits into the file on disk, and returns the file's new text. */
export async function saveToDisk(edits: readonly Edit[]): Promise<string> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ edits }) };
  const response = await fetch("/_gaitbench/save", request).catch(() => {
    throw new Error(
      "Nothing was saved: `gaitbench open` is no longer running. Start it again, and your edits will still be in this tab.",
    );
  });
  const { text, error } = await response.json();
  if (!response.ok) throw new Error(error);
  return text;
}

export function downloadProject({ text }: Site, edits: Edit[]): void {
  download(PROJECT_FILE, applyEdits(text, edits), "application/json");
}
