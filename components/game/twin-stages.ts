import { type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import { brief } from "../../core/format.ts";
import { legAt, type TourLeg, TourRun, tourOf } from "../../locomotion/game/study/tour.ts";
import { setText } from "../dom.ts";
import { follow } from "../reactive.ts";
import { stagePair } from "../stage/stage-pair.ts";
import { oncePainted } from "../state/painted.ts";
import type { Comparison, GameStudy } from "./game-study.ts";

export interface TwinStages {
  element: HTMLElement;
  /** The label of the way of going that is on the stages. */
  playing: ReadonlySignal<string>;
  visit(label: string): void;
}

const TITLES = ["As it is", "As it would be"];
/** Seconds into a way of going by which it has left some footprints. */
const UNDER_WAY = 1;

/** The character as it is beside as it would be, on one playhead and seen from one angle. */
export function twinStages(study: GameStudy): TwinStages {
  const { element, playhead, sides, reset } = stagePair(study.store, TITLES);
  const playing = signal("");
  const staged = oncePainted(study.store, () => study.comparison.value);
  let legs: TourLeg[] = tourOf([]);
  let shown: Comparison | undefined;
  for (const { replay } of sides) replay.stage.giveWayTo(study.comparison);

  playhead.listen(() => (playing.value = legAt(legs, playhead.time).name));
  follow(element, () => {
    const { before, after } = staged.value ?? {};
    for (const [i, judged] of [before, after].entries()) {
      const match = judged?.matches.find(({ label }) => label === playing.value);
      setText(
        sides[i].readout,
        match && match.slide !== null ? `${match.label}: slides ${brief(match.slide)} m/s` : "",
      );
    }
  });
  follow(element, () => {
    const next = staged.value;
    const body = next?.subject.body;
    if (!next || !body) return;
    untracked(() => {
      const another = next.set !== shown?.set;
      if (another) {
        legs = tourOf(next.before.matches);
        reset(legs);
        sides[0].replay.show({ body, begin: () => new TourRun(next.set, {}, legs) });
      }
      sides[1].replay.show({ body, begin: () => new TourRun(next.set, next.changed, legs) });
      shown = next;
    });
  });

  function visit(label: string): void {
    const leg = legs.find(({ name }) => name === label);
    if (leg) playhead.seek(leg.start_s + UNDER_WAY);
  }
  return { element, playing, visit };
}
