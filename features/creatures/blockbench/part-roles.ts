import { ancestry } from "../../../animation/pose.ts";
import { wordsOf } from "../../../core/words.ts";
import { largest, smallest } from "../../../math/numbers.ts";
import type { PartRole } from "../animator/puppet.ts";
import { restShape } from "../bake/rest-shape.ts";
import type { BoxModel } from "../boxes/box-model.ts";

/** The first that fits wins, so `head_wing` is a wing. */
const KINDS = [
  ["leg", /^[lrfb]{0,2}(legs?|thigh|foot|feet|paw)[lrfb]{0,2}$/],
  ["wing", /^[lr]?wings?[lr]?$/],
  ["arm", /^[lr]?arms?[lr]?$/],
  ["tail", /^tail$/],
  ["jaw", /^(jaw|mandible)$/],
  ["head", /^(head|skull)$/],
  ["body", /^(body|torso|chest)$/],
] as const;

type Kind = (typeof KINDS)[number][0];

const PLACES = /left|right|front|fore|back|hind|rear|middle|upper|lower/g;

/** Each part's role for the animator. Its name says what it is, and where it lies says which one. */
export function partRoles(model: BoxModel): PartRole[] {
  const parents = model.parts.map(({ parent }) => parent);
  const shape = restShape(model);
  const ends = (part: number, axis: number): number[] =>
    [smallest, largest].map((end) => end(shape[part].corners.map((corner) => corner[axis])));
  const middle = (part: number, axis: number): number => (ends(part, axis)[0] + ends(part, axis)[1]) / 2;
  // In the baked axes +X is the left. A group on the middle line, such as "legs", holds both of a pair.
  const sides = parents.map((_, part) => {
    const [low, high] = ends(part, 0);
    return Math.abs(low + high) <= 0.1 * (high - low) ? null : low + high > 0 ? "l" : "r";
  });

  const kinds: (Kind | undefined)[] = [];
  model.parts.forEach(({ name, parent }, part) => {
    const words = wordsOf(name).map((word) => word.replace(PLACES, ""));
    const kind = KINDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
    const unpaired = (kind === "leg" || kind === "arm" || kind === "wing") && !sides[part];
    // A shin goes with its thigh, and would swing twice as far if it were driven too.
    const carried = parent >= 0 && ancestry(parents, parent).some((above) => kinds[above] === kind);
    kinds.push(unpaired || carried ? undefined : kind);
  });

  return kinds.map((kind, part): PartRole => {
    const side = sides[part] ?? "l";
    if (kind === "arm" || kind === "wing") return `${kind}_${side}`;
    if (kind !== "leg") return kind ?? "static";
    const row = [...kinds.keys()]
      .filter((other) => kinds[other] === "leg" && sides[other] === side)
      .sort((a, b) => middle(b, 2) - middle(a, 2));
    // Front and back by turns gives six or eight legs an insect's gait.
    return row.length === 1 ? `leg_${side}` : `leg_${row.indexOf(part) % 2 === 0 ? "f" : "b"}${side}`;
  });
}
