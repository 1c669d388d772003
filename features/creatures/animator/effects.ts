import { type EFFECTS, SLIDE, WALK_SPEED } from "../../../locomotion/tuner/effects.ts";

/** The rest of the role animator's sliders change only how it looks. */
export const CREATURE_EFFECTS: Partial<typeof EFFECTS> = {
  "creature.swing": WALK_SPEED,
  "creature.cadence": WALK_SPEED,
  "creature.lift": SLIDE,
};
