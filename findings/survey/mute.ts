import { type Edit, valueAt } from "../../project/file/edit.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Finding } from "./finding.ts";

type Named = Pick<Finding, "id" | "character" | "file" | "clip">;

/** The names by which a mute may pick a finding out, the narrowest first. */
export function placesOf({ character, file, clip }: Named): string[] {
  const places = [file !== null && clip !== null ? `${file}#${clip}` : null, clip, file, character, "*"];
  return places.filter((place): place is string => Boolean(place));
}

/** Where in the project file the mute that covers a finding is; undefined if none does. */
function mutePath(project: Project, finding: Named): string[] | undefined {
  const whole = ["mute", finding.id];
  return [whole, ...placesOf(finding).map((place) => [...whole, place])].find(
    (path) => typeof valueAt(project, path) === "string",
  );
}

export function muteReason(project: Project, finding: Named): string | null {
  const path = mutePath(project, finding);
  return path ? (valueAt(project, path) as string) : null;
}

/** The edit that mutes a finding, or without a reason lifts the mute that covers it, which may cover others too. */
export function muteEdit(project: Project, finding: Finding, reason: string | undefined): Omit<Edit, "was"> {
  const path = mutePath(project, finding) ?? ["mute", finding.id, placesOf(finding)[0]];
  return { path, value: reason === undefined ? undefined : reason.trim() || "No reason given" };
}
