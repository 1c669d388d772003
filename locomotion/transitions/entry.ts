// Where to cut into a clip so that the feet need the least moving.

import { Vector } from "../../math/mutable.ts";
import { norm, wrapAngle } from "../../math/numbers.ts";
import { type ClipFeet, readToe } from "../moveset/clip-feet.ts";
import type { GaitMove } from "../moveset/gaits.ts";
import { aloft, stepAt } from "./footwork.ts";
import { curveAt, type TransitionMove } from "./transition-move.ts";

/** One foot as it is shown, in the character's space. `aloft` is 0 on the ground and 1 in mid-swing. */
class ShownFoot {
  x = 0;
  y = 0;
  z = 0;
  aloft = 0;
  /** Where the idle has its toe. */
  readonly home = new Vector();
}

/** What a transition is wanted for, as the character sees it. Metres, m/s, and radians to the left. */
export class Need {
  /** Its present travel, and the travel that the input asks for, each from the facing that goes with it. */
  speedIn = 0;
  headingIn = 0;
  speedOut = 0;
  headingOut = 0;
  /** How far the facing has to turn, and how far the motor will go while it brakes. */
  turn = 0;
  braking = 0;
  stance = "stand";
  readonly feet: ShownFoot[];

  constructor(
    legs: number,
    readonly legLength: number,
  ) {
    this.feet = Array.from({ length: legs }, () => new ShownFoot());
  }
}

/** The best fit so far. */
export class Entry {
  move: TransitionMove | null = null;
  time = 0;
  cost = Infinity;
}

/** A clip suits within these radians of heading and of turn, this ratio of speeds, and this many times its braking distance. */
export const SUITS = { heading: 0.5, turn: 0.9, pace: 1.9, braking: 1.25 };
/** What each misfit costs, squared. A toe that is one leg's length out of place along the floor costs 1. */
const COST = {
  height: 8,
  aloft: 0.25,
  stranded: 30,
  braking: 0.5,
  pace: 0.4,
  angle: 0.5,
  second: 0.03,
  late: 0.5,
  longWay: 2,
  skipped: 0.5,
};
/** Seconds from a contact at which a foot is in mid-swing. */
export const MID_SWING = 0.12;
/** Seconds of swing that make a misplaced foot half as bad. */
const QUICK = 0.035;
/** Seconds until a clip has the feet. */
export const TAKING_OVER = 0.05;
/** Radians either side of half a turn within which neither way is the long one. */
const EITHER_WAY = 0.1;
/** A clip that comes in this many times faster than need be gives way to a slower one that suits. */
const FASTER = 1.3;
const ENTRIES_A_SECOND = 60;
const PHASES = 48;

const toe = new Vector();

/** Finds the move and the time in it that fit best. False if none suits. */
export function findEntry(out: Entry, moves: readonly TransitionMove[], need: Need): boolean {
  out.move = null;
  out.cost = Infinity;
  // The end of a run's stop may be a deep crouch, so a walk takes it only for want of its own.
  let slowest = Infinity;
  for (let i = 0; i < moves.length; i++)
    if (moveCost(moves[i], need) < Infinity) slowest = Math.min(slowest, moves[i].speedIn);
  for (let i = 0; i < moves.length; i++) {
    const move = moves[i];
    if (move.speedIn > FASTER * Math.max(slowest, need.speedIn)) continue;
    const unlike = moveCost(move, need);
    for (let time = move.first; time <= move.last && unlike < out.cost; time += 1 / ENTRIES_A_SECOND) {
      const cost = unlike + timeCost(move, time, need);
      if (cost >= out.cost) continue;
      out.move = move;
      out.time = time;
      out.cost = cost;
    }
  }
  return out.move !== null;
}

/** The phase, in cycles, at which a gait has its feet most like those shown. */
export function matchPhase(move: GaitMove, need: Need): number {
  let least = Infinity;
  let found = 0;
  for (let i = 0; i < PHASES; i++) {
    let cost = 0;
    for (let leg = 0; leg < move.legs; leg++)
      cost += footCost(move, leg, move.anchor + (i / PHASES) * move.period, need);
    if (cost >= least) continue;
    least = cost;
    found = i / PHASES;
  }
  return found;
}

/** By angle and pace. Infinity if it does not suit. */
export function moveCost(move: TransitionMove, need: Need): number {
  if (move.measure.stance !== need.stance) return Infinity;
  const turn = wrapAngle(need.turn - move.turn);
  // How far it would turn. About half a turn can go either way.
  const whole = Math.abs(move.turn + turn);
  if (whole > Math.PI + SUITS.turn) return Infinity;
  const angle = COST.angle * turn ** 2 + (whole > Math.PI + EITHER_WAY ? COST.longWay : 0);
  // A turn on the spot is scaled to any angle its way.
  if (move.kind === "turn") return (move.turn + turn) * move.turn > 0 ? angle : Infinity;
  const comes = move.speedIn > 0 ? wrapAngle(need.headingIn - move.headingIn) : 0;
  const goes = move.speedOut > 0 ? wrapAngle(need.headingOut - move.headingOut) : 0;
  const paceIn = move.speedIn > 0 ? Math.log(need.speedIn / move.speedIn) : 0;
  const paceOut = move.speedOut > 0 ? Math.log(need.speedOut / move.speedOut) : 0;
  // The end of a stop serves for any lower speed.
  const pace = Math.max(move.kind === "stop" ? paceIn : Math.abs(paceIn), Math.abs(paceOut));
  const room = SUITS.braking * curveAt(move, move.distance, move.halt);
  if (Math.abs(turn) > SUITS.turn || Math.max(Math.abs(comes), Math.abs(goes)) > SUITS.heading) return Infinity;
  if (pace > Math.log(SUITS.pace) || need.braking > room) return Infinity;
  return angle + COST.angle * (comes ** 2 + goes ** 2) + COST.pace * (Math.min(1, paceIn ** 2) + paceOut ** 2);
}

/** By the feet, and by the distance that is left. */
function timeCost(move: TransitionMove, time: number, need: Need): number {
  const { legLength, braking } = need;
  const brakes = move.speedIn > 0;
  const spare = brakes ? curveAt(move, move.distance, move.halt) - curveAt(move, move.distance, time) - braking : 0;
  let cost = brakes ? COST.second * (move.exit - time) : COST.late * (time - move.first);
  // What a late entry skips of a turn has to be made up in the rest of it.
  cost += COST.braking * (spare / legLength) ** 2 + COST.skipped * curveAt(move, move.route.yaw, time) ** 2;
  for (let leg = 0; leg < move.legs; leg++) {
    cost += footCost(move, leg, time, need);
    const footwork = move.feet[leg];
    const { steps } = footwork;
    const next = stepAt(footwork, time);
    const { x, z, home } = need.feet[leg];
    // A foot with no step left stays where it is, and one at the end of a swing cannot be moved far.
    let seconds = 0;
    if (next < steps.length) {
      const left = next + 1 - curveAt(move, footwork.progress, time);
      seconds = Math.min(
        Math.max(0, steps[next].land - time - 2 * TAKING_OVER),
        (steps[next].land - steps[next].lift) * Math.min(1, 2 * left),
      );
    }
    if (move.kind === "stop" && next >= steps.length - 1) {
      toe.set(home.x + braking * Math.sin(need.headingIn), 0, home.z + braking * Math.cos(need.headingIn));
      cost += COST.stranded * ((norm(toe.x - x, toe.z - z) / legLength) * (QUICK / (QUICK + seconds))) ** 2;
    }
  }
  return cost;
}

function footCost(feet: ClipFeet, leg: number, time: number, need: Need): number {
  const shown = need.feet[leg];
  readToe(toe, feet, leg, time);
  const apart = (toe.x - shown.x) ** 2 + (toe.z - shown.z) ** 2 + COST.height * (toe.y - shown.y) ** 2;
  return apart / need.legLength ** 2 + COST.aloft * (aloft(feet, leg, time, MID_SWING) - shown.aloft) ** 2;
}
