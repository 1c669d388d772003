import { posix } from "node:path";
import type { StoredFile } from "../../loaders/bake/baked-file.ts";
import { stemOf } from "../../loaders/scene/file-types.ts";
import type { Character } from "../../project/library/character.ts";
import { clipNames } from "../../project/library/names.ts";
import { namesakes } from "../../project/library/namesakes.ts";

/**
 * The `nth` file that a report needs from a character that it leaves out: its clips and the skeleton that they move,
 * without its mesh or its path.
 */
export function borrowedFile(source: StoredFile, nth: number, lender: string, borrowers: Character[]): StoredFile {
  const { rig, guesses, bones, clips, generated, rigId, skeletonId, knowsSoles } = source;
  // A file's name is the name of a take that has none, and hints at a lone clip's role.
  const tells = clips.length === 1 || clipNames(source).some((name, i) => name !== clips[i].name);
  const stem = (tells && without(lender, stemOf(source.file).replace(/^.*@/, ""))) || "clips";
  const names = rig.skeleton.names.map((name, joint) => {
    if (without(lender, name) === name) return name;
    const twins = borrowers.map((each) => each.rig.skeleton.names[namesakes(each.rig, rig)[joint]]);
    return twins.find(Boolean) ?? `joint ${joint}`;
  });
  return {
    ...{ clips, generated, rigId, skeletonId, knowsSoles },
    file: `borrowed/${nth}/${stem}${posix.extname(source.file)}`,
    rig: { ...rig, skeleton: { ...rig.skeleton, names } },
    guesses: { ...guesses, hips: "", legs: "" },
    // They name its meshes too. A finding needs only to know which of the borrower's are there.
    bones: bones.filter((name) => borrowers.some((each) => each.rig.skeleton.names.includes(name))),
    mesh: null,
  };
}

/** `text` without a character's name, where that is not a piece of a longer word. A repeat's number is no part of it. */
function without(character: string, text: string): string {
  const name = character.replace(/ \d+$/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const left = text.replace(new RegExp(`(?<!\\p{L})${name}`, "giu"), (found, at: number) =>
    /^\p{Ll}/u.test(text.slice(at + found.length)) ? found : "",
  );
  return left === text ? text : left.replace(/^[\s._-]+|[\s._-]+$/g, "");
}
