import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { type Pose, positionOf, rotationOf, worldOf } from "../../../animation/pose.ts";
import type { Rig } from "../../../animation/rig.ts";
import { nearest } from "../../../core/nearest.ts";
import { wordsOf } from "../../../core/words.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { boneKey } from "../../../loaders/rig/bone-names.ts";
import { best } from "../../../math/numbers.ts";
import { DEGREES } from "../../../math/vector.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import { PROJECT_FILE } from "../../../project/file/schema.ts";
import {
  type Catalogue,
  type Choice,
  type Cover,
  catalogueOf,
  type Piece,
  type Slot,
  type WardrobeProblem,
} from "./catalogue.ts";
import { isSkinned } from "./slots.ts";
import type { Outfit, PartOptions } from "./wardrobe-schema.ts";

/** An outfit worked out, for a stage or an export to put on. Any mesh that is no piece stays as it is. */
export interface Worn {
  choices: Choice[];
  /** Fitted and tinted. */
  on: (Piece & { tint?: string })[];
  off: Piece[];
  /** What they cover. */
  covers: Cover[];
  problems: WardrobeProblem[];
}

/** Names in the project file may be in any letter case. */
const called = (name: string) => (each: { name: string }) => each.name.toLowerCase() === name.toLowerCase();

/** What an outfit puts in a slot. A name that the slot does not offer leaves it as it starts. */
export function chosenIn({ name, choices, initial }: Slot, { wear = {} }: Outfit = {}): Choice[] {
  const wanted = Object.hasOwn(wear, name) ? wear[name] : undefined;
  if (wanted === null) return [];
  const found = wanted && (choices.find((each) => each.name === wanted) ?? choices.find(called(wanted)));
  return found ? [found] : initial;
}

export const wornBy = (body: BakedFile, appearance: Appearance): Worn =>
  wear(catalogueOf(body, appearance.parts), appearance);

export function wear(catalogue: Catalogue, { outfit = {}, parts = {} }: Appearance): Worn {
  const { rig, slots, hatHair } = catalogue;
  const chosen = slots.flatMap((slot) => chosenIn(slot, outfit).map((choice) => ({ slot, choice })));
  const hides = chosen.flatMap(({ choice }) => parts[choice.name]?.hides ?? []);
  const hidden = (each: { name: string }): boolean => hides.some((name) => called(name)(each));
  const shown = chosen.filter(({ slot, choice }) => !hidden(slot) && !hidden(choice));
  const hatted = shown.some(({ slot }) => slot.name === "hat");
  const worn = new Map<Choice, string | undefined>();
  for (const { slot, choice } of shown) {
    const alike = ({ name }: Choice): number =>
      wordsOf(name).filter((word) => wordsOf(choice.name).includes(word)).length;
    const tint = outfit.tints?.[choice.name];
    // Hat hair has the colour of the hair that it stands in for.
    const shownAs = (hatted && slot.name === "hair" && best(hatHair, alike)) || choice;
    worn.set(shownAs, typeof tint === "string" ? tint : undefined);
  }
  const on = [...worn].flatMap(([{ name, pieces }, tint]) =>
    pieces
      .filter((piece) => !hidden(piece))
      .map((piece) => ({ ...piece, hung: fitted(piece, parts[name] ?? {}, rig), tint })),
  );
  const all = [...new Set([...slots.flatMap(({ choices }) => choices), ...hatHair])];
  return {
    choices: [...worn.keys()],
    on,
    off: all.flatMap(({ pieces }) => pieces).filter(({ node }) => !on.some((each) => each.node === node)),
    covers: on.flatMap(({ cover }) => (cover ? [cover] : [])),
    problems: [...catalogue.problems, ...unknownNames(catalogue, all, { outfit, parts })],
  };
}

/** The garments that a character has on, of those that are fitted here. */
export function garmentsIn({ slots }: Catalogue, worn: readonly Choice[]): Choice[] {
  return slots.flatMap(({ name, choices }) =>
    isSkinned(name) ? choices.filter((each) => each.file && worn.includes(each)) : [],
  );
}

/** −1 where there is none. */
export function jointNamed({ skeleton: { names } }: Rig, bone: string): number {
  return names.includes(bone) ? names.indexOf(bone) : names.findIndex((name) => boneKey(name) === boneKey(bone));
}

/** A joint's place in a pose. */
export const jointMatrix = (pose: Pose, joint: number): Matrix4 =>
  new Matrix4()
    .makeRotationFromQuaternion(new Quaternion(...rotationOf(pose, joint)))
    .setPosition(...positionOf(pose, joint));

/** A piece turns and grows about its own origin, along the resting character's axes. On another bone, it starts there. */
function fitted({ hung, mirrored }: Piece, { bone, offset, rotation, scale }: PartOptions, rig: Rig): Piece["hung"] {
  if (!hung || !(bone || offset || rotation || scale)) return hung;
  const world = worldOf(rig.skeleton.rest, rig.skeleton.parents);
  const named = bone === undefined ? -1 : jointNamed(rig, bone);
  const joint = named < 0 ? hung.joint : named;
  const place = jointMatrix(world, hung.joint).multiply(hung.matrix);
  const origin = new Vector3().setFromMatrixPosition(joint === hung.joint ? place : jointMatrix(world, joint));
  const flip = mirrored ? -1 : 1;
  const [x, y, z] = offset ?? [0, 0, 0];
  const [pitch, yaw, roll] = (rotation ?? [0, 0, 0]).map((angle) => angle / DEGREES);
  const fit = new Matrix4().compose(
    origin.add(new Vector3(flip * x, y, z)),
    new Quaternion().setFromEuler(new Euler(pitch, flip * yaw, flip * roll)),
    new Vector3().setScalar(scale ?? 1),
  );
  place.setPosition(0, 0, 0);
  return { joint, matrix: jointMatrix(world, joint).invert().multiply(fit).multiply(place) };
}

function unknownNames({ rig, slots }: Catalogue, all: Choice[], { outfit, parts = {} }: Appearance): WardrobeProblem[] {
  const hint = (name: string, known: readonly string[]): string =>
    known.length > 0 ? ` The nearest is "${nearest(name, known)}".` : "";
  const bones = all.flatMap(({ name, file = PROJECT_FILE }) => {
    const bone = parts[name]?.bone;
    if (bone === undefined || jointNamed(rig, bone) >= 0) return [];
    const message = `"${name}" is to hang on the bone "${bone}", which the character does not have, so it stays on the one that was guessed.`;
    return [{ file, message: message + hint(bone, rig.skeleton.names) }];
  });
  const choices = Object.entries(outfit?.wear ?? {}).flatMap(([slot, name]) => {
    const offered = slots.find((each) => each.name === slot)?.choices ?? [];
    if (name === null || offered.some(called(name))) return [];
    const known = offered.map((each) => each.name);
    const message = `The outfit wears "${name}" as its ${slot}, and there is no such ${slot}.${hint(name, known)}`;
    return [{ file: PROJECT_FILE, message }];
  });
  return [...bones, ...choices];
}

/** For each vertex of a surface, whether any of `covers` covers it; null where none touches it. */
export function coveredVertices(covers: readonly Cover[], surface: string, count: number): Uint8Array | null {
  const lists = covers.filter((cover) => surface in cover).map((cover) => cover[surface]);
  if (lists.length === 0) return null;
  const covered = new Uint8Array(count);
  for (const runs of lists) for (let i = 0; i < runs.length; i += 2) covered.fill(1, runs[i], runs[i + 1]);
  return covered;
}

/** Whether the triangle whose corners start at `at` is left undrawn. */
export const isHidden = (covered: Uint8Array | null, corners: ArrayLike<number>, at: number): boolean =>
  covered !== null && covered[corners[at]] + covered[corners[at + 1]] + covered[corners[at + 2]] === 3;
