// How much a game's character slides in steady going: at each way that matters, and at every speed up to its top.

import { lerp, range } from "../../../math/numbers.ts";
import { goingsOf, playerFor } from "../fix/goings.ts";
import { type Match, matchOf } from "../fix/matches.ts";
import { type Changed, type Literal, literalsOf } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import { paceNames } from "../play/paces.ts";
import { type Going, settled, steadySlide } from "../play/steady-state.ts";
import { type ClipPlace, clipPlaces } from "./clip-places.ts";

export interface MatchSlide extends Match {
  /** The probe's m/s; null where it has gaps, or plants no foot. */
  slide: number | null;
}

/** What is shown of one set of values. */
export interface Judged {
  matches: MatchSlide[];
  places: ClipPlace[];
}

export interface SlideAtSpeed {
  pace: string;
  /** m/s over the ground, and of slide. */
  speed: number;
  slide: number;
  /** Whether it is the pace's own speed. */
  full: boolean;
}

type Trial = [changed: Changed, going: Going];

/** How many are tried below each pace's own. */
const SPEEDS = 10;

export function judge(set: GameSet, changed: Changed): Judged {
  const matches = goingsOf(set).map((named) => {
    const slide = steadySlide(playerFor(set), changed, named.going);
    return { ...matchOf(set, changed, named, () => slide), slide };
  });
  return { matches, places: clipPlaces(set, changed) };
}

/**
 * Straight ahead. Each upright pace covers the speeds from the next slower one's up to its own, and a crouch only its own.
 * They are reached by tilting the stick where the graph follows that, and else by giving the pace another speed.
 */
export function slideCurve(set: GameSet, changed: Changed): SlideAtSpeed[] {
  const player = playerFor(set);
  const speedOf = ([values, going]: Trial): number => settled(player, values, going).ground.speed;
  const fedBy = (going: Going): string =>
    settled(player, changed, going) && JSON.stringify(player.playing.now.parameters);
  const paces = paceNames(set.character).map((pace) => ({ pace, top: speedOf([changed, { pace }]) }));
  const upright = paces.filter(({ pace }) => pace !== "crouch");
  return paces.flatMap(({ pace, top }) => {
    const from = Math.max(0, ...upright.map((each) => (each.top < top ? each.top : 0)));
    const scaled = (literal: Literal, fraction: number): Trial => [
      { ...changed, [literal.id]: fraction * (changed[literal.id] ?? literal.value) },
      { pace },
    ];
    const literals = literalsOf(set.character.movement.paces.find(({ name }) => name === pace)?.speed ?? 0);
    const tilts = fedBy({ pace, stick: 0.5 }) !== fedBy({ pace });
    const literal = tilts ? undefined : literals.find((each) => speedOf(scaled(each, 0.5)) < top);
    const spread = pace !== "crouch" && top > 0 && (tilts || literal);
    const fractions = spread ? range(SPEEDS).map((i) => lerp(from / top, 1, (i + 0.5) / SPEEDS)) : [];
    return [...fractions, 1].flatMap((fraction) => {
      const trial: Trial = literal ? scaled(literal, fraction) : [changed, { pace, stick: fraction }];
      const [speed, slide] = [speedOf(trial), steadySlide(player, ...trial)];
      return slide === null ? [] : { pace, speed, slide, full: fraction === 1 };
    });
  });
}
