import { planJumps } from "../air/jump-plan.ts";
import type { Segment } from "../course/course.ts";
import { simulate } from "../course/simulate.ts";
import { characterMetricsOf, type Moveset } from "../moveset/moveset.ts";
import { resolveTuning, type Settings } from "../parameters/parameters.ts";

const PACES = { standing: undefined, walking: "walk", running: "run" } as const;
/** Seconds for the gait to settle once it is up to speed, and the longest that a run-up may take. */
const [SETTLE, LONGEST_RUN_UP] = [0.3, 20];

/** Metres that the hips rise in a jump on level ground, with the button held. A course may never try it. */
export function riseOf(moveset: Moveset, settings: Settings, kind: keyof typeof PACES): number {
  const tuning = resolveTuning(characterMetricsOf(moveset), settings);
  const move = PACES[kind];
  const speed = move ? tuning[`move.${move}Speed`] * tuning["move.speedScale"] : 0;
  const plans = planJumps(moveset, tuning);
  // With one speed for both, a walk gets the running jump.
  const { delay, air } = plans[speed > plans.runningAbove ? "running" : kind];
  const segments: Segment[] = [
    { name: "run-up", duration_s: Math.min(LONGEST_RUN_UP, speed / tuning["move.accel"] + SETTLE), move },
    { name: "jump", duration_s: delay + air + 0.05, move, jump: true },
  ];
  return simulate(moveset, settings, { version: 1, name: "trial", ground: "flat", segments })[1].rise_m;
}
