import type { Side } from "../../../animation/rig.ts";
import { type Course, stepsOf, type Throw } from "../../../locomotion/course/course.ts";
import { RATE } from "../../../locomotion/motor/input.ts";
import type { Settings } from "../../../locomotion/parameters/parameters.ts";
import { seededRandom } from "../../../math/random.ts";

/** What a ball can be aimed at. */
export interface Target {
  name: string;
  side: Side | null;
}

/** A throw, and the step of the course that it leaves on. */
export interface Scheduled extends Omit<Throw, "at_s"> {
  step: number;
  segment: string;
}

/** Seconds at the end of a segment in which its barrage holds fire, so that the last hit can play out. */
const CEASEFIRE = 1.5;

export const hasThrows = ({ segments }: Course): boolean =>
  segments.some(({ throws, barrage }) => barrage || throws?.length);

/** Whether the ragdoll has any weight in the pose at any point of a run. */
export const isPhysical = (settings: Settings, { segments }: Course): boolean =>
  segments.some(({ set }) => (set?.["hits.physicality"] ?? settings["hits.physicality"] ?? 0) > 0);

/** Whether a run needs the physics at all. */
export const needsPhysics = (settings: Settings, course: Course): boolean =>
  hasThrows(course) || isPhysical(settings, course);

/** Every throw of a course at a body with these `targets`, in order. */
export function scheduleThrows(course: Course, targets: readonly Target[]): Scheduled[] {
  let start = 0;
  return course.segments.flatMap((segment) => {
    const { name, duration_s, throws = [], barrage } = segment;
    const first = start;
    start += stepsOf(segment);
    const seeded = barrage ? seededThrows(barrage, duration_s - Math.min(CEASEFIRE, duration_s / 2), targets) : [];
    return [...throws, ...seeded]
      .map(({ at_s, ...aim }) => ({ ...aim, step: first + Math.round(at_s * RATE), segment: name }))
      .sort((a, b) => a.step - b.step);
  });
}

/** Each target is drawn once before any is drawn again, and is thrown at from its own side. */
function seededThrows(
  { every_s, seed = 1, impulse }: NonNullable<Course["segments"][number]["barrage"]>,
  seconds: number,
  targets: readonly Target[],
): Throw[] {
  const random = seededRandom(seed);
  const left: Target[] = [];
  return Array.from({ length: Math.ceil(seconds / every_s) }, (_, i) => {
    if (left.length === 0) left.push(...targets);
    const [{ name, side }] = left.splice(Math.floor(random() * left.length), 1);
    const from_deg = side ? (side === "left" ? 1 : -1) * (15 + 105 * random()) : 240 * random() - 120;
    return { at_s: i * every_s, part: name, from_deg, impulse };
  });
}
