// A game's character as the game stands, and with the changes of `fix`.

import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import { theGoing } from "../../locomotion/game/fix/words.ts";
import type { Changed } from "../../locomotion/game/formula.ts";
import type { GameSet } from "../../locomotion/game/game-set.ts";
import { GamePlayer } from "../../locomotion/game/play/game-player.ts";
import { simulateGame } from "../../locomotion/game/play/game-run.ts";
import { type Going, inputOf } from "../../locomotion/game/play/steady-state.ts";
import { type TourLeg, tourOf } from "../../locomotion/game/study/tour.ts";
import { NO_CLIPS } from "../../project/game/game-slides.ts";
import { type GameSubject, messagesOf } from "../../project/game/game-subject.ts";
import { type BeforeAfter, type SlideRow, valueListing } from "./before-after.ts";
import type { CommandOf } from "./change-words.ts";
import { type Film, film } from "./film.ts";
import { fixCommand } from "./fix-command.ts";
import { animatorWork } from "./game-animator.ts";
import { designerWork } from "./game-designer.ts";
import { gamePlans, worstPace } from "./game-plan.ts";
import { programmerWork } from "./game-programmer.ts";
import { gameSummary } from "./game-summary.ts";
import { nothingToCompare } from "./nothing-to-compare.ts";
import { code, say, strong } from "./text.ts";

/** Seconds from rest until it is filmed, and for how long. */
const [LEAD_IN, FILMED] = [2, 2];

export interface GameQuestion {
  /** The character and those that share numbers with it, in the game's order. */
  sets: GameSet[];
  /** Without it the speeds are kept, unless only a change of speed helps. */
  keep?: Keep;
  /** The values from the Game page's sliders. */
  held: Changed;
  /** Whether the game has other characters than these, which a command should leave alone. */
  others: boolean;
}

/** With what a stage needs to play it. */
export interface GameBeforeAfter extends BeforeAfter {
  play?: { keep: Keep; changed: Changed; legs: TourLeg[] };
}

const SEE_WHY = say`The Game page and ${code("gaitbench fix")} say what could not be read, and how to fill it in.`;

/** It gives the first cause that is known. */
export function unplayable(subject: GameSubject): BeforeAfter {
  const messages = messagesOf(subject);
  const cause =
    messages.find(({ kind }) => kind === "missing" || kind === "lfs" || kind === "binary") ??
    messages.findLast(({ kind }) => kind === "unsupported");
  const first =
    cause && say`First mend this${cause.file !== undefined && say`, in ${code(cause.file)}`}: ${cause.text}`;
  return nothingToCompare(subject.name, NO_CLIPS, first ?? SEE_WHY);
}

/** Gives the comparison for any of the question's sets that can be played. */
export function gameBeforeAfter({ sets, keep, held, others }: GameQuestion): (set: GameSet) => GameBeforeAfter {
  const planOf = gamePlans(sets, held);
  const commandOf: CommandOf = (plan) => ({
    command: fixCommand({
      keep: plan.keep,
      character: others && sets.length === 1 ? plan.set.character.name : undefined,
      tried: Object.keys(held).length > 0,
    }),
    wider: sets.length > 1,
  });
  return (set) => {
    const { name } = set.character;
    const both = [planOf(set, "speeds"), planOf(set, "clips")];
    const onlySpeedHelps = both[0].changes.length === 0 && both[1].changes.length > 0;
    const [plan, other] = (keep ? keep === "clips" : onlySpeedHelps) ? both.toReversed() : both;
    const forced = onlySpeedHelps && plan.keep === "clips";
    const worst = worstPace(plan);
    if (!worst) return nothingToCompare(name, plan.paces[0]?.unjudged ?? "it never moves", SEE_WHY);
    if (plan.paces.every(({ before }) => before.ground.speed === 0 && !before.mismatched))
      return nothingToCompare(name, "nothing was found that moves it", SEE_WHY);
    const { changed, changes, paces } = plan;
    const { going } = worst.before;
    const [before, after] = [simulateGame(set), simulateGame(set, changed)];
    const segments = before.map(
      ({ played, game_mps }, i): SlideRow => ({ name: played.segment, slides: [game_mps, after[i].game_mps] }),
    );
    const ways = [worst, ...paces.filter((pace) => pace !== worst)].map(({ before }) => before);
    return {
      name,
      titles: ["As the game stands", "With the changes"],
      differs: changes.length > 0,
      summary: gameSummary(plan, worst, segments, forced),
      paces: paces.map(({ before, slides }) => ({ name: before.label, slides })),
      segments,
      scene: {
        name: paces.length > 1 ? theGoing(worst.before) : "steady motion",
        part: worst.before.label,
        films: [filmOf(set, {}, going), filmOf(set, changed, going)],
      },
      values: valueListing(
        changes.map(({ literal: { field, object, value }, to }) => [
          [`${field} of ${object}`],
          [String(value)],
          [strong(String(to))],
        ]),
      ),
      work: {
        programmer: programmerWork(plan, segments, commandOf),
        animator: animatorWork(plan, forced),
        designer: designerWork(plan, other, commandOf),
      },
      play: { keep: plan.keep, changed, legs: tourOf(ways) },
    };
  };
}

function filmOf(set: GameSet, changed: Changed, going: Going): Film {
  const [player, input] = [new GamePlayer(set, changed), inputOf(going)];
  return film(player.poser, () => player.step(input, going.pace), LEAD_IN, FILMED);
}
