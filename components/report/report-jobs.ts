import type { BeforeAfter } from "../../exporters/before-after/before-after.ts";
import {
  type GameBeforeAfter,
  type GameQuestion,
  gameBeforeAfter,
} from "../../exporters/before-after/game-versions.ts";
import { type TunedQuestion, tunedBeforeAfter } from "../../exporters/before-after/tuned-versions.ts";
import { painterOf } from "../../exporters/pictures/painter.ts";
import type { Shot } from "../../exporters/pictures/shot.ts";
import type { Surface } from "../../exporters/pictures/surfaces.ts";
import { type AnimationSet, movesetsOf } from "../../locomotion/controller/animation-set.ts";

/** What the Report page asks of its worker. */
export class ReportJobs {
  /** `index` is the character's among the question's sets. */
  game({ question, index }: { question: GameQuestion; index: number }): GameBeforeAfter {
    return gameBeforeAfter(question)(question.sets[index]);
  }

  tuned({ question, animationSet }: { question: TunedQuestion; animationSet: AnimationSet }): BeforeAfter {
    return tunedBeforeAfter(question, movesetsOf(animationSet));
  }

  async paint({
    surfaces,
    parents,
    shots,
  }: {
    surfaces: Surface[];
    parents: number[];
    shots: Shot[];
  }): Promise<string[]> {
    return shots.map(await painterOf(surfaces, parents));
  }
}
