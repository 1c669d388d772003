import { type Pose, positionOf } from "../../animation/pose.ts";
import type { Arm } from "../../animation/rig.ts";
import { best, largest, mean, smallest } from "../../math/numbers.ts";
import { dot, subtract, type Vec3 } from "../../math/vector.ts";
import { namedLike } from "./bone-names.ts";
import { bendOf, type Evidence, framesOf, heightOf, span } from "./evidence.ts";
import type { LimbPair } from "./limbs.ts";

/** Degrees: a chain runs straight through a joint that never bends by more, and an elbow shows itself by more. */
const STRAIGHT = 3;
/** A forearm is at most this many times as long as its upper arm. */
const FOREARM = 1.15;
/** How many times better a pair counts for each sign that it is the arms, and not wings, braids or fingers. */
const SIGNS = { named: 100, flexes: 3, hangs: 4 };

/** Left then right, from among the limbs on a biped's trunk. `leftward` and `hipHeight` are as in `pose`. */
export function findArms(
  limbs: readonly LimbPair[],
  evidence: Evidence,
  pose: Pose,
  leftward: Vec3,
  hipHeight: number,
): Arm[] {
  const { names, deforms } = evidence;
  const frames = framesOf(evidence).filter((_, i) => i % 4 === 0);
  const bends = (joints: number[]): number[] => frames.map((frame) => bendOf(frame, joints));

  const options = limbs.flatMap(({ chains }) => {
    const places = [...chains[0].keys()].filter((i) => !namedLike(names[chains[0][i]], "twist"));
    const chain = places.map((place) => chains[0][place]);
    const straightAt = (i: number): boolean =>
      i > 0 && i < chain.length - 1 && largest(bends(chain.slice(i - 1, i + 2))) < STRAIGHT;
    return chain.slice(2).map((_, first) => {
      const elbow = first + 1;
      let [upper, hand] = [elbow - 1, elbow + 1];
      // Limbs are often split in two for twisting. Only a pose that bends the elbow tells those joints from real ones.
      if (!straightAt(elbow) && !namedLike(names[chain[elbow]], "elbow")) {
        while (straightAt(upper)) upper--;
        const longest = FOREARM * span(pose, chain[upper], chain[elbow]);
        while (straightAt(hand) && span(pose, chain[elbow], chain[hand + 1]) < longest) hand++;
      }
      return chains.map((nodes) => [upper, elbow, hand].map((i) => nodes[places[i]]));
    });
  });
  const chosen = best(options, ([[upper, lower, hand], [twin]]) => {
    const real = (deforms?.[lower] ?? true) && !namedLike(names[lower], "control") && heightOf(pose, upper) > hipHeight;
    // Collar bones can be as long as an arm's, but they start together.
    if (!real || span(pose, upper, twin) <= 0.3 * span(pose, upper, lower)) return -Infinity;
    const angles = bends([upper, lower, hand]);
    const drop = mean(frames.map((frame) => heightOf(frame, upper) - heightOf(frame, lower)));
    const signs = [
      namedLike(names[lower], "elbow") ? SIGNS.named : 1,
      largest(angles) - smallest(angles) > STRAIGHT ? SIGNS.flexes : 1,
      drop > 0.7 * span(pose, upper, lower) ? SIGNS.hangs : 1,
    ];
    return signs.reduce((score, sign) => score * sign, span(pose, upper, lower) * span(pose, lower, hand));
  });
  return (chosen ?? [])
    .sort((a, b) => dot(subtract(positionOf(pose, b[0]), positionOf(pose, a[0])), leftward))
    .map(([upper, lower, hand], i): Arm => ({ side: i === 0 ? "left" : "right", upper, lower, hand }));
}
