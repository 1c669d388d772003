import { isPlain } from "../../analysis/measure/kind.ts";
import { type ClipTraits, type Picked, WORDS } from "../../analysis/roles/roles.ts";
import { defineState } from "../machine/state.ts";
import { isSteered } from "../motor/input.ts";

const NAMED = /^(crouch|sneak|duck$|ducking|squat|stealth)/;
const NAMELESS = /^(take|clip|anim|action|mocap|mixamo|com$|armature|layer|loop)/;
/** What else keeps a body low. */
const OTHERWISE = /^(crawl|kneel|fix|pick|gather|harvest|eat|graz|slid|cover|hurt|to$|enter|exit|fall|jump|land)/;
/** Legs by which the hips must be below the standing clip's: in a clip that is named as a crouch, and in any other. */
const LOWER = { named: 0.06, unnamed: 0.15 };
/** Of their standing height. Lower hips are sitting on the floor. */
const SEATED = 0.4;

/**
 * A stance: the idle and the gaits give way to crouched ones, at a speed of their own. It never takes over, so the other
 * states play from it as they do from standing. It stands up to sprint, to jump and to play a clip.
 */
export const crouch = defineState({
  priority: 5,
  roles: {
    "crouch-idle": {
      names: /^(crouch|sneak|duck|squat|stealth|idle)/,
      picks: 10,
      fit: (f, { idle, walk, "crouch-walk": creep }) =>
        isCrouched(f, idle ?? walk) &&
        // Much else is done low and on the spot, so a name must not say otherwise, in a pack whose names are understood.
        (f.says(NAMED) || f.says(WORDS.idle) || !f.says(/^\D/, NAMELESS) || (!!creep && !creep.says(NAMED))) &&
        !f.travel &&
        !f.transition &&
        f.airborne < 0.05 &&
        f.bob < 0.1 &&
        (f.clip.loop || f.says(WORDS.idle)) &&
        (f.clip.loop ? 2 : 0) - 5 * f.bob,
    },
    "crouch-walk": {
      names: /^(crouch|sneak|duck|stealth|walk)/,
      picks: 9,
      fit: (f, { walk, run }) =>
        isCrouched(f, walk ?? run) &&
        f.forward &&
        f.gait !== null &&
        (f.cycle?.count ?? 0) >= 1 &&
        isPlain(f) &&
        (f.clip.loop ? 3 : 0) + (f.gait.name === "walk" ? 1 : 0) + (f.says(/^crouch/) ? 1 : 0),
    },
  },
  parameters: {
    "crouch.speed": {
      label: "Crouch speed",
      unit: "m/s",
      default: [1, "crouch"],
      range: [
        [0.25, "crouch"],
        [3, "crouch"],
      ],
      limits: [0.001, 1000],
      help: "How fast your game moves the character when crouched. Without a crouched clip, it does not crouch.",
    },
    "crouch.time": {
      label: "Time to crouch",
      unit: "s",
      default: 0.4,
      range: [0.1, 1],
      limits: [0, 10],
      help: "How long it takes to crouch, or to get up. Its speed changes at once.",
    },
  },
  create(machine) {
    const { moveset, motor, actions, jumper, footPlacer } = machine;
    const { crouching } = machine.gait;
    return {
      always(input) {
        if (!moveset.crouched) return;
        const { tuning } = machine;
        const asked = input.crouch === true && !(input.sprint && isSteered(input));
        // A jump keeps the speed that it left with.
        if (!jumper.committed) motor.pace = asked ? tuning["crouch.speed"] : 0;
        // A landing is half way down already, so it does not stand up first.
        if (asked && jumper.stage === "recovery") actions.leave(tuning["crouch.time"], tuning);
        const emoting = machine.state === "emote" && !actions.current.leaving;
        crouching.step(asked && !jumper.committed && !emoting, tuning["crouch.time"]);
        // The two strides have a planted foot in different places, and few packs have a crouched stop.
        const halts = crouching.wanted && !isSteered(input);
        if ((halts || !crouching.settled) && motor.speed > 0) footPlacer.hold();
        const slower = tuning["move.walkSpeed"] / tuning["crouch.speed"];
        crouching.eagerness = motor.pace > 0 || crouching.depth > 0 ? Math.max(1, slower) : 1;
      },
    };
  },
});

/** A goblin is low in every clip, so it goes by how much lower than the `standing` one this is. */
function isCrouched({ stance, posture, upright, says }: ClipTraits, standing: Picked[string]): boolean {
  if (stance === "prone" || upright < 0.3 || says(OTHERWISE)) return false;
  const lower = (standing?.posture ?? 1) - posture;
  if (says(NAMED)) return lower > LOWER.named && !says(/^(attack|melee|shoot|hit|death|die|dying|turn|reload|fir)/);
  return stance === "crouch" && lower > LOWER.unnamed && posture > SEATED && !says(WORDS.other);
}
