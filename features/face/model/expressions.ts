import { distinct } from "../../../core/distinct.ts";
import { wordsOf } from "../../../core/words.ts";
import type { FaceOptions } from "./face-schema.ts";

export const GROUPS = ["brow", "eye", "mouth", "general"] as const;

export type Group = (typeof GROUPS)[number];

/** One choice of a group. */
export interface Expression {
  group: Group;
  /** No other in its group has it. */
  label: string;
  /** The morph targets that it sets to 1, by name, on whichever meshes have them. */
  targets: string[];
}

/** Words that name a part of the face, and then words that only imply one. The first to match decides. */
const HINTS: [Group, RegExp][] = [
  ["brow", /\b((eye)?brows?|brw|mayu)\b|眉/],
  ["eye", /\b(eyes?|(eye)?(lids?|lash(es)?)|iris|pupils?)\b/],
  ["mouth", /\b((mid)?mouth|mth|jaw|lips?|tongue|teeth|viseme|phoneme|vrc v)\b/],
  ["eye", /\b((eyes?)?blink(ing)?|wink|squint|look)\b|まばたき|ウ[ィイ]ンク/],
  ["mouth", /\b(smile|smirk|grin|frown|pout|pucker|kiss)\b|^(v )?([aiueo]|aa|ih|ou|ee|oh|[あいうえお])$/],
];
/** What a label need not repeat. */
const HEADINGS: Record<Group, RegExp> = {
  brow: /^((eye)?brows?|brw|eye)$/,
  eye: /^eyes?$/,
  mouth: /^(mouth|mth)$/,
  general: /^all$/,
};
const SIDE = /^(l|r|left|right)$/;
/** With nothing more to a name, its side is a direction: `jawLeft` and `jawRight` would cancel. */
const DIRECTED = /^((mid)?mouth|mth|jaw|tongue|nose|head|eyes?|look|rotate|move|shift|side|[xyz])$/;

/**
 * Sorts morph targets into the choices of each group, by their names. Left and right twins are one choice, unless the
 * file also has a target for both sides.
 *
 * @example
 * expressionsOf(["mouthSmileLeft", "mouthSmileRight"]); // one choice: the mouth's "smile"
 */
export function expressionsOf(names: Iterable<string>): Expression[] {
  const read = [...new Set(names)].map((name) => {
    const words = wordsOf(withoutPrefix(name));
    const sideless = words.filter((word) => !SIDE.test(word));
    return { name, words, sideless, side: words.find((word) => SIDE.test(word))?.[0] ?? "", stem: sideless.join(" ") };
  });
  const found = new Map<string, Expression>();
  for (const { name, words, sideless, side, stem } of read) {
    const sides = new Set(read.filter((other) => other.stem === stem).map((other) => other.side));
    const twin = side && sides.size === 2 && !sides.has("") && !sideless.every((word) => DIRECTED.test(word));
    const own = twin ? sideless : words;
    const group = HINTS.find(([, hint]) => hint.test(stem))?.[0] ?? "general";
    const key = own.join(" ") || name;
    const label = own.filter((word) => !HEADINGS[group].test(word)).join(" ") || key;
    found.set(key, { group, label, targets: [...(found.get(key)?.targets ?? []), name] });
  }
  return GROUPS.flatMap((group) => {
    const choices = [...found.values()].filter((each) => each.group === group);
    const labels = distinct(choices.map(({ label }) => label));
    return choices.map((each, i) => ({ ...each, label: labels[i] }));
  });
}

/** Maya puts its deformer's name before a target's, and VRoid the mesh's and `Fcl`. */
const withoutPrefix = (name: string): string => name.replace(/^.*(Fcl_|:|(blend_?shapes?\d*|_bs|_blendshape)\.)/i, "");

/** The expressions that `face` chooses. A name that the character does not have chooses nothing. */
export function chosenIn(expressions: readonly Expression[], face: FaceOptions): Expression[] {
  return GROUPS.flatMap((group) => {
    const [wanted, choices] = [face[group], expressions.filter((each) => each.group === group)];
    if (wanted === undefined) return [];
    const labelled = choices.find(({ label }) => label.toLowerCase() === wanted.toLowerCase());
    return labelled ?? choices.find(({ targets }) => targets.includes(wanted)) ?? [];
  });
}

/** The expression that shuts both eyes, where there is one. */
export function blinkOf(expressions: readonly Expression[]): Expression | undefined {
  const eyes = expressions.filter(({ group }) => group === "eye");
  const oneSided = (label: string): boolean => label.split(" ").some((word) => SIDE.test(word));
  return [/^(blink|まばたき)$/, /^(closed?|shut)$/, /blink/, /\b(closed?|shut)\b/]
    .map((pattern) => eyes.find(({ label }) => pattern.test(label) && !oneSided(label)))
    .find(Boolean);
}
