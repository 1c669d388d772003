// What is said besides the changes: what no number of the files can mend, and what to look at afterwards.

import { brief, listed, percent } from "../../../core/format.ts";
import { round } from "../../../math/numbers.ts";
import type { ClipUse } from "../clip-uses.ts";
import { type Changed, evaluate, type Formula, type Literal, literalsOf, type Place, termsOf } from "../formula.ts";
import { clipKey, type GameSet } from "../game-set.ts";
import { type BlendPoint, nodesOf } from "../graph.ts";
import { movedByClips } from "../play/game-clips.ts";
import type { SteadyClip } from "../play/steady-state.ts";
import { angleBetween, SAME_WAY } from "./goings.ts";
import { gaitUses, rateLiterals, valuesBehind } from "./knobs.ts";
import { doubtfulClips, gaitsOf, type Match, mainGait, ownSlide } from "./matches.ts";
import { ALONE, type Keep, type Moves, valueIn } from "./moves.ts";
import { type Case, NATURAL_RATE, type Replay } from "./replay.ts";
import { goesElsewhere, isBeyondDoubt, MOST_RATE } from "./search.ts";
import { clipName, figure, inexactText, mover, mps, theGoing, timesRate } from "./words.ts";

const IN_STEP = {
  unity: "cut them to the same number of steps, and give one a Cycle Offset so that both start on the same foot",
  godot: "turn on Use Custom Timeline and Stretch Time Scale in each, with one Timeline Length, and Sync in the blend",
};

const BAKED = {
  unity: "Turn off Bake Into Pose under Root Transform Position (XZ) in its import settings.",
  godot: "Export it in place, or make its root bone the Root Motion Track.",
};

/** What to do by hand about a case that the changes leave mismatched. */
export function byHand(replay: Replay, moves: Moves, keep: Keep, one: Case, changed: Changed): string {
  const { set } = one;
  const match = replay.match(one, changed);
  const gait = mainGait(match);
  const posed = match.clips.find(
    ({ node: { clip } }) => clip.travel === "posed" && set.clips[clipKey(clip)].rootMotion,
  );
  if (posed && !gait)
    return `${clipName(set, posed.node.clip)} keeps its travel in the pose, so the model leaves its place and snaps back. ${BAKED[set.engine]}`;
  if (movedByClips(set))
    return match.fault === "blend"
      ? `With root motion the clips set the speed, so no number is changed. Feed the blend a value at which one clip plays alone, or ${IN_STEP[set.engine]}.`
      : "With root motion the clips set the speed, so no number is changed. Give each clip that it plays root motion of its own.";
  if (!gait) return "No play rate mends that. Have it play a clip that walks or runs at that pace.";
  if (goesElsewhere(match))
    return "No number mends that. Check the sign and the axis of what the script feeds the blend, and the way that the model faces.";
  if (!isBeyondDoubt(one, match))
    return `${inexactText(set, doubtfulClips(set, match))}, and no other value slides clearly less. Pin the feet in the clip, give it root motion, or use the foot lock.`;
  const scripted = gaitUses(set).some(({ node, point }) => node === gait.node && point?.place);
  const idles = match.clips.some(({ carried, weight }) => carried.speed === 0 && weight > 1 - ALONE);
  if ((match.fault === "blend" && gaitsOf(match).length === 1) || (scripted && idles))
    return playAlone(replay, one, changed, gait);
  if (match.fault === "blend")
    return `No position can be moved so that one clip plays alone. Feed the blend a value at which one does, or ${IN_STEP[set.engine]}.`;
  if (match.fault === "direction" || angleBetween(match.ground, match.carried) > SAME_WAY)
    return "No speed or play rate mends a difference in direction. Turn the clip in its import settings or its file, or give that direction a clip of its own.";

  return closeTheGap(replay, moves, keep, one, changed, gait);
}

/** For a gait that is mixed with an idle, because the pace stops short of its place in the blend. */
function playAlone(replay: Replay, one: Case, changed: Changed, gait: SteadyClip): string {
  const { set } = one;
  const clip = clipName(set, gait.node.clip);
  const { blend, point } = gaitUses(set).find(({ node }) => node === gait.node) ?? {};
  const { ground } = replay.steady(one, changed);
  const alone = ownSlide(set, { ...replay.steady(one, changed), clips: [{ ...gait, weight: 1 }] });
  const gain = `That would leave at least the ${brief((alone * ground.speed) / gait.carried.speed)} m/s that the clip itself slides at that speed.`;
  if (!blend || !point?.place)
    return `No position can be moved so that ${clip} plays alone. Feed the blend a value at which it does, and run fix again. ${gain}`;
  const now = structuredClone(replay.situation(one, changed));
  const at = ({ x, y }: Pick<BlendPoint, "x" | "y">): string =>
    y === undefined ? figure(evaluate(x, now)) : `(${figure(evaluate(x, now))}, ${figure(evaluate(y, now))})`;
  const used = [point.x, point.y ?? 0].flatMap(literalsOf).map(({ id }) => id);
  const speed = set.character.movement.paces.find(({ name }) => name === one.going.pace)?.speed ?? 0;
  const bears = ({ id, value }: Literal): boolean =>
    replay.steady(one, { ...changed, [id]: 2 * (changed[id] ?? value) }).ground.speed !== ground.speed;
  const others = valuesBehind(set.character, speed).filter((literal) => !used.includes(literal.id) && bears(literal));
  const names = [...new Set(others.map(({ field, file, line }) => `${field} (${file}:${line})`))];
  const cause =
    used.length > 0 && names.length > 0 ? `It leaves out ${listed(names)}, which the speed depends on. ` : "";
  return `${point.place.file}:${point.place.line} puts ${clip} at ${at(point)} in the blend, and this pace reaches ${at(blend)}. ${cause}Have that line work out ${at(blend)} from the same numbers as the speed, and run fix again. ${gain}`;
}

/** For a case whose clips go its way, at another speed. */
function closeTheGap(replay: Replay, moves: Moves, keep: Keep, one: Case, changed: Changed, gait: SteadyClip): string {
  const { set } = one;
  const match = replay.match(one, changed);
  const clip = clipName(set, gait.node.clip);
  const factor = match.ground.speed / match.carried.speed;
  const rate = factor * Math.abs(gait.rate);
  if (keep === "speeds" && Math.max(rate, 1 / rate) > MOST_RATE)
    return `${clip} would have to play at ${timesRate(rate)}, which is too ${rate > 1 ? "fast" : "slow"} to pass for walking or running. Use a ${rate > 1 ? "faster" : "slower"} clip, or check the model's scale.`;
  const nudge = (literal: Literal): Changed => ({ ...changed, [literal.id]: 1.1 * valueIn(literal, changed) });
  const lever = moves
    .levers(one, changed)
    .find(({ literal }) => replay.retimedIdles(set, changed, nudge(literal)).length === 0);
  if (lever) {
    const { object, field, whole } = lever.literal;
    const nudged = nudge(lever.literal);
    const sharers = replay.cases
      .filter((other) => other !== one && replay.signature(other, changed) !== replay.signature(other, nudged))
      .map((other) => (other.set === set ? theGoing(other) : `${other.set.character.name}'s ${other.label}`));
    const shared = `${field} of ${object} also serves ${listed(sharers)}`;
    if (lever.literal.id in moves.held)
      return `${field} of ${object} stays as you set it. Reset it to have a value proposed.`;
    if (whole) return `${field} of ${object} can hold only a whole number. Make it a float, and run fix again.`;
    if (sharers.length === 0) return `No value of ${field} of ${object} was found to slide less when it was played.`;
    if (keep === "clips") return `${shared}. Give ${theGoing(one)} a speed of its own, ${mps(match.carried.speed)}.`;
    return `${shared}. ${ownRate(set, match, gait)}`;
  }
  if (keep === "clips")
    return `No number was found that sets its speed alone. Have the script move it at ${mps(match.carried.speed)}.`;
  const use = gaitUses(set).find(({ node }) => node === gait.node);
  const script = use && scriptedAt(set, use);
  if (script)
    return `A script sets its play rate, at ${script.file}:${script.line}. Multiply what it sets by ${figure(factor)} at this pace.`;
  const held = use && rateLiterals(set.character, use).some(({ text }) => text);
  const why = held
    ? `The number that sets the play rate of ${clip} also sets the idle's, or is one of the game's speeds.`
    : `No number in the files sets the play rate of ${clip}.`;
  if (set.engine === "unity") return `${why} Have it play ${figure(factor)} times as fast as it does now.`;
  // Only an AnimationPlayer's machine has no name.
  const bare = nodesOf(set.character.graph).some((node) => node.kind === "machine" && node.name === "");
  if (bare)
    return `${why} Give the script's call for it a speed: play("${gait.node.clip.name}", -1, ${figure(factor)}), or that many times any that it has.`;
  return `${why} In the AnimationTree, put a TimeScale node after it, with a scale of ${figure(factor)}. In a blend space or a state machine, that takes a BlendTree around the two.`;
}

/** Where a script gives one of a clip's time scales a value that changes as the character moves. */
function scriptedAt({ character: { graph, movement } }: GameSet, { timeScales }: ClipUse): Place | undefined {
  const varies = (formula: Formula): boolean => termsOf(formula).some((term) => "sense" in term || "pace" in term);
  const fed = timeScales.flatMap(termsOf).flatMap((term) => ("parameter" in term ? term.parameter : []));
  const setter =
    movement.feeds.find(({ parameter, value }) => fed.includes(parameter) && varies(value)) ??
    nodesOf(graph).find((node) => node.kind === "timeScale" && timeScales.includes(node.scale) && varies(node.scale));
  return setter?.place;
}

/** How a case is played without the changes, and with them. */
export interface Altered {
  before: Match;
  after: Match;
}

/** What to look at in a case that the changes have altered. What it has in common with `all` the character's is said alike for each. */
export function cautions(set: GameSet, keep: Keep, one: Altered, all: readonly Altered[]): string[] {
  const gait = mainGait(one.after);
  if (!gait) return [];
  const rateOf = (match: Match): number => Math.abs(mainGait(match)?.rate ?? 1);
  const looks = ({ before, after }: Altered): "fast" | "slow" | null => {
    const rate = round(rateOf(after), 2);
    if (keep !== "speeds" || Math.abs(rate / rateOf(before) - 1) <= 0.05) return null;
    return rate > NATURAL_RATE.high ? "fast" : rate < NATURAL_RATE.low ? "slow" : null;
  };
  const look = looks(one);
  const alike = all.flatMap((other) => (looks(other) === look && mainGait(other.after)) || []);
  const pace = set.character.movement.paces.find(({ name }) => name === one.after.going.pace);
  const change = one.after.ground.speed / one.before.ground.speed - 1;
  return [
    look && unnaturalText(set, alike, look === "fast"),
    Math.abs(change) > 0.25 &&
      !one.after.going.heading &&
      `${mover(set, one.after)} would be ${percent(Math.abs(change))} ${change > 0 ? "faster" : "slower"}, which players will feel.`,
    pace?.certainty === "likely" &&
      `The speed of ${theGoing({ label: pace.name })} could not be read for certain, so check it first. ${pace.reason}`.trim(),
  ].filter((text) => typeof text === "string");
}

function unnaturalText(set: GameSet, gaits: readonly SteadyClip[], fast: boolean): string {
  const names = [...new Set(gaits.map(({ node }) => clipName(set, node.clip)))];
  const rates = gaits.map(({ rate }) => Math.abs(rate));
  const span = [...new Set([Math.min(...rates), Math.max(...rates)].map(figure))].join(" to ");
  const [its, clips] = names.length > 1 ? ["their", "clips"] : ["its", "clip"];
  const other = `${names.length > 1 ? "" : "a "}${fast ? "faster" : "slower"} ${clips}`;
  return `${listed(names, 5)} would play at ${span} times ${its} own rate, which looks ${fast ? "frantic" : "like slow motion"}. The game moves it much ${fast ? "faster" : "slower"} than the ${clips} ${names.length > 1 ? "were" : "was"} made for: use ${other}, or change the speed with --keep clips.`;
}

function ownRate(set: GameSet, { ground, carried }: Match, gait: SteadyClip): string {
  const [clip, factor] = [clipName(set, gait.node.clip), figure(ground.speed / carried.speed)];
  const how =
    set.engine === "unity"
      ? "give its state a Multiplier parameter, and have the script set that"
      : "have the script set a TimeScale node after it, or the AnimationPlayer's speed_scale,";
  return `Here ${clip} must play ${factor} times as fast as that makes it: ${how} to ${factor} at this pace, and to 1 otherwise.`;
}

export const idleText = ({ set }: Case, { node, rate }: SteadyClip): string =>
  `The time scale that changes is the idle's too, so ${clipName(set, node.clip)} would play at ${timesRate(rate)}. To leave it alone, give each gait a time scale of its own.`;
