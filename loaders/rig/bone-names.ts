import type { Side } from "../../animation/rig.ts";
import { wordsOf } from "../../core/words.ts";

const PARTS = {
  hips: /hip(s|$)|pelvis/,
  upper: /thigh|up(per)?leg|legupper|femur/,
  lower: /shin|calf|knee|low(er)?leg|leglower|tibia|^leg$/,
  foot: /foot|ankle|paw|hoof/,
  toe: /toe|ball/,
  head: /head/,
  elbow: /forearm|lowerarm|armlower|elbow/,
  arm: /arm(?!ature|ou?r)|elbow|hand|wrist|finger|wing/,
  twist: /twist|roll|(arm|thigh|shin)0\d\d$/,
  control: /^[if]k|[if]k$|tweak|ctrl|control|effector|pole|target|^mch|^org/,
};

export type Part = keyof typeof PARTS;

const SIDE_WORDS = new Set(["l", "left", "r", "right"]);

/** The same for a bone however an exporter has prefixed or punctuated it: `mixamorig1:Left_Arm` is `leftarm`. */
export const boneKey = (name: string): string => readName(name).key;

/** Whether a bone's name suggests a part. Names are only ever a hint. */
export const namedLike = (name: string, part: Part): boolean => PARTS[part].test(readName(name).sideless);

export const namedSide = (name: string): Side | null => readName(name).side;

interface Reading {
  key: string;
  sideless: string;
  side: Side | null;
}

/** The search for limbs asks of each name hundreds of times. */
const readings = new Map<string, Reading>();
const MOST_READINGS = 10_000;

function readName(name: string): Reading {
  const known = readings.get(name);
  if (known) return known;
  const words = wordsOf(name.replace(/^.*[:|]/, "").replace(/^(mixamorig|bip|character|def(?=[-_]))\d*/i, ""));
  const sideWord = words.find((word) => SIDE_WORDS.has(word) || /^(left|right)/.test(word));
  const reading: Reading = {
    key: words.join(""),
    sideless: words.filter((word) => !SIDE_WORDS.has(word)).join(""),
    side: sideWord ? (sideWord[0] === "l" ? "left" : "right") : null,
  };
  if (readings.size >= MOST_READINGS) readings.clear();
  readings.set(name, reading);
  return reading;
}
