import type { Rig } from "../../animation/rig.ts";
import { perObject } from "../../core/memo.ts";
import { boneKey } from "../../loaders/rig/bone-names.ts";

/** By list of names. A library's files share those lists, so thousands of files cost one comparison. */
const keysOf = perObject((names: string[]) => names.map(boneKey));
const matches = perObject((from: string[]) => perObject((to: string[]) => match(keysOf(from), keysOf(to))));

/** Per joint of `to`, the joint of the same name in `from`, or −1. Prefixes and punctuation do not count. */
export const namesakes = (from: Rig, to: Rig): readonly number[] => matches(from.skeleton.names)(to.skeleton.names);

function match(known: string[], wanted: string[]): number[] {
  // Where a name repeats, the nth goes with the nth.
  const next = new Map<string, number>();
  return wanted.map((key) => {
    const joint = known.indexOf(key, next.get(key));
    if (joint >= 0) next.set(key, joint + 1);
    return joint;
  });
}
