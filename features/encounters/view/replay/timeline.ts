import type { CreatureState } from "../../model/creature.ts";
import { TICKS } from "../../model/parameters/parameters.ts";
import type { Replay } from "../../model/study/replay.ts";

/** Seconds over which the search, which takes no time, is shown: its fill, its scoring, and then its site. */
export const [FILLING, SCORING, PRELUDE] = [1.6, 2.4, 3.6];
/** Seconds for which the end is held. */
const CODA = 1.5;

const NAMES: Record<CreatureState | "dead", string> = {
  dormant: "dormant",
  emerging: "emerges",
  fleeing: "flees",
  burrowing: "burrows",
  dead: "dead",
};

/** A replay's parts, for the scrubber. */
export function spansOf({ frames }: Replay): { name: string; duration_s: number }[] {
  const spans = [{ name: "search", duration_s: PRELUDE }];
  for (const { creature } of frames) {
    if (spans[spans.length - 1].name !== NAMES[creature.state])
      spans.push({ name: NAMES[creature.state], duration_s: 0 });
    spans[spans.length - 1].duration_s += 1 / TICKS;
  }
  spans[spans.length - 1].duration_s += CODA;
  return spans;
}
