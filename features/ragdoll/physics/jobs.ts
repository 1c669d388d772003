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
export class PhysicsJobs {
  constructor(
    private readonly physics: Physics,
    private readonly movesetAt: ReturnType<typeof movesetsOf>,
  ) {}

  trial({ settings, stiffness }: { settings: Settings; stiffness: number }): Trial {
    return trialAt(this.physics, this.driven(settings), settings, stiffness);
  }

  simulate({ settings, course }: { settings: Settings; course: Course }): {
    segments: SegmentResult[];
    summary: string;
  } {
    const { segments, log } = this.physics.simulate(this.driven(settings), settings, course);
    return { segments, summary: log.summary() };
  }

  private driven(settings: Settings): Moveset {
    const moveset = this.movesetAt(settings);
    if (!moveset) throw new InputError("No clip walks or runs forward.");
    return moveset;
  }
}

export const server = jobServer(
  async ({ animationSet, parts }: PhysicsSetup) => new PhysicsJobs(await Physics.of(parts), movesetsOf(animationSet)),
);
