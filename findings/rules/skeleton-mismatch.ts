import { ancestry, positionOf, withAncestors, worldOf } from "../../animation/pose.ts";
import { landmarks, type Rig } from "../../animation/rig.ts";
import { listed, percent } from "../../core/format.ts";
import { perObject } from "../../core/memo.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { best } from "../../math/numbers.ts";
import { distance } from "../../math/vector.ts";
import { planOf } from "../../project/library/recipe.ts";
import { byExport, inEngine } from "../survey/engine-advice.ts";
import { filesAlike } from "../survey/files-alike.ts";
import { type Rule, type Said, warnIf } from "../survey/rule.ts";
import { OTHER_UNIT } from "./suspect-units.ts";

/** By how much a limb's length may differ, slight and plain. Feet slide or float by about as much. */
const STRETCH = [0.03, 0.08];

/** A VRM animation is bound by what its bones are, and is made to suit any skeleton. */
const PORTABLE = /\.vrma$/i;

const RETARGET = "Export the clip from the character's own skeleton, or retarget it.";
const SETTINGS = {
  unity: "set Animation Type to Humanoid on both models' Rig tabs",
  godot: "give both skeletons a Bone Map in Advanced Import Settings",
};

/** A library's files mostly share a few rigs, and no setting bears on how they compare. */
const comparedWith = perObject((body: BakedFile) => perObject((_: Rig, file: BakedFile) => compare(file, body)));

export const skeletonMismatch: Rule = {
  id: "skeleton-mismatch",
  shared: true,
  topic: "Files",
  rank: 70,
  causedBy: ["suspect-units"],
  ofCharacter: true,
  help: "A clip's file lacks one of the character's trunk or limb bones by name, or a limb's length differs by 3% / 8%. `info` where only the bones' axes differ, or lengths differ and there is no mesh.",
  check: (survey) => {
    const { body, assets } = survey.character;
    const files = [...new Set(assets.map(({ source }) => source))].filter(
      (file) => file !== body && !PORTABLE.test(file.file),
    );
    return filesAlike(files, (file) => comparedWith(body)(file.rig, file)).map(([file, said]) => ({
      title: "Its skeleton is not the character's",
      ...said,
      fix: said.fix + inEngine(survey, SETTINGS) + byExport(),
      evidence: () => {
        const bars = limbRatios(file.rig, body.rig).map(({ name, ratio }) => ({
          name,
          value: 100 * ratio,
          flagged: Math.abs(ratio - 1) >= STRETCH[0],
        }));
        return { kind: "bars", x: "Length, against the character's (%)", bars, limit: { x: 100, label: "the same" } };
      },
    }));
  },
};

function compare(file: BakedFile, body: BakedFile): Said | null {
  const { skeleton, hips } = body.rig;
  const present = new Set(file.bones);
  // Files without skin often lack fingers, props and the nodes above the hips, to no harm.
  const missing = withAncestors(skeleton.parents, landmarks(body.rig))
    .filter((joint) => ancestry(skeleton.parents, joint).includes(hips))
    .map((joint) => skeleton.names[joint])
    .filter((name) => !present.has(name));
  if (missing.length > 0) {
    const message = `It lacks bones that ${body.file} has: ${listed(missing.map((name) => `"${name}"`))}. An engine binds keys by name, so those would not move.`;
    return { severity: "warning", about: "bones", message, fix: RETARGET };
  }
  const { exact, scale } = planOf(file.rig, body.rig);
  const unitsDiffer = Math.max(scale, 1 / scale) >= OTHER_UNIT || (exact && file.guesses.unit.doubt);
  const ratios = limbRatios(file.rig, body.rig, unitsDiffer ? scale : 1);
  const worst = best(ratios, ({ ratio }) => Math.abs(ratio - 1));
  const off = Math.abs((worst?.ratio ?? 1) - 1);
  if (worst && off >= STRETCH[0]) {
    const message = `Its proportions differ from those of ${body.file}: its ${worst.name} is ${percent(off)} ${worst.ratio > 1 ? "longer" : "shorter"}.`;
    // Without a mesh, neither skeleton has a better claim to be the character's.
    return { severity: warnIf(off >= STRETCH[1] && body.mesh !== null), about: "proportions", message, fix: RETARGET };
  }
  if (exact) return null;
  const message = `Its bones have the names of those in ${body.file}, but other axes or offsets.`;
  return { severity: "info", about: "axes", message, fix: RETARGET };
}

function limbRatios(rig: Rig, body: Rig, scale = 1): { name: string; ratio: number }[] {
  const [own, other] = [rig, body].map(limbsOf);
  const shared = [...own].filter(([name]) => other.get(name));
  return shared.map(([name, size]) => ({ name, ratio: (size / (other.get(name) as number)) * scale }));
}

function limbsOf({ skeleton, legs, arms }: Rig): Map<string, number> {
  const world = worldOf(skeleton.rest, skeleton.parents);
  const limb = (name: string, a: number, b: number) =>
    [name, distance(positionOf(world, a), positionOf(world, b))] as const;
  return new Map([
    ...legs.flatMap(({ name, upper, lower, foot }) => [
      limb(`${name} thigh`, upper, lower),
      limb(`${name} shin`, lower, foot),
    ]),
    ...arms.flatMap(({ side, upper, lower, hand }) => [
      limb(`${side} upper arm`, upper, lower),
      limb(`${side} forearm`, lower, hand),
    ]),
  ]);
}
