// What is said of a mismatch, and of each change that mends one.

import { DOUBTS } from "../../../analysis/measure/doubt.ts";
import { capitalized, listed, percent } from "../../../core/format.ts";
import { round } from "../../../math/numbers.ts";
import { clipLabel } from "../clip-uses.ts";
import { type Changed, evaluate, type Literal } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import type { GameClip } from "../graph.ts";
import { feetOf } from "../play/game-clips.ts";
import type { SteadyClip } from "../play/steady-state.ts";
import { angleBetween, goingsOf, SAME_WAY } from "./goings.ts";
import { doubtfulClips, gaitsOf, type Match } from "./matches.ts";
import type { Purpose } from "./moves.ts";
import type { Replay } from "./replay.ts";

/** To two decimals, or to the three that it was typed with. */
export const figure = (value: number): string => String(round(value, round(value, 3) === round(value, 9) ? 3 : 2));

export const mps = (value: number): string => `${figure(value)} m/s`;

/** "the walk", "the walk (left)", or for a pace that has a script's own name, "the slow pace". */
export function theGoing({ label }: { label: string }): string {
  const [pace, way] = label.split(", ");
  return `the ${pace}${/^(walk|run|crouch|sprint|jog|dash|sneak)$/.test(pace) ? "" : " pace"}${way ? ` (${way})` : ""}`;
}

/** What moves, to begin a sentence with. A character's only pace is not named, since it may be no walk at all. */
export const mover = (set: GameSet, going: { label: string }): string =>
  goingsOf(set).length === 1 ? "It" : capitalized(theGoing(going));

export const timesRate = (rate: number): string => `${figure(Math.abs(rate))} times its own rate`;

/** In quotes. */
export const clipName = ({ character }: GameSet, clip: GameClip): string => `"${clipLabel(character, clip)}"`;

const weighed = (set: GameSet, clips: readonly SteadyClip[]): string =>
  listed(clips.map(({ node, weight }) => `${percent(weight)} ${clipName(set, node.clip)}`));

const heavyClips = ({ clips }: Match): SteadyClip[] =>
  clips.filter(({ weight }) => weight >= 0.005).toSorted((a, b) => b.weight - a.weight);

/** The speed of its clips' steps, as they are played. */
const animatedFor = (set: GameSet, match: Match): string =>
  `is animated for ${doubtfulClips(set, match).length > 0 ? "about " : ""}${mps(match.carried.speed)}`;

/** One sentence on how fast it goes, and how fast its clips do. */
export function matchText(set: GameSet, match: Match): string {
  const { ground, carried, fault } = match;
  const moves = `${mover(set, match)} moves at ${mps(ground.speed)}`;
  const heavy = heavyClips(match);
  const what = heavy.length === 1 ? clipName(set, heavy[0].node.clip) : `its blend of ${weighed(set, heavy)}`;
  if (fault === "blend") return `${moves}, on ${what}, which slides more than those clips do alone.`;
  if (gaitsOf(match).length === 0) return `${moves}, but ${what} stays on the spot.`;
  const retimed = heavy.length === 1 && Math.abs(Math.abs(heavy[0].rate) - 1) > 0.01;
  const played = retimed ? `, played at ${timesRate(heavy[0].rate)},` : "";
  const angle = ground.speed > 0 ? angleBetween(ground, carried) : 0;
  const aside =
    fault === "direction" || angle > SAME_WAY / 2
      ? `, and steps ${Math.round((angle * 180) / Math.PI)}° off that course`
      : "";
  return `${moves}, ${match.mismatched ? "but" : "and"} ${what}${played} ${animatedFor(set, match)}${aside}.`;
}

/** Why some clips have no one speed that would stop their feet sliding. */
export function inexactText(set: GameSet, clips: readonly SteadyClip[]): string {
  const texts = clips.map(({ node: { clip } }) => {
    const cause = feetOf(set, clip)?.measure.speedRange?.doubt;
    return `${clipName(set, clip)} has no exact speed${cause ? `, since ${DOUBTS[cause]}` : ""}`;
  });
  return [...new Set(texts)].join(", and ");
}

/** Why a number changes, from how its case was played before all the changes and after them. */
export function reasonFor(replay: Replay, literal: Literal, purpose: Purpose, before: Changed, after: Changed): string {
  const { kind, of, use } = purpose;
  const [was, is] = [replay.match(of, before), replay.match(of, after)];
  const [clip, going] = [clipName(of.set, use.node.clip), theGoing(of)];
  if (kind === "clear") return `It keeps ${clip} in its order in the blend, at the place of its own speed.`;
  if (kind === "land") {
    const { blend } =
      use.blends.find(({ point }) => JSON.stringify([point.x, point.y]).includes(JSON.stringify(literal.id))) ??
      use.blends[0];
    const now = replay.situation(of, after);
    const axes = blend.y === undefined ? [blend.x] : [blend.x, blend.y];
    const names = axes.map((axis) => (typeof axis === "object" && "parameter" in axis ? axis.parameter : "the blend"));
    const values = axes.map((axis) => Number(evaluate(axis, now).toPrecision(4)));
    const name = [...new Set(names.map((each) => each.replace(/:[xy]$/, "")))].join(", ");
    return `${capitalized(going)} puts ${name} at ${values.join(", ")}. With ${clip} there, it plays that clip alone.`;
  }
  const state = was.mismatched ? matchText(of.set, was) : `The other changes would upset ${going}.`;
  if (kind === "mix") return `${state} With ${clip} here, the blend ${animatedFor(of.set, is)}.`;
  const inexact = doubtfulClips(of.set, is);
  const chosen = replay.slide(of, after) === null ? "is approximate" : "is the one that slid least";
  const tried = inexact.length > 0 ? ` ${inexactText(of.set, inexact)}, so this value ${chosen}.` : "";
  if (kind === "speed") return `${state} With this it moves at ${mps(is.ground.speed)}.${tried}`;
  const gait = is.clips.find(({ node }) => node === use.node);
  const others = heavyClips(is).filter((other) => other !== gait);
  const inStep = others.length > 0 && use.blends.some(({ blend }) => blend.clock === "normalized");
  const dragged = inStep
    ? `. The number differs from that rate because the blend, which is ${weighed(of.set, others)}, keeps its clips in step`
    : "";
  const keepsUp = tried || inStep || is.fault === "speed" ? "" : ", which matches";
  return `${state} With this, ${clip} plays at ${timesRate(gait?.rate ?? 1)}${dragged}${keepsUp}.${tried}`;
}
