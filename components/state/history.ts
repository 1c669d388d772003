import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import { same } from "../../project/file/edit.ts";

/** Changes to one value that come within this many milliseconds of each other are one drag. */
const ONE_GESTURE = 800;
const MOST_STEPS = 200;

/** One character's values over time, as plain data that can wait for the next page. */
export interface Timeline {
  steps: Settings[];
  /** The index of the present step. */
  at: number;
  /** The one key that the present step changed, and when. */
  last?: { key: Key; time: number };
}

/** `timeline` once the values have become `settings` at `time` milliseconds. What could be redone is dropped. */
export function recorded(timeline: Timeline | undefined, settings: Settings, time: number): Timeline {
  if (!timeline) return { steps: [settings], at: 0 };
  const { steps, at, last } = timeline;
  const keys = (Object.keys({ ...steps[at], ...settings }) as Key[]).filter((key) => steps[at][key] !== settings[key]);
  if (keys.length === 0) return timeline;
  const dragged = keys.length === 1 && typeof settings[keys[0]] === "number";
  const continues = dragged && last?.key === keys[0] && time - last.time < ONE_GESTURE;
  const kept = steps.slice(0, continues ? at : at + 1).slice(-MOST_STEPS);
  // A drag that comes back to where it began is no step.
  if (same(kept.at(-1), settings)) return { steps: kept, at: kept.length - 1 };
  return { steps: [...kept, settings], at: kept.length, ...(dragged && { last: { key: keys[0], time } }) };
}

/** One step back (−1) or on (1); null where there is none. */
export function stepped({ steps, at }: Timeline, by: -1 | 1): Timeline | null {
  return steps[at + by] ? { steps, at: at + by } : null;
}
