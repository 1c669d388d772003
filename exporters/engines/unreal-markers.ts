import { wrap } from "../../math/numbers.ts";
import type { EngineGait } from "./engine-clips.ts";

/** As a fraction of a cycle. A clip has to rush or crawl between markers that are much closer in one gait than in another. */
const LEAST_GAP = 0.1;

/**
 * The feet whose landings can be sync markers: those that land apart, and in the same order in every gait. A clip that
 * follows goes on to its next marker of the name that the leader has passed, so in another order it would skip cycles.
 */
export function markedFeet(gaits: readonly EngineGait[]): string[] {
  const [first, ...others] = gaits[0].footsteps.map(({ foot }) => foot);
  const phases = gaits.map(({ footsteps }) => {
    const phase = new Map(footsteps.map(({ foot, fraction }) => [foot, fraction]));
    return (foot: string): number => wrap((phase.get(foot) ?? 0) - (phase.get(first) ?? 0), 1);
  });
  const feet = first === undefined ? [] : [first];
  for (const foot of others) {
    const last = feet[feet.length - 1];
    if (phases.every((of) => of(foot) > of(last) + LEAST_GAP && of(foot) < 1 - LEAST_GAP)) feet.push(foot);
  }
  return feet;
}
