import type { Document } from "@gltf-transform/core";
import { clipDocument } from "./clips/clip-document.ts";
import { fall } from "./clips/fall.ts";
import { idle } from "./clips/idle.ts";
import { jump } from "./clips/jump.ts";
import { land } from "./clips/land.ts";
import { run } from "./clips/run.ts";
import { runningJump } from "./clips/running-jump.ts";
import { walk } from "./clips/walk.ts";
import { wave } from "./clips/wave.ts";
import { characterDocument } from "./model/character-document.ts";
import { wardrobeDocuments } from "./wardrobe/documents.ts";

const CLIPS = [idle, walk, run, jump, runningJump, fall, land, wave];

/** Every glTF file of the demo, by its path within `data/`. */
export function demoDocuments(): Map<string, Document> {
  return new Map([
    ["Pip.glb", characterDocument()],
    ...CLIPS.map((clip) => [`clips/${clip.name}.glb`, clipDocument(clip)] as const),
    ...wardrobeDocuments(),
  ]);
}
