import { type Box3, Group } from "three";
import { Lane } from "./lane.ts";
import type { Member } from "./roster.ts";

/** Every creature on its lane, at true scale. */
export class Parade extends Group {
  /** By name, in the roster's order. */
  lanes = new Map<string, Lane>();

  /** Gives each its clip. Where lanes came or went, the promise resolves once they are in their places. */
  update(members: readonly Member[]): Promise<void> | null {
    const before = [...this.lanes.values()];
    this.lanes = new Map(
      members.map(({ name, character, asset }) => {
        const kept = this.lanes.get(name);
        const { body } = character.original;
        const lane = kept?.body === body ? kept : new Lane(body);
        lane.clock.play(asset);
        return [name, lane];
      }),
    );
    const lanes = [...this.lanes.values()];
    if (lanes.length === before.length && lanes.every((lane, i) => lane === before[i])) return null;
    for (const lane of before.filter((each) => !lanes.includes(each))) void lane.ready.then(() => lane.release());
    return Promise.all(lanes.map(({ ready }) => ready)).then(() => this.arrange());
  }

  /** Where a creature stands, once it does. */
  boundsOf(name: string): Box3 | undefined {
    const lane = this.lanes.get(name);
    return lane?.parent ? lane.bounds.clone().translate(lane.position) : undefined;
  }

  /** On a diagonal, which puts them side by side in a three-quarter view. */
  private arrange(): void {
    let [x, z] = [0, 0];
    for (const lane of this.lanes.values()) {
      const { width, unit, bounds } = lane;
      if (bounds.isEmpty()) continue;
      lane.position.set(x + 0.4 * unit + width / 2, 0, z - 0.6 * unit - bounds.max.z);
      [x, z] = [lane.position.x + width / 2, lane.position.z + bounds.min.z];
      this.add(lane);
    }
  }
}
