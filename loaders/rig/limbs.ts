import { ancestry, type Pose } from "../../animation/pose.ts";
import { best, sum } from "../../math/numbers.ts";
import { namedLike, namedSide } from "./bone-names.ts";
import { childrenOf, type Evidence, framesOf, span } from "./evidence.ts";

/** Two chains of matching bones that leave one joint: a pair of legs, arms, wings or ears. */
export interface LimbPair {
  fork: number;
  /** Each runs from a child of `fork` to a tip, and both have the same count of joints. */
  chains: [number[], number[]];
  length: number;
}

/** Pairs every tip with its mirror image, judged by bone lengths alone, so that any pose will do. Tails stay out. */
export function limbPairs(evidence: Evidence): LimbPair[] {
  const { parents, names, props } = evidence;
  const [pose] = framesOf(evidence);
  const children = childrenOf(evidence);
  const bone = parents.map((parent, node) => (parent < 0 ? 0 : span(pose, parent, node)));
  const paths = [...parents.keys()]
    .filter((node) => children[node].length === 0 && !props.has(node))
    .map((tip) => ancestry(parents, tip).reverse());

  const match = (a: number[], b: number[]): { pair: LimbPair; cost: number } | null => {
    const shared = a.findIndex((node, i) => node !== b[i]);
    // One side may have an extra end joint or prop, which the longer chain gives up.
    const count = Math.min(a.length, b.length);
    if (shared < 1 || count - shared < 2 || Math.abs(a.length - b.length) > 1) return null;
    const chains: LimbPair["chains"] = [a.slice(shared, count), b.slice(shared, count)];
    const length = sum(chains[0].slice(1).map((node) => bone[node]));
    const misfits = chains[0].map((node, i) => Math.abs(bone[node] - bone[chains[1][i]]));
    // Limbs that hang from a root on the floor move away from it, each by its own amount.
    const [toOne, toOther] = chains.map(([top]) => span(evidence.rest, a[shared - 1], top));
    const unlike = (Math.min(misfits[0], Math.abs(toOne - toOther)) + sum(misfits.slice(1))) / length;
    const apart = sum(chains[0].map((node, i) => span(pose, node, chains[1][i]))) / chains[0].length / length;
    if (!(unlike < 0.25 && apart > 0.02)) return null;
    const side = namedSide(names[a[count - 1]]);
    const sameSide = side !== null && side === namedSide(names[b[count - 1]]);
    // Fingers of one hand are alike too, so a fork nearer the root is preferred; of four equal legs, the nearer.
    const cost = unlike + 0.01 * apart + 0.01 * shared + 0.1 * Math.abs(a.length - b.length) + (sameSide ? 0.2 : 0);
    return { pair: { fork: a[shared - 1], chains, length }, cost };
  };

  const pairs = new Map<string, LimbPair>();
  for (const path of paths) {
    const matches = paths.flatMap((other) => match(path, other) ?? []);
    const pair = best(matches, ({ cost }) => -cost)?.pair;
    if (pair) pairs.set(String(pair.chains.map((chain) => chain.at(-1)).sort()), pair);
  }
  return [...pairs.values()];
}

/** Keeps one pair per real pair of limbs, where toes, twist bones or control chains give several. */
export function distinctPairs(pairs: readonly LimbPair[], evidence: Evidence, pose: Pose): LimbPair[] {
  const { names, deforms } = evidence;
  const merit = ({ chains: [chain], length }: LimbPair): number => {
    const real = chain.filter((node) => (deforms?.[node] ?? true) && !namedLike(names[node], "control"));
    return length * (real.length >= Math.min(3, chain.length) ? 1 : 0.5);
  };
  const kept: LimbPair[] = [];
  for (const pair of [...pairs].sort((a, b) => merit(b) - merit(a))) {
    if (!kept.some((other) => pair.chains.some((chain) => other.chains.some((own) => overlap(chain, own, pose))))) {
      kept.push(pair);
    }
  }
  return kept;
}

/** Whether a good part of `chain` runs along `other`, through the same joints or through copies of them. */
function overlap(chain: number[], other: number[], pose: Pose): boolean {
  const bones = chain.slice(1).map((node, i) => span(pose, chain[i], node));
  const along = chain.map((node) => other.some((each) => span(pose, node, each) < 0.02 * sum(bones)));
  return sum(bones.filter((_, i) => along[i] && along[i + 1])) > 0.3 * sum(bones);
}
