import { InputError } from "../../../../core/errors.ts";
import { clamp, largest, range, smallest } from "../../../../math/numbers.ts";
import type { Creature, CreatureState } from "../creature.ts";
import type { Seat } from "../director.ts";
import type { Reason } from "../outcome.ts";
import { TICKS } from "../parameters/parameters.ts";
import { CANDIDATE, type Search } from "../placing/search.ts";
import type { Player } from "../play/player.ts";
import type { Point } from "../world/ray.ts";
import { directorOf, routesOf, type Study } from "./study.ts";

/** A cell that the search admitted or sampled. `verdict` is as in `Search`, and only a candidate has a score. */
export interface ReplayCell extends Point {
  depth: number;
  verdict: number;
  score: number;
}

export interface ReplayFrame {
  player: Point & { place: Player["place"] };
  /** `ticks` is how long it has been in its state. */
  creature: Point & { state: CreatureState | "dead"; ticks: number };
}

/** One placement, as plain data. Positions are the cave's: x and z whole at a cell's middle, and y at its floor. */
export interface Replay {
  site: Point;
  cells: ReplayCell[];
  /** Where the player had lately stood, oldest first. */
  trail: Point[];
  /** One for each tick, from the placement until the creature is gone or has burrowed. They follow whoever it was placed for. */
  frames: ReplayFrame[];
  /** The frame at which the outcome was sampled. */
  outcome: { frame: number; reason: Reason };
  /** The blocks around all that. Cell (x, y, z) from `origin` is at `(x * size.z + z) * size.y + y`. */
  rock: { origin: Point; size: Point; blocks: Uint8Array };
}

/** Blocks shown beyond the fill, the site and the walk. */
const MARGIN = 8;
/** No rock is shown further than this from the site, however far the player goes. */
const FURTHEST = 200;

/** Runs a study's run again, up to one of its placements, and then records every tick. */
export function replayOf(study: Study, run: number, placement: number): Replay {
  let [count, over] = [0, false];
  let found: (Pick<Replay, "site" | "cells" | "trail"> & { seat: Seat; creature: Creature }) | undefined;
  let outcome: Replay["outcome"] | undefined;
  const frames: ReplayFrame[] = [];
  const director = directorOf(study, run, {
    placed(seat, creature, search) {
      if (count++ !== placement) return;
      const trail = trailOf(seat.player, director.tick, study.tuning["director.trailTime"]);
      found = { seat, creature, site: pointOf(creature), cells: search ? cellsOf(search) : [], trail };
    },
    ended(_, creature, reason) {
      if (creature === found?.creature) outcome = { frame: frames.length, reason };
    },
    ticked({ tick, creatures }) {
      if (!found) return;
      const { creature, seat } = found;
      const state = creature.isDead(tick) ? "dead" : creature.state;
      frames.push({
        player: { ...pointOf(seat.player), place: seat.player.place },
        creature: { ...pointOf(creature), state, ticks: tick - creature.since },
      });
      over = !!outcome && (creature.state === "dormant" || !creatures.includes(creature));
    },
  });
  while (!over && !director.finished) director.step(found ? director.tick + 1 : director.nextTick());
  if (!found || !outcome) throw new InputError(`Run ${run} has no placement ${placement}.`);
  const { site, cells, trail } = found;
  const rock = rockAround(study, run, [site, ...cells, ...frames.map(({ player }) => player)]);
  return { site, cells, trail, frames, outcome, rock };
}

const pointOf = ({ x, y, z }: Point): Point => ({ x, y, z });

const cellsOf = ({ count, x, y, z, depth, verdict, score }: Search): ReplayCell[] =>
  range(count).map((i) => ({
    x: x[i],
    y: y[i],
    z: z[i],
    depth: depth[i],
    verdict: verdict[i],
    score: verdict[i] === CANDIDATE ? score[i] : 0,
  }));

function trailOf({ trail }: Player, tick: number, seconds: number): Point[] {
  const first = trail.indexAt(tick - seconds * TICKS);
  return range(trail.indexAt(tick) - first + 1).map((i) => {
    const [x, y, z] = trail.cells.subarray(trail.slotOf(first + i));
    return { x, y, z };
  });
}

/** The site is the first of the points. */
function rockAround(study: Study, run: number, points: readonly Point[]): Replay["rock"] {
  const { cave } = routesOf(study, run);
  const [origin, size] = [pointOf(points[0]), pointOf(points[0])];
  for (const axis of ["x", "y", "z"] as const) {
    const middle = points[0][axis];
    const values = points.map((point) => clamp(point[axis], middle - FURTHEST, middle + FURTHEST));
    origin[axis] = Math.floor(smallest(values)) - MARGIN;
    size[axis] = Math.ceil(largest(values)) + MARGIN + 1 - origin[axis];
  }
  const blocks = new Uint8Array(size.x * size.y * size.z);
  let at = 0;
  for (let x = 0; x < size.x; x++)
    for (let z = 0; z < size.z; z++)
      for (let y = 0; y < size.y; y++) blocks[at++] = cave.at(origin.x + x, origin.y + y, origin.z + z);
  return { origin, size, blocks };
}
