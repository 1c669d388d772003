import { ancestry, positionOf } from "../../animation/pose.ts";
import { best, range } from "../../math/numbers.ts";
import { distance } from "../../math/vector.ts";
import { boneKey } from "../rig/bone-names.ts";
import type { RigOverride } from "../scene/bake-options.ts";
import { type Part, type Scene, type Take, TRS } from "../scene/scene.ts";
import { surveyScene } from "./survey.ts";

/** A pelvis and two legs. */
const LEAST_BONES = 7;
/** Fractions of a take at which it is looked at. They are uneven, so that no cycle is caught at one phase. */
const MOMENTS = [0, 0.13, 0.37, 0.59, 0.83];
/** Two skeletons are copies if this fraction of their bones match, and their legs are within `size` of each other. */
const COPY = { bones: 0.7, size: 0.1 };

interface Armature {
  /** Its top node first. */
  nodes: number[];
  /** The meshes skinned to it, and the takes that move it. */
  parts: Part[];
  takes: Take[];
}

/**
 * A file is one character. Of a scene with several skeletons this keeps one, and plays on it the takes of its copies,
 * which is how clips imported one by one into Blender come out. Other characters are left out with a notice.
 */
export function oneArmature(scene: Scene, override: RigOverride): Scene {
  const armatures = armaturesOf(scene);
  if (armatures.length < 2) return scene;
  const without = (others: Armature[], takes: Take[]): Scene => {
    const dropped = new Set(others.flatMap(({ nodes }) => nodes));
    return withoutNodes({ ...scene, takes }, dropped);
  };
  const bodies = armatures.flatMap((armature) => {
    const others = armatures.filter((other) => other !== armature);
    const { anatomy, evidence } = surveyScene(without(others, armature.takes.slice(0, 1)), {});
    const kept = range(scene.nodes.length).filter((node) => !others.some(({ nodes }) => nodes.includes(node)));
    // An arm with its fingers is as large as a skeleton, but the legs that are found beside it are not its own.
    if (!anatomy?.legs.value.some(({ upper }) => armature.nodes.includes(kept[upper]))) return [];
    return { ...armature, leg: anatomy.legLength, at: positionOf(evidence.rest, anatomy.hips.value) };
  });
  const isAsked = ({ nodes }: Armature): boolean => nodes.some((node) => scene.nodes[node].name === override.hips);
  const lead = best(
    bodies,
    (each) => 4 * Number(isAsked(each)) + 2 * Math.sign(each.parts.length) + each.nodes.length / scene.nodes.length,
  );
  if (!lead) return scene;

  const rivals = bodies
    .filter((other) => other !== lead && !other.parts.some((part) => lead.parts.includes(part)))
    .map((other) => {
      const twins = twinsOf(scene, lead.nodes[0], other.nodes[0]);
      const named = twins.size > COPY.bones * Math.min(lead.nodes.length, other.nodes.length);
      return { ...other, twins, named, copy: named && Math.abs(other.leg / lead.leg - 1) < COPY.size };
    })
    // Clothes and control rigs have skeletons that lie on the body's and move with it. A beast's halves share takes too.
    .filter((other) => {
      const ownTakes = other.takes.some((take) => !lead.takes.includes(take));
      const whole = other.named || (other.parts.length > 0 && lead.parts.length > 0);
      const apart = distance(other.at, lead.at) > 0.5 * lead.leg;
      return whole ? ownTakes || apart : ownTakes && !other.takes.some((take) => lead.takes.includes(take));
    });
  if (rivals.length === 0) return scene;

  const nameOf = ({ nodes }: Armature): string => scene.nodes[nodes[0]].name;
  const takes = scene.takes.flatMap((take) => {
    const played = lead.takes.includes(take) ? [take] : [];
    for (const { twins, ...rival } of rivals.filter(({ copy, takes }) => copy && takes.includes(take))) {
      const name = played.length > 0 ? `${take.name} ${nameOf(rival)}` : take.name;
      const moved = { ...playedOn(take, twins), name };
      if (played.every((other) => differs(scene, other, moved, lead.nodes.slice(1)))) played.push(moved);
    }
    return played;
  });
  const notices = rivals
    .filter(({ copy }) => !copy)
    .map(
      (rival) =>
        `It holds more than one character. "${nameOf(lead)}" is measured, and "${nameOf(rival)}" is left out: export that to a file of its own.`,
    );
  return { ...without(rivals, takes), notices: [...scene.notices, ...notices] };
}

/** The branches that could each be a skeleton, at the first place from the top where there are several. */
function armaturesOf(scene: Scene): Armature[] {
  const parents = scene.nodes.map((node) => node.parent);
  const sizes = parents.map(() => 1);
  for (let node = parents.length - 1; node >= 0; node--) if (parents[node] >= 0) sizes[parents[node]] += sizes[node];
  const branches = (parent: number): number[] =>
    range(parents.length).filter((node) => parents[node] === parent && sizes[node] >= LEAST_BONES);
  let tops = branches(-1);
  while (tops.length === 1) tops = branches(tops[0]);
  const parts = scene.model?.parts ?? [];
  const armatures = tops.map((top) => {
    const nodes = range(parents.length).filter((node) => ancestry(parents, node).includes(top));
    return {
      nodes,
      parts: parts.filter(({ skin }) => skin?.joints.some((joint) => nodes.includes(joint))),
      takes: scene.takes.filter((take) => differs(scene, take, heldAtStart(take), nodes)),
    };
  });
  // Most often these are only the limbs of one body, which is told without a search for legs in each.
  const separate = (a: Armature, b: Armature): boolean =>
    !a.parts.some((part) => b.parts.includes(part)) &&
    (a.parts.length * b.parts.length > 0 ||
      twinsOf(scene, a.nodes[0], b.nodes[0]).size >= LEAST_BONES ||
      (a.takes.length + b.takes.length > 0 && !a.takes.some((take) => b.takes.includes(take))));
  return armatures.some((a, i) => armatures.slice(0, i).some((b) => separate(a, b))) ? armatures : [];
}

const heldAtStart = (take: Take): Take => ({ ...take, apply: (_, locals) => take.apply(take.start, locals) });

const restLocals = ({ nodes }: Scene): Float64Array => Float64Array.from(nodes.flatMap((node) => node.local));

/** Whether two takes of one length pose any of `nodes` differently. */
function differs(scene: Scene, a: Take, b: Take, nodes: readonly number[]): boolean {
  const [first, second] = [restLocals(scene), restLocals(scene)];
  return MOMENTS.some((moment) => {
    const time = a.start + moment * (a.end - a.start);
    a.apply(time, first);
    b.apply(time, second);
    return nodes.some((node) =>
      range(TRS).some((k) => Math.abs(first[node * TRS + k] - second[node * TRS + k]) > 1e-4),
    );
  });
}

/** For each node under `own`, the one in its place under `other`. Exporters number repeated names, as `Hips.001`. */
function twinsOf({ nodes }: Scene, own: number, other: number): Map<number, number> {
  const below = (parent: number): number[] => range(nodes.length).filter((node) => nodes[node].parent === parent);
  const key = (node: number): string => boneKey(nodes[node].name);
  const stem = (node: number): string => key(node).replace(/\d+$/, "");
  const twins = new Map<number, number>();
  const pair = (a: number, b: number): void => {
    twins.set(a, b);
    const free = below(b);
    for (const child of below(a)) {
      const twin = free.find((each) => key(each) === key(child)) ?? free.find((each) => stem(each) === stem(child));
      if (twin !== undefined) pair(child, free.splice(free.indexOf(twin), 1)[0]);
    }
  };
  pair(own, other);
  return twins;
}

const playedOn = (take: Take, twins: ReadonlyMap<number, number>): Take => ({
  ...take,
  apply(time, locals) {
    take.apply(time, locals);
    for (const [node, twin] of twins) locals.copyWithin(node * TRS, twin * TRS, (twin + 1) * TRS);
  },
});

/** `dropped` holds whole branches. */
function withoutNodes(scene: Scene, dropped: ReadonlySet<number>): Scene {
  const kept = range(scene.nodes.length).filter((node) => !dropped.has(node));
  const places = new Map(kept.map((node, place) => [node, place]));
  const placeOf = (node: number): number => places.get(node) ?? 0;
  const takes = scene.takes.map((take): Take => {
    const whole = restLocals(scene);
    const apply = (time: number, locals: Float64Array): void => {
      take.apply(time, whole);
      for (const [node, place] of places) locals.set(whole.subarray(node * TRS, (node + 1) * TRS), place * TRS);
    };
    return { ...take, apply };
  });
  const parts = (scene.model?.parts ?? [])
    .filter(({ node, skin }) => (skin?.joints ?? [node]).some((each) => places.has(each)))
    .map(({ node, skin, ...part }) => ({
      ...part,
      node: placeOf(node),
      skin: skin && { ...skin, joints: skin.joints.map(placeOf) },
    }));
  return {
    ...scene,
    nodes: kept.map((node) => ({ ...scene.nodes[node], parent: places.get(scene.nodes[node].parent) ?? -1 })),
    takes,
    model: scene.model && parts.length > 0 ? { ...scene.model, parts } : null,
  };
}
