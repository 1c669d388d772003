import { ancestry } from "../../animation/pose.ts";
import type { LegJoints } from "../../animation/rig.ts";
import { InputError } from "../../core/errors.ts";
import { nearestHint } from "../../core/nearest.ts";
import type { RigOverride } from "../scene/bake-options.ts";
import { boneKey } from "./bone-names.ts";
import { type Evidence, type Guess, overridden } from "./evidence.ts";
import type { LegChain, LegPair } from "./legs-in-pose.ts";

type LegNames = NonNullable<RigOverride["legs"]>[string];

export function boneNamed(name: string, { names }: Evidence): number {
  const index = names.includes(name) ? names.indexOf(name) : names.map(boneKey).indexOf(boneKey(name));
  if (index < 0)
    throw new InputError(`gaitbench.json names the bone "${name}", which it lacks.${nearestHint(name, names)}`);
  return index;
}

/** The legs that the project file lists, each with its twin; null unless it lists a pair. */
export function listedLegs({ legs = {} }: RigOverride, evidence: Evidence): Guess<LegPair[]> | null {
  const pairs = Object.keys(legs).flatMap((name): LegPair[] => {
    const twin = name.endsWith("left") && legs[name.replace(/left$/, "right")];
    return twin ? [[overriddenLeg(legs[name], null, evidence), overriddenLeg(twin, null, evidence)]] : [];
  });
  return pairs.length > 0 ? overridden(pairs) : null;
}

/** Whether the project file gives both legs of a biped in full, so that none need be looked for. */
export const listsBiped = ({ legs = {} }: RigOverride): boolean =>
  [legs.left, legs.right].every((leg) => leg?.upper && leg.lower && leg.foot);

/** The legs that were found, with the project file's corrections. */
export function correctLegs(legs: Guess<LegJoints[]>, override: RigOverride, evidence: Evidence): Guess<LegJoints[]> {
  const corrections = Object.entries(override.legs ?? {});
  if (corrections.length === 0) return legs;
  const names = legs.value.map((leg) => leg.name);
  // Naming just `left` and `right` says that the character is a biped, whatever else was found.
  const biped = corrections.length === 2 && corrections.every(([name]) => name === "left" || name === "right");
  const base = biped ? legs.value.slice(0, 2).map((leg) => ({ ...leg, name: leg.side })) : legs.value;
  const unknown = corrections.find(([name]) => !base.some((leg) => leg.name === name));
  if (unknown)
    throw new InputError(`gaitbench.json corrects a leg called "${unknown[0]}", but its legs are ${names.join(", ")}.`);
  const value = base.map((leg) => ({ ...leg, ...overriddenLeg(override.legs?.[leg.name] ?? {}, leg, evidence) }));
  checkLegs(value, evidence);
  return overridden(value);
}

function overriddenLeg(names: LegNames, guess: LegChain | null, evidence: Evidence): LegChain {
  const joint = (part: "upper" | "lower" | "foot"): number => {
    const index = names[part] === undefined ? guess?.[part] : boneNamed(names[part], evidence);
    if (index === undefined)
      throw new InputError(`gaitbench.json gives one of its legs no "${part}" bone, and none was found.`);
    return index;
  };
  const foot = joint("foot");
  const keepsToe = names.toe === undefined && guess && ancestry(evidence.parents, guess.toe).includes(foot);
  const [upper, lower] = [joint("upper"), joint("lower")];
  return { upper, lower, foot, toe: names.toe ? boneNamed(names.toe, evidence) : keepsToe ? guess.toe : foot };
}

/** A slip here would still give numbers, and they would look right. */
function checkLegs(legs: readonly LegJoints[], { names, parents }: Evidence): void {
  const owners = new Map<number, string>();
  for (const { name, upper, lower, foot, toe } of legs) {
    const joints = toe === foot ? [upper, lower, foot] : [upper, lower, foot, toe];
    for (const joint of joints) {
      const [owner, bone] = [owners.get(joint), `the bone "${names[joint]}"`];
      if (owner)
        throw new InputError(
          `gaitbench.json gives ${owner === name ? `the ${name} leg ${bone} twice` : `two legs ${bone}`}. Each joint needs its own.`,
        );
      owners.set(joint, name);
    }
    if (joints.slice(1).some((joint, i) => ancestry(parents, joints[i]).includes(joint)))
      throw new InputError(
        `gaitbench.json has the ${name} leg's bones out of order. From the hip down they are upper, lower, foot and toe.`,
      );
    if (!ancestry(parents, lower).includes(upper))
      throw new InputError(
        `gaitbench.json gives the ${name} leg the knee "${names[lower]}", which does not hang from "${names[upper]}".`,
      );
  }
}
