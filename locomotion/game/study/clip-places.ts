// Where a game's graph puts each of its gaits, against what that gait carries. Both are in m/s, so that they compare.

import { best, norm } from "../../../math/numbers.ts";
import { type ClipUse, clipUses } from "../clip-uses.ts";
import { type Changed, evaluate, type Situation } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import { type BlendNode, type GameClip, type GraphNode, nodesOf } from "../graph.ts";
import { feetOf } from "../play/game-clips.ts";
import { GamePlayer } from "../play/game-player.ts";
import { paceNames } from "../play/paces.ts";
import { carriedBy, type Going, type Steady, settled, type Velocity, velocityOf } from "../play/steady-state.ts";

export interface ClipPlace {
  clip: GameClip;
  /** Its threshold or position in the blend that follows the speed; empty where no such blend holds it. */
  position: number[];
  /** The velocity at which the game gives it all the weight. */
  at: Velocity;
  /** On its own, with its time scales; null where it cannot be played. */
  carries: Velocity | null;
}

type Point = [x: number, y: number];

interface Sample extends Steady {
  going: Going;
  now: Situation;
}

/** Less than this is no change of a blend's position. */
const STILL = 1e-6;

/** The clips that play on the move, with the others of their blends. */
export function clipPlaces(set: GameSet, changed: Changed): ClipPlace[] {
  const player = new GamePlayer(set, changed);
  const sample = (going: Going): Sample => ({
    ...settled(player, changed, going),
    going,
    now: structuredClone(player.playing.now),
  });
  const paces = paceNames(set.character);
  const headings = set.character.movement.facing === "aim" ? [0, Math.PI / 2, Math.PI, -Math.PI / 2] : [0];
  const samples = paces.flatMap((pace) => headings.map((heading) => sample({ pace, heading })));
  const rest = sample({ pace: paces[0], stick: 0 });
  return clipUses(set.character.graph).flatMap((use): ClipPlace[] => {
    const playing = best(samples, (each) => weightIn(each, use.node));
    const plays = playing !== undefined && weightIn(playing, use.node) > 0;
    const { now } = plays ? playing : (samples.at(-1) as Sample);
    const common = { clip: use.node.clip, carries: carriedAlone(set, use, now) };
    for (const { blend, point } of use.blends) {
      const within = samples.filter((each) => weightIn(each, blend) > 0);
      const position: Point = [evaluate(point.x, now), evaluate(point.y ?? 0, now)];
      const at = blend.method === "direct" ? null : velocityAt(position, blend, rest, within);
      if (at) return [{ ...common, position: position.slice(0, point.y === undefined ? 1 : 2), at }];
    }
    return plays ? [{ ...common, position: [], at: playing.ground }] : [];
  });
}

const weightIn = ({ clips }: Steady, node: GraphNode): number =>
  clips.reduce((total, clip) => total + (nodesOf(node).includes(clip.node) ? clip.weight : 0), 0);

function carriedAlone(set: GameSet, { node, timeScales }: ClipUse, now: Situation): Velocity | null {
  const feet = feetOf(set, node.clip);
  if (!feet) return null;
  const stretch = node.length === undefined ? 1 : feet.clip.duration / evaluate(node.length, now);
  return carriedBy(
    feet,
    [node.addedScale ?? 1, ...timeScales].reduce<number>((product, scale) => product * evaluate(scale, now), stretch),
  );
}

/**
 * The velocity that takes a blend to a position; null for a blend that does not follow the speed. Between the game's own
 * paces and past them it is interpolated, since a script may feed m/s, a fraction, or one constant for each pace.
 */
function velocityAt(position: Point, blend: BlendNode, rest: Sample, within: readonly Sample[]): Velocity | null {
  const at = ({ now }: Sample): Point => [evaluate(blend.x, now), evaluate(blend.y ?? 0, now)];
  const offset = ([x, y]: Point): Point => [x - at(rest)[0], y - at(rest)[1]];
  const upright = within.filter(({ going }) => going.pace !== "crouch");
  const moved = (heading: number): Sample[] =>
    upright.filter((each) => each.going.heading === heading && norm(...offset(at(each))) > STILL);
  const [[ahead], [left]] = [moved(0), moved(Math.PI / 2)];
  if (!ahead) return null;
  const [x, y] = offset(position);
  const along = (each: Sample): number => {
    const [dx, dy] = offset(at(each));
    return (x * dx + y * dy) / norm(dx, dy);
  };
  const knots = moved(0).map((each): Point => [norm(...offset(at(each))), each.ground.speed]);
  const [sideways, forward] = [left && blend.y !== undefined ? along(left) : 0, along(ahead)];
  const reach = norm(sideways, forward);
  const scale = reach > STILL ? interpolate(knots, reach) / reach : 0;
  return velocityOf(sideways * scale, forward * scale);
}

/** Straight between the origin and the knots, and in proportion past the last. */
function interpolate(knots: readonly Point[], x: number): number {
  let [x0, y0] = [0, 0];
  for (const [x1, y1] of knots.toSorted((a, b) => a[0] - b[0])) {
    if (x <= x1) return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
    [x0, y0] = [x1, y1];
  }
  return (y0 * x) / x0;
}
