// Rapier is 4 MB, so import this module with `import()`, and only once it is needed.
import RAPIER from "@dimforge/rapier3d-compat";
import { lazy, perObject } from "../../../core/memo.ts";
import type { Controller } from "../../../locomotion/controller/controller.ts";
import type { Course } from "../../../locomotion/course/course.ts";
import { CourseRun } from "../../../locomotion/course/course-run.ts";
import { measureRun, type Observer } from "../../../locomotion/course/simulate.ts";
import type { Moveset } from "../../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../../locomotion/parameters/parameters.ts";
import type { SegmentResult } from "../../../locomotion/probe/tally.ts";
import type { HitLog } from "./hit-log.ts";
import { HitPass } from "./hit-pass.ts";
import { findLimits } from "./limits.ts";
import type { Part } from "./parts.ts";
import { Thrower } from "./thrower.ts";

const started = lazy(() => RAPIER.init());

/** Hit reactions for one body. */
export class Physics {
  private readonly limitsOf = perObject((moveset: Moveset) => findLimits(moveset, this.parts));

  private constructor(readonly parts: readonly Part[]) {}

  static async of(parts: readonly Part[]): Promise<Physics> {
    await started();
    return new Physics(parts);
  }

  /** Why a ball can move nothing on this body, or null. */
  get lack(): string | null {
    return this.parts.length > 1
      ? null
      : "it has no head, arm or leg that carries part of its mesh, so balls bounce off its trunk and move nothing.";
  }

  /** The pass for a controller that is driven by hand. */
  follow(controller: Controller): HitPass {
    return new HitPass(controller, this.parts, this.limitsOf(controller.moveset));
  }

  /** The pass for a run that has not yet begun. */
  attend(run: CourseRun): Thrower {
    return new Thrower(run, this.parts, this.limitsOf(run.controller.moveset));
  }

  /** Drives a course through the ragdoll, under its throws. */
  simulate(
    moveset: Moveset,
    settings: Settings,
    course: Course,
    observe?: Observer,
  ): { segments: SegmentResult[]; log: HitLog } {
    const run = new CourseRun(moveset, settings, course);
    const pass = this.attend(run);
    try {
      return { segments: measureRun(run, observe, pass), log: pass.log };
    } finally {
      pass.free();
    }
  }
}
