import { type Course, STANDARD } from "../../../locomotion/course/course.ts";
import type { Moveset } from "../../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../../locomotion/parameters/parameters.ts";
import type { Hit } from "./hit-log.ts";
import { HIT_PARAMETERS } from "./parameters.ts";
import type { Physics } from "./physics.ts";

/** What one stiffness comes to. */
export interface Trial {
  stiffness: number;
  /** The most degrees that any part strays from the animation in a stand, a walk and a sprint, with no ball. */
  tracking: number;
  hits: Hit[];
}

/** A ball at each limb of the standing character in turn, from its open side. Those that strike a limb are returned. */
export function strikeEachLimb(physics: Physics, moveset: Moveset, settings: Settings): Hit[] {
  const hertz = settings["hits.stiffness"] ?? HIT_PARAMETERS["hits.stiffness"].default;
  const duration_s = 0.6 + 4 / hertz;
  const segments = physics.parts.slice(1).map(({ name }) => ({ name, duration_s, throws: [{ at_s: 0, part: name }] }));
  if (segments.length === 0) return [];
  const { log } = physics.simulate(moveset, settings, { ...STANDARD, name: "limbs", segments });
  return log.throws.filter(({ deflection_deg }) => deflection_deg !== null);
}

const UNDISTURBED: Course = {
  ...STANDARD,
  segments: STANDARD.segments.slice(0, 3).map((segment) => ({ ...segment, duration_s: 1 })),
};

export function trialAt(physics: Physics, moveset: Moveset, settings: Settings, stiffness: number): Trial {
  const tried = { ...settings, "hits.stiffness": stiffness };
  const tracking = physics.simulate(moveset, tried, UNDISTURBED).log.error;
  return { stiffness, tracking, hits: strikeEachLimb(physics, moveset, tried) };
}
