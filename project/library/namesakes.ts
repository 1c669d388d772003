import type { Rig } from "../../animation/rig.ts";
import { boneKey } from "../../loaders/rig/bone-names.ts";

/** By list of names. A library's files share those lists, so thousands of files cost one comparison. */
const cache = new WeakMap<string[], { keys: string[]; matches: WeakMap<string[], number[]> }>();

/** Per joint of `to`, the joint of the same name in `from`, or −1. Prefixes and punctuation do not count. */
export function namesakes(from: Rig, to: Rig): readonly number[] {
  const { keys, matches } = cached(from);
  const joints = matches.get(to.skeleton.names) ?? match(keys, cached(to).keys);
  matches.set(to.skeleton.names, joints);
  return joints;
}

function cached({ skeleton: { names } }: Rig) {
  const entry = cache.get(names) ?? { keys: names.map(boneKey), matches: new WeakMap() };
  cache.set(names, entry);
  return entry;
}

function match(known: string[], wanted: string[]): number[] {
  // Where a name repeats, the nth goes with the nth.
  const next = new Map<string, number>();
  return wanted.map((key) => {
    const joint = known.indexOf(key, next.get(key));
    if (joint >= 0) next.set(key, joint + 1);
    return joint;
  });
}
