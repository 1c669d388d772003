import { createHash } from "node:crypto";
import { hash } from "../../cli/cache/hash.ts";
import type { Call } from "../../cli/publish/call.ts";
import type { Contents } from "../../cli/publish/contents.ts";
import { sortSettings } from "../../project/file/sections.ts";
import type { Site } from "../../project/site.ts";

export default function projectJson({ folder, text, stored }: Contents, call: Call): string {
  const { location, live, character, set, against, keep, tried } = call;
  // A hash of the folder's path would let a report's reader test guesses at it.
  const source = live ? location : [folder, stored.files.map(({ file }) => file)];
  return JSON.stringify({
    id: hash(JSON.stringify(live ? source : [source, character, set, against, keep, tried])).slice(0, 12),
    formerId: live
      ? createHash("sha256")
          .update(JSON.stringify([location, character, set]))
          .digest("hex")
          .slice(0, 12)
      : undefined,
    folder: location.demo ? "demo" : (folder ?? "clips"),
    text,
    live,
    whole: live && location.file === null,
    demo: location.demo,
    character,
    set: sortSettings(set),
    ...{ against, keep, tried },
  } satisfies Site);
}
