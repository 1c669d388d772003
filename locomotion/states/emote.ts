import { defineState } from "../machine/state.ts";
import { isSteered } from "../motor/input.ts";
import { playable } from "../moveset/moveset.ts";
import { FADE } from "../shared-parameters.ts";

/** Any clip, played once when it is asked for. It hands back when it ends or the player moves. */
export const emote = defineState({
  priority: 10,
  roles: {},
  parameters: {
    "fade.fromEmote": {
      label: "Out of an emote",
      ...FADE,
      default: 0.2,
      help: "Crossfade from an emote back to locomotion.",
    },
  },
  // So that a dodge goes somewhere.
  rootMotion: true,
  create(machine) {
    const { moveset, actions, jumper } = machine;
    let landing = false;
    return {
      enters({ play }) {
        landing = jumper.stage === "recovery";
        return play !== null && !jumper.committed;
      },
      enter(input) {
        const { tuning } = machine;
        if (input.play) actions.start(playable(moveset, input.play, false), 0, tuning);
        // A trimmed landing is on its way back to the gait, and takes what cuts into it along.
        if (landing && tuning["jump.trim"] && jumper.onTheMove(input, tuning))
          actions.leave(tuning["fade.fromJump"], tuning);
      },
      update(input) {
        const { feet, time } = actions.current;
        const fade = machine.tuning["fade.fromEmote"];
        if (!feet) machine.switchTo("ground");
        else if (isSteered(input) || time >= feet.clip.duration - fade) actions.leave(fade, machine.tuning);
      },
    };
  },
});
