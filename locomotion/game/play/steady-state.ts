// A game's character going one way at one speed, once every parameter and state has settled.

import { best, norm, sum } from "../../../math/numbers.ts";
import { createInput, type Input, RATE } from "../../motor/input.ts";
import type { ClipFeet } from "../../moveset/clip-feet.ts";
import { Probe } from "../../probe/probe.ts";
import { Tally } from "../../probe/tally.ts";
import type { Changed } from "../formula.ts";
import type { ClipNode, GraphNode } from "../graph.ts";
import { movedByClips } from "./game-clips.ts";
import type { GamePlayer } from "./game-player.ts";
import { type Gap, NEGLIGIBLE, type PlayedClip } from "./playing.ts";

export interface Going {
  pace: string;
  /** Radians to the left of the aim. A character that faces its travel turns to it. The default is 0. */
  heading?: number;
  /** How far the stick is over, from 0 to 1, which is the default. */
  stick?: number;
}

/** m/s in the character's space. */
export interface Velocity {
  left: number;
  ahead: number;
  speed: number;
}

export interface SteadyClip {
  node: ClipNode & GraphNode;
  weight: number;
  /** Against the clip as it was made, with all time scales and the blend's own keeping in step. */
  rate: number;
  /** What it would carry at that rate and full weight. */
  carried: Velocity;
  /** The m/s by which its speed could be lower or higher, at that rate. Infinity where its speed cannot be told. */
  doubt: [lower: number, higher: number];
}

export interface Steady {
  /** Those that have weight. */
  clips: SteadyClip[];
  /** How the character goes over the ground, and how the blend carries its feet. */
  ground: Velocity;
  carried: Velocity;
  /** If there are any, the rest is not what the game does. */
  gaps: Gap[];
}

/** Seconds: from rest until the slide is measured, and the least that it is measured for. */
const [LEAD_IN, MEASURED] = [2, 4];

/** The steady state, which poses nothing and so is quick. It leaves `player` in it. */
export function settled(player: GamePlayer, changed: Changed, going: Going): Steady {
  const { playing, set } = player;
  player.restart(changed, inputOf(going), going.pace);
  const clips = playing.clips.slice(0, playing.count).filter(({ weight }) => weight > NEGLIGIBLE);
  const mean = (of: (clip: PlayedClip) => Velocity): Velocity => {
    const part = (axis: "left" | "ahead"): number => sum(clips.map((clip) => clip.weight * of(clip)[axis]));
    return velocityOf(part("left"), part("ahead"));
  };
  const { right, forward } = playing.now.senses;
  const ground = movedByClips(set)
    ? mean(({ feet, rate }) => carriedBy(feet, feet.measure.authored ? rate : 0))
    : velocityOf(0 - right, forward);
  const carried = mean(({ feet, rate }) => carriedBy(feet, rate));
  return { clips: clips.map(steadyClip), ground, carried, gaps: [...playing.gaps] };
}

/**
 * The probe's m/s; null where there is a gap or no foot is planted.
 * It sets off from rest, since clips on clocks of their own stay as far out of step as that leaves them.
 */
export function steadySlide(player: GamePlayer, changed: Changed, going: Going): number | null {
  const [input, { playing }] = [inputOf(going), player];
  player.restart(changed);
  for (let i = 0; i < LEAD_IN * RATE; i++) player.advance(input, going.pace);
  player.settle(input, going.pace);
  const gait = best(playing.clips.slice(0, playing.count), ({ feet, weight }) => (feet.measure.travel ? weight : 0));
  const pass = gait ? gait.feet.clip.duration / Math.abs(gait.rate) : Infinity;
  const seconds = pass < 2 * MEASURED ? Math.ceil(MEASURED / pass) * pass : MEASURED;
  const probe = new Probe(player.poser);
  const tally = new Tally("", 0, probe);
  for (let i = 0; i <= seconds * RATE; i++) {
    player.step(input, going.pace);
    probe.observe();
    tally.add();
  }
  return playing.gaps.size > 0 ? null : tally.result().slide_mps;
}

/** What a clip carries at a play rate. */
export function carriedBy({ measure: { travel } }: ClipFeet, rate: number): Velocity {
  const [speed, heading] = [(travel?.speed ?? 0) * rate, travel?.heading ?? 0];
  return velocityOf(speed * Math.sin(heading), speed * Math.cos(heading));
}

export const velocityOf = (left: number, ahead: number): Velocity => ({ left, ahead, speed: norm(left, ahead) });

export const inputOf = ({ heading = 0, stick = 1 }: Going): Input => ({
  ...createInput(),
  x: stick * Math.sin(heading),
  z: stick * Math.cos(heading),
});

function steadyClip({ node, feet, weight, rate }: PlayedClip): SteadyClip {
  const { travel, speedRange, stays } = feet.measure;
  const [lower, higher] =
    travel && speedRange ? [travel.speed - speedRange.low, speedRange.high - travel.speed] : [0, 0];
  const doubt: SteadyClip["doubt"] =
    travel || stays ? [lower * Math.abs(rate), higher * Math.abs(rate)] : [Infinity, Infinity];
  return { node, weight, rate, carried: carriedBy(feet, rate), doubt };
}
