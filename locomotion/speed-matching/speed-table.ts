import { lerp, range } from "../../math/numbers.ts";
import { LEAST_STRIDE_RATIO, movingWeight, paceOf } from "../blend/blend-space.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { Tuning } from "../parameters/parameters.ts";

/** How to play the forward gaits at one ground speed, so that the feet keep up with the ground. */
export interface SpeedRow {
  speed_mps: number;
  /** 0 is the idle, 1 the walk, 2 the next pace, and so on. Neighbours are blended in proportion, and in phase. */
  blend_position: number;
  /** On the blend's own cycle, which is the weighted mean of its gaits' cycles. The idle is left out of that mean. */
  play_rate: number;
  /** Gait cycles a second. */
  cycle_hz: number;
}

/** Rows between two speeds at which something changes. The rate is not linear there, so an engine needs several. */
const ROWS_BETWEEN = 8;
/** Where a line between two rows misses by more than this fraction, their gap is halved, up to so many times. */
const TOLERANCE = 0.005;
const HALVINGS = 4;

/**
 * The blend and the play rate from standing to beyond the top speed, to be interpolated in an engine. Blended gaits
 * travel Σ w·stride / Σ w·cycle, so thresholds at the clips' own speeds would still slide.
 */
export function speedTable(moveset: Moveset, tuning: Tuning): SpeedRow[] {
  const { gaits, walk, run } = moveset;
  const scale = tuning["move.speedScale"];
  const [from, to] = [tuning["blend.runFrom"], tuning["blend.runAt"]];
  const paces = gaits.map(({ forward: { speed } }) =>
    speed >= run.speed ? (to * speed) / run.speed : lerp(from, to, (speed - walk.speed) / (run.speed - walk.speed)),
  );
  const own = [tuning["blend.idleBelow"], tuning["blend.walkAt"], tuning["move.walkSpeed"], tuning["move.runSpeed"]];
  const inner = [0, ...own, from, ...paces].map((speed) => Number((speed * scale).toFixed(4)));
  const knots = [...new Set([...inner, 1.5 * Math.max(...inner)])].sort((a, b) => a - b);
  const speeds = knots.flatMap((speed, i) =>
    i === 0 ? [speed] : range(ROWS_BETWEEN).map((k) => lerp(knots[i - 1], speed, (k + 1) / ROWS_BETWEEN)),
  );
  const upTo = (slower: SpeedRow, faster: SpeedRow, halvings: number): SpeedRow[] => {
    const middle = rowAt(moveset, tuning, (slower.speed_mps + faster.speed_mps) / 2);
    const missed = (["blend_position", "play_rate", "cycle_hz"] as const).some(
      (key) => Math.abs((slower[key] + faster[key]) / 2 - middle[key]) > TOLERANCE * middle[key],
    );
    if (!missed || halvings === 0 || slower.blend_position < 1) return [faster];
    return [...upTo(slower, middle, halvings - 1), ...upTo(middle, faster, halvings - 1)];
  };
  const rows = speeds.map((speed) => rowAt(moveset, tuning, speed));
  return rows.flatMap((row, i) => (i === 0 ? [row] : upTo(rows[i - 1], row, HALVINGS)));
}

function rowAt(moveset: Moveset, tuning: Tuning, speed: number): SpeedRow {
  const position = movingWeight(speed, tuning) * (1 + paceOf(moveset, tuning, speed));
  // One position cannot show the idle and the run at once, as the controller may, so the rate is for what it does show.
  const [moving, pace] = [Math.min(1, position), Math.max(0, position - 1)];
  const [slower, faster] = [Math.floor(pace), Math.ceil(pace)].map((i) => moveset.gaits[i].forward);
  const [stride, period] = [lerp(slower.stride, faster.stride, pace % 1), lerp(slower.period, faster.period, pace % 1)];
  const cycles = speed / (stride * Math.max(moving, LEAST_STRIDE_RATIO));
  return { speed_mps: speed, blend_position: position, play_rate: cycles * period, cycle_hz: cycles };
}
