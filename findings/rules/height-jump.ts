import { groups } from "d3-array";
import { wordsOf } from "../../core/words.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Role } from "../../locomotion/states/registry.ts";
import { best, clamp } from "../../math/numbers.ts";
import { floorShift } from "../survey/floor-shift.ts";
import { type Draft, grade, placeOf, popOf, type Rule, type Seen } from "../survey/rule.ts";
import { length } from "../survey/words.ts";

/** In legs, slight and plain. A crossfade of a tenth of a second passes off the first as a dip of the knees. */
const JUMP = [0.12, 0.2];

/** Which role hands over to which. */
const CHAINS: [Role, Role][] = [
  ["idle", "walk"],
  ["walk", "run"],
  ["idle", "jump"],
  ["jump", "idle"],
  ["run", "running-jump"],
  ["running-jump", "run"],
  ["idle", "jump-start"],
  ["jump-start", "fall"],
  ["fall", "land"],
  ["land", "idle"],
];

/** The last word of the names of a move in three parts, such as `Sit_Enter`, `Sit_Loop` and `Sit_Exit`. */
const PARTS = [/^(start|enter|begin)$/, /^(loop|idle)$/, /^(end|exit|stop)$/];

const NOT_WHOLE = /^(start|begin|up|down|end|land|to$|loop|idle|air|fall|run|walk|jacks)/;

interface Link {
  from: Seen;
  to: Seen;
  /** Metres on the character's skeleton. */
  heights: number[];
}

export const heightJump: Rule = {
  id: "height-jump",
  topic: "The moveset",
  rank: 250,
  causedBy: ["feet-above-floor", "feet-under-floor", "suspect-units"],
  ofCharacter: true,
  help: "The hips differ by 0.12 / 0.2 legs where one role hands over to the next, or between clips named like `Sit_Enter`, `Sit_Loop` and `Sit_Exit`. A jump start that opens in its crouch is only `info`.",
  check: ({ clips, character }) => {
    // An idle that is off the floor is given no role.
    const inRole = (role: Role): Seen | undefined =>
      clips.find((each) => each.role === role) ??
      (role === "idle" ? clips.find(({ intent }) => intent.idle && intent.grounded) : undefined);
    const idle = inRole("idle");
    const spare = clips.filter(isSpareJump).flatMap((jump) => [
      [idle, jump],
      [jump, idle],
    ]);
    const links = [...CHAINS.map((chain) => chain.map(inRole)), ...spare, ...namedChains(clips)].flatMap(
      ([from, to]) => (from && to ? linkOf(from, to, character.body) : []),
    );
    // A loop has no start or end of its own to be wrong.
    const blamed = ({ from, to }: Link): Seen => (cycles(to) && !cycles(from) ? from : to);
    const size = ({ heights }: Link): number => Math.abs(heights[1] - heights[0]);
    return groups(links, blamed).flatMap(([seen, own]): Draft | [] => {
      const link = best(own, size) as Link;
      const severity = grade(size(link) / character.rig.legLength, JUMP, seen.played);
      if (!severity) return [];
      const { from, to, heights } = link;
      // Game jumps are often cut to start in their crouch, so as to answer the button at once.
      const crouched = to.role === "jump-start" && heights[1] < heights[0];
      return {
        ...placeOf(seen.asset),
        severity: crouched ? "info" : severity,
        removes: popOf(size(link)),
        about: seen === from ? "end" : "start",
        time_s: seen === from ? seen.clip.duration : 0,
        title: "The hips pop from one clip to the next",
        message: `The hips ${heights[1] > heights[0] ? "rise" : "drop"} by ${length(size(link))} at once when ${from.asset.name} hands over to ${to.asset.name}.`,
        fix: [from.role, to.role].includes("fall")
          ? "Let physics own the height in the air: take the rise and the drop out of these clips, or match their hips where they meet."
          : "Match the hips' height where they meet, or crossfade for longer there.",
        evidence: () => ({
          kind: "bars",
          x: "Hip height where they meet (m)",
          bars: [from, to].map((each, i) => ({ name: each.asset.name, value: heights[i], flagged: each === seen })),
        }),
      };
    });
  },
};

/** A standing jump at the wrong height never meets the floor, and so is given no role. */
function isSpareJump({ asset, role, measure, facts: { hips } }: Seen): boolean {
  const rises = hips.high - Math.min(hips.first, hips.last) > JUMP[1] * asset.rig.legLength;
  if (role !== null || measure.travel || measure.upright < 0 || !rises) return false;
  const words = asset.hints.flatMap(wordsOf);
  return words.some((word) => /^jump/.test(word)) && !words.some((word) => NOT_WHOLE.test(word));
}

const cycles = (seen: Seen): boolean => seen.intent.loops && !isSpareJump(seen);

/** A loop can be left or joined at whichever of its heights is nearest. */
function linkOf(from: Seen, to: Seen, body: BakedFile): Link {
  const span = (seen: Seen, end: "first" | "last"): number[] =>
    (cycles(seen) ? (["low", "high"] as const) : [end, end]).map(
      (key) => (seen.facts.hips[key] + floorShift(seen.asset, body)) * seen.asset.scale,
    );
  const [a, b] = [span(from, "last"), span(to, "first")];
  const leaves = clamp(b[0], a[0], a[1]);
  return { from, to, heights: [leaves, clamp(leaves, b[0], b[1])] };
}

function namedChains(clips: readonly Seen[]): (Seen | undefined)[][] {
  const moves = new Map<string, Seen[]>();
  for (const seen of clips) {
    const words = wordsOf(seen.asset.name);
    const part = PARTS.findIndex((pattern) => pattern.test(words.at(-1) ?? ""));
    if (part < 0 || words.length < 2) continue;
    const stem = words.filter((word) => !PARTS.some((pattern) => pattern.test(word))).join(" ");
    moves.set(stem, Object.assign(moves.get(stem) ?? [], { [part]: seen }));
  }
  return [...moves.values()].flatMap(([start, loop, end]) => [
    [start, loop],
    [loop, end],
  ]);
}
