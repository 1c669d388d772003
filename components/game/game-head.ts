import { untracked } from "@preact/signals-core";
import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import { choice, menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import { answerOf } from "./answer.ts";
import { chooseSubject } from "./chosen-subject.ts";
import type { GameStudy } from "./game-study.ts";

const WAYS = [
  ["speeds", "Keep speeds", "Leave gameplay alone, and change when and how fast the clips play to suit it."],
  ["clips", "Keep clips", "Leave the clips' timing alone, and change the speeds to suit them."],
  ["", "Only mine", "Propose nothing, and show only what you set with the sliders."],
] as const;

/** The answer, with the choice of character and of the kind of fix. */
export function gameHead(study: GameStudy): HTMLElement {
  const answer = html`<p class="gb-lead gb-lines" role="status">`;
  const characters = html`<span>`;
  const ways = choice(
    "Kind of fix",
    WAYS.map(([value, label]) => [value, label]),
    undefined,
    (value) => study.store.choose({ keep: (value as Keep) || null }),
  );
  for (const [i, button] of ways.querySelectorAll("button").entries()) button.title = WAYS[i][2];
  const element = html`<div class="card gb-row gb-game-head">${answer}${characters}${ways}</div>`;
  follow(element, () => ways.select(study.keep.value ?? ""));
  follow(element, () => {
    const [subjects, loaded] = [study.subjects.value, study.loaded.value];
    const choose = (name: string): void =>
      chooseSubject(study.store, subjects.find((each) => each.name === name) ?? subjects[0]);
    const list = menu("Game object", named(subjects.map(({ name }) => name)), loaded?.subject.name ?? "", choose);
    characters.replaceChildren(subjects.length > 1 ? list : "");
  });
  follow(element, () => {
    const loaded = study.loaded.value;
    void study.comparison.value;
    // The count of changes waits for the figures that go with it.
    if (loaded) answer.replaceChildren(untracked(() => answerOf(study, loaded)));
  });
  return element;
}
