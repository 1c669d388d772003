import { InputError } from "../../../core/errors.ts";
import { jobServer } from "../../../core/job-pool.ts";
import { type AnimationSet, movesetsOf } from "../../../locomotion/controller/animation-set.ts";
import type { Course } from "../../../locomotion/course/course.ts";
import type { Moveset } from "../../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../../locomotion/parameters/parameters.ts";
import type { SegmentResult } from "../../../locomotion/probe/tally.ts";
import type { Part } from "./parts.ts";
import { Physics } from "./physics.ts";
import { type Trial, trialAt } from "./trials.ts";

export interface PhysicsSetup {
  animationSet: AnimationSet;
  parts: readonly Part[];
}

/** What a worker can do with one character's ragdoll. */
export interface PhysicsJobs {
  trial(job: { settings: Settings; stiffness: number }): Trial;
  simulate(job: { settings: Settings; course: Course }): { segments: SegmentResult[]; summary: string };
}

export const server = jobServer(async ({ animationSet, parts }: PhysicsSetup): Promise<PhysicsJobs> => {
  const [physics, movesetAt] = [await Physics.of(parts), movesetsOf(animationSet)];
  const driven = (settings: Settings): Moveset => {
    const moveset = movesetAt(settings);
    if (!moveset) throw new InputError("No clip walks or runs forward.");
    return moveset;
  };
  return {
    trial: ({ settings, stiffness }) => trialAt(physics, driven(settings), settings, stiffness),
    simulate({ settings, course }) {
      const { segments, log } = physics.simulate(driven(settings), settings, course);
      return { segments, summary: log.summary() };
    },
  };
});
