import type { GLTF } from "@gltf-transform/core";
import { Color, Matrix4, Quaternion, Vector3 } from "three";
import { ancestry } from "../../../animation/pose.ts";
import type { Rig } from "../../../animation/rig.ts";
import { wordsOf } from "../../../core/words.ts";
import type { BakedFile, Problem } from "../../../loaders/bake/baked-file.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { best } from "../../../math/numbers.ts";
import { distance, type Vec3, ZERO } from "../../../math/vector.ts";
import { hasModel } from "../../../project/site.ts";
import { BODY, choiceNamed, handOf, isHatHair, SLOT_ORDER, slotNamed } from "./slots.ts";
import type { Parts } from "./wardrobe-schema.ts";

/** Vertices as runs, each a first one and the one after its last, by `surfaceId`. */
export type Cover = Record<string, number[]>;

/** The extras of a mesh node that came from the wardrobe folder. */
export interface Label {
  choice: string;
  slot: string;
  file: string;
  /** Set on the right one of a pair, whose fit mirrors the left one's. */
  mirrored?: boolean;
  cover?: Cover;
}

export type WardrobeProblem = Pick<Problem, "file" | "message">;

/** A mesh node of a character's GLB. */
export interface Piece extends Pick<Label, "mirrored" | "cover"> {
  node: number;
  name: string;
  /** The joint that a rigid piece hangs on, and its place there. */
  hung?: { joint: number; matrix: Matrix4 };
  /** For each of its primitives, whether a tint colours it. */
  tinted: boolean[];
}

export interface Choice {
  name: string;
  /** Absent for what is inside the character's own file. */
  file?: string;
  pieces: Piece[];
  /** Its main colour, untinted. */
  colour: string;
}

export interface Slot {
  name: string;
  choices: Choice[];
  /** What is worn until the user chooses. */
  initial: Choice[];
}

/** What a character can wear. */
export interface Catalogue {
  rig: Rig;
  slots: Slot[];
  hatHair: Choice[];
  /** From reading the wardrobe folder. */
  problems: WardrobeProblem[];
}

export const surfaceId = (node: number, primitive: number): string => `${node}/${primitive}`;

/** All of `parts` that a catalogue depends on. */
export const slotsGiven = (parts: Parts = {}): Parts =>
  Object.fromEntries(Object.entries(parts).flatMap(([name, { slot }]) => (slot ? [[name, { slot }]] : [])));

export function catalogueOf(body: BakedFile, parts: Parts = {}): Catalogue {
  const json = hasModel(body) && body.mesh && !body.creature ? jsonOfGlb(body.mesh.glb) : undefined;
  return json ? readCatalogue(json, body.rig, parts) : { rig: body.rig, slots: [], hatHair: [], problems: [] };
}

/** It needs only a GLB's JSON, so pages have it at once. */
export function readCatalogue(json: GLTF.IGLTF, rig: Rig, parts: Parts): Catalogue {
  const nodes = json.nodes ?? [];
  const parents = new Map(nodes.flatMap((parent) => (parent.children ?? []).map((child) => [child, parent])));
  const groups = new Map<string, { name: string; slot: string; file?: string; pieces: Piece[] }>();
  nodes.forEach(({ mesh, name = "", extras, skin }, node) => {
    if (mesh === undefined) return;
    const label = extras?.piece as Label | undefined;
    const joint = skin === undefined ? (parents.get(node)?.extras?.joint as number | undefined) : undefined;
    const choice = label?.choice ?? choiceNamed(name);
    const slot = label?.slot ?? parts[choice]?.slot ?? innerSlot(name, joint, rig, !!json.skins?.length);
    if (!slot || (slot === BODY && !label)) return;
    const key = JSON.stringify([slot, choice]);
    const hung = joint === undefined ? undefined : { joint, matrix: matrixOf(nodes[node]) };
    if (!groups.has(key)) groups.set(key, { name: choice, slot, file: label?.file, pieces: [] });
    groups.get(key)?.pieces.push({ node, name, hung, mirrored: label?.mirrored, cover: label?.cover, tinted: [] });
  });

  // An export marks its meshes as worn.
  const wasWorn = ({ pieces }: Choice): boolean =>
    pieces.some(({ node }) => json.meshes?.[nodes[node].mesh as number].extras?.worn === true);
  const hasHair = [...groups.values()].some(
    ({ name, slot, file }) => slot === "hair" && !file && !isHatHair(name, slot),
  );
  const slots = new Map<string, Choice[]>();
  const hatHair: Choice[] = [];
  for (const { slot, ...group } of groups.values()) {
    const choice = withColour(group, json);
    const standsIn = isHatHair(choice.name, slot) && !wasWorn(choice);
    if (standsIn) hatHair.push(choice);
    // The character's own hat hair is also its hair, where it has no other.
    if (!standsIn || !(choice.file || hasHair)) slots.set(slot, [...(slots.get(slot) ?? []), choice]);
  }
  const place = ({ name }: Slot): number => (SLOT_ORDER.includes(name) ? SLOT_ORDER.indexOf(name) : SLOT_ORDER.length);
  return {
    rig,
    slots: [...slots].map(([name, choices]) => slotOf(name, choices, wasWorn)).sort((a, b) => place(a) - place(b)),
    hatHair,
    problems: (json.scenes?.[json.scene ?? 0]?.extras?.problems ?? []) as WardrobeProblem[],
  };
}

function slotOf(name: string, choices: Choice[], wasWorn: (choice: Choice) => boolean): Slot {
  const own = choices.filter(({ file }) => !file || name === BODY);
  // Packs put all of a character's weapons in its hand at once.
  return { name, choices, initial: handOf(name) && own.length > 1 ? own.filter(wasWorn) : own };
}

/** The slot of one of the character's own meshes; none for a part of its body. */
function innerSlot(name: string, joint: number | undefined, rig: Rig, skinned: boolean): string | undefined {
  const named = slotNamed(name);
  const arm =
    joint === undefined ? undefined : rig.arms.find(({ hand }) => ancestry(rig.skeleton.parents, joint).includes(hand));
  const words = wordsOf(name);
  if (words.some((word) => /^(body|head|face|arm|leg|hand|finger|thumb|palm)$/.test(word))) return undefined;
  // A body of rigid parts has its fingers there.
  return arm && (named ? handOf(named) : skinned) ? `${arm.side} hand` : named;
}

function matrixOf({ matrix, translation = [], rotation = [], scale = [1, 1, 1] }: GLTF.INode): Matrix4 {
  if (matrix) return new Matrix4().fromArray(matrix);
  return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
}

/** The main material is that of most triangles over the widest extent, which buttons and trim are not. */
function withColour(
  group: Omit<Choice, "colour">,
  { nodes = [], meshes = [], accessors = [], materials = [] }: GLTF.IGLTF,
): Choice {
  const primitivesOf = ({ node }: Piece): GLTF.IMeshPrimitive[] => meshes[nodes[node].mesh as number].primitives;
  const sizes = new Map<number | undefined, number>();
  for (const { material, indices, attributes } of group.pieces.flatMap(primitivesOf)) {
    const { min = ZERO, max = ZERO, count = 0 } = accessors[attributes.POSITION] ?? {};
    const size = Math.sqrt(accessors[indices ?? -1]?.count ?? count) * distance(min as Vec3, max as Vec3) ** 2;
    sizes.set(material, (sizes.get(material) ?? 0) + size);
  }
  const main = best(sizes, ([, size]) => size)?.[0];
  const factor = materials[main ?? -1]?.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1];
  const tinted = (piece: Piece): boolean[] => primitivesOf(piece).map(({ material }) => material === main);
  const pieces = group.pieces.map((piece) => ({ ...piece, tinted: tinted(piece) }));
  return { ...group, pieces, colour: `#${new Color().fromArray(factor).getHexString()}` };
}
