import { listed } from "../../../core/format.ts";
import { nearest } from "../../../core/nearest.ts";
import type { Draft, Rule } from "../../../findings/survey/rule.ts";
import { fourDigits, length } from "../../../findings/survey/words.ts";
import { best } from "../../../math/numbers.ts";
import { isPartRole, PART_ROLES, type Puppet } from "../animator/puppet.ts";
import type { Creature, PartFacts } from "../boxes/creature.ts";

/** Texels by which a sole may miss the floor. An inflated layer of trousers takes a quarter. */
const FLOOR_MARGIN = 0.45;
/** Degrees behind its pivot from which a limb points backwards. Hind legs are often splayed that way a little. */
const BACKWARDS = { arm: 30, leg: 50 };

const namesOf = (parts: readonly PartFacts[]): string => listed(parts.map(({ name }) => `"${name}"`));

/** Checks the parts of a creature that the role animator drives. */
const inParts =
  (find: (creature: Creature, puppet: Puppet) => Draft | null): Rule["check"] =>
  ({ character }) => {
    const { creature, puppet, file } = character.body;
    const draft = creature && puppet && find(creature, puppet);
    if (!draft) return [];
    const { idle } = character.roles();
    return [{ ...draft, file, stage: idle && { asset: idle } }];
  };

export const unknownRole: Rule = {
  id: "unknown-role",
  topic: "Box creatures",
  rank: 120,
  help: "A part's role is none of [the animator's](creatures.md#the-role-animator).",
  check: inParts(({ parts }) => {
    const odd = parts.filter(({ role }) => !isPartRole(role));
    if (odd.length === 0) return null;
    const roles = [...new Set(odd.map(({ role }) => role))];
    return {
      severity: "warning",
      about: odd.map(({ name }) => name),
      title: "A part's role is unknown",
      message: `${listed(odd.map(({ name, role }) => `"${name}" has the role "${role}"`))}, which Gaitbench does not know, so ${odd.length > 1 ? "they stay" : "it stays"} static.`,
      fix: `The nearest to "${roles[0]}" is "${nearest(roles[0], [...PART_ROLES])}". The roles are ${PART_ROLES.join(", ")}.`,
    };
  }),
};

export const feetOffFloor: Rule = {
  id: "feet-off-floor",
  topic: "Box creatures",
  rank: 130,
  help: "A leg ends 0.45 texels or more from y = 0, or a creature without legs reaches that far under it.",
  check: inParts(({ parts, texel }, puppet) => {
    const solid = parts.flatMap(({ bottom, ...part }) => (bottom === null ? [] : { ...part, bottom }));
    const legs = solid.filter(({ role, nested }) => isPartRole(role) && role.startsWith("leg") && !nested);
    // What has no legs may well float, but not sink.
    const judged = legs.length > 0 && !puppet.hovers ? legs : solid.filter(({ bottom }) => bottom < 0);
    const off = judged.filter(({ bottom }) => Math.abs(bottom) > FLOOR_MARGIN * texel);
    const worst = best(off, ({ bottom }) => Math.abs(bottom));
    if (!worst) return null;
    const [texels, above] = [fourDigits(Math.abs(worst.bottom) / texel), worst.bottom > 0];
    return {
      severity: "warning",
      about: off.map(({ name }) => name),
      title: above ? "The feet hover above the floor" : "The feet are under the floor",
      message: `At rest, ${namesOf(off)} ${off.length > 1 ? "do" : "does"} not end on the floor: "${worst.name}" ends ${texels} texels (${length(Math.abs(worst.bottom))}) ${above ? "above" : "under"} it.`,
      fix: `Feet stand on y = 0. ${above ? "Lower" : "Raise"} the pivot of "${worst.name}", or of the part that it hangs from, by ${texels}.`,
      evidence: () => ({
        kind: "bars",
        x: "Distance from the floor (texels)",
        bars: judged.map((part) => ({
          name: part.name,
          value: Math.abs(part.bottom) / texel,
          flagged: off.includes(part),
        })),
      }),
    };
  }),
};

export const limbBackwards: Rule = {
  id: "limb-backwards",
  topic: "Box creatures",
  rank: 140,
  help: "An arm's boxes lie 30° behind its pivot, or a leg's 50°.",
  check: inParts(({ parts }) => {
    const limbs = parts.filter(({ role, nested }) => isPartRole(role) && /^(arm|leg)/.test(role) && !nested);
    const behind = limbs.filter(({ role, reach }) => -reach > (role.startsWith("arm") ? BACKWARDS.arm : BACKWARDS.leg));
    if (behind.length === 0) return null;
    return {
      severity: "warning",
      about: behind.map(({ name }) => name),
      title: "A limb rests pointing backwards",
      message: `At rest, ${namesOf(behind)} ${behind.length > 1 ? "point" : "points"} ${Math.round(-behind[0].reach)}° behind the creature.`,
      fix: 'A positive X in "rot_deg" carries a hanging limb forward, towards −Z. If it should reach ahead, change that sign.',
      evidence: () => ({
        kind: "bars",
        x: "Angle behind its pivot (°)",
        bars: limbs.map((part) => ({
          name: part.name,
          value: Math.max(0, -part.reach),
          flagged: behind.includes(part),
        })),
      }),
    };
  }),
};
