import type { Side } from "../../../animation/rig.ts";
import { wordsOf } from "../../../core/words.ts";

/** Stands for `top` or `bottom`, until it is measured. */
export const GARMENT = "garment";
/** What is in this slot is never taken off. */
export const BODY = "body";

/** The words that suggest each slot. The first that fits wins, so that a top hat is a hat and boot-cut jeans are not. */
const HINTS: [slot: string, words: RegExp][] = [
  ["top", /^(t?shirt|sweater|jumper|hoodie|jacket|coat|tunic|vest|blouse|dress|robe)s?$/],
  ["bottom", /^(trousers|pants|shorts|jeans|leggings|skirts?|kilts?)$/],
  ["hair", /^(hair(style)?|ponytail|pigtail|braid|bang|wig)s?$/],
  ["hat", /^(hat|helm(et)?|cap|crown|hood|beanie|headwear)s?$/],
  ["glasses", /^((sun)?glasses|goggles|masks?|eyewear)$/],
  ["shoes", /^(shoe|boot|sandal|sneaker|slipper|footwear)s?$/],
  ["socks", /^(sock|stocking)s?$/],
  ["gloves", /^(glove|mitten)s?$/],
  ["scarf", /^(scarf|scarves)$/],
  ["cape", /^(cape|cloak)s?$/],
  ["back", /^(backpack|rucksack|quiver)s?$/],
  ["wings", /^wings?$/],
  ["left hand", /^(shield|buckler)s?$/],
  ["right hand", /^(\w*sword|axe|staff|(cross)?bow|knife|dagger|spear|wand|hammer|mace|gun|pistol|rifle|weapon)s?$/],
  ["top", /^tops?$/],
  ["bottom", /^bottoms?$/],
  [GARMENT, /^(garments?|clothes|clothing)$/],
];

/** From head to foot, as the page lists them. Users' own slots follow. */
export const SLOT_ORDER = [
  ...["hair", "hat", "glasses", "scarf", "top", "cape", "back", "wings"],
  ...["gloves", "right hand", "left hand", "bottom", "socks", "shoes"],
];

/** Words for a piece of something: meshes whose names differ only in these make one choice. */
const PIECE_WORDS =
  /^(base|bangs?|back|front|sides?|left|right|l|r|mesh|geo|blade|hilt|grip|guard|pommel|handle|brim|band|sleeves?|collar|cuffs?|soles?|laces?|buttons?|trim|lining)$/i;

export function slotNamed(name: string): string | undefined {
  const words = wordsOf(name);
  return HINTS.find(([, hint]) => words.some((word) => hint.test(word)))?.[0];
}

export const isGarment = (slot: string): boolean => [GARMENT, "top", "bottom"].includes(slot);
export const isSkinned = (slot: string): boolean => isGarment(slot) || ["socks", "gloves", "scarf"].includes(slot);
export const handOf = (slot: string): Side | undefined => /^(left|right) hand$/.exec(slot)?.[1] as Side | undefined;

/** The hair that takes the place of any other under a hat. */
export const isHatHair = (name: string, slot: string): boolean => slot === "hair" && wordsOf(name).includes("hat");

/** The choice that a mesh belongs to: `Ponytail_bangs.001` is of `Ponytail`. */
export function choiceNamed(mesh: string): string {
  const rest = mesh
    .replace(/\.\d{3}$/, "")
    .replace(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu, (word) => (PIECE_WORDS.test(word) ? "" : word));
  return rest.replace(/^[\s._-]+|[\s._-]+$/g, "").replace(/([\s._-])[\s._-]+/g, "$1") || mesh;
}
