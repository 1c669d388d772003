import { brief, capitalized, counted } from "../../core/format.ts";
import { theGoing } from "../../locomotion/game/fix/words.ts";
import { gapText } from "../../locomotion/game/play/playing.ts";
import type { MatchSlide } from "../../locomotion/game/study/slides.ts";
import { best } from "../../math/numbers.ts";
import { html } from "../dom.ts";
import type { Comparison, GameStudy, Loaded } from "./game-study.ts";

const worstOf = (matches: readonly MatchSlide[]): MatchSlide | undefined =>
  best(
    matches.filter(({ slide }) => slide !== null),
    ({ slide }) => slide ?? 0,
  );

const toReading = (text: string): HTMLElement => html`<a href="#reading">${text}</a>`;

/** The page's answer: why the character slides, and what the changes would make of that. */
export function answerOf(study: GameStudy, loaded: Loaded): Node {
  const { subject, set } = loaded;
  const name = html`<strong>${subject.name}</strong>`;
  if (!set) return html.fragment`None of the clips of ${name} can be played. ${toReading("See why")}.`;
  const comparison = study.comparison.value;
  if (comparison?.set !== set) return html.fragment`Playing ${name} as the game does…`;
  const { matches } = comparison.before;
  const asked = subject.questions.length;
  const ask = asked > 0 ? html.fragment` ${toReading(`Answer ${counted(asked, "question")}`)} about its scripts.` : "";
  const [gap] = matches.flatMap(({ gaps }) => gaps);
  const wrong = worstOf(matches.filter(({ mismatched }) => mismatched));
  const worst = wrong ?? worstOf(matches);
  if (!worst) {
    const cause = gap
      ? gapText(gap)
      : asked > 0
        ? "its scripts could not all be read"
        : "it never walks on planted feet";
    return html.fragment`The slide of ${name} cannot be worked out, since ${cause}.${ask || html.fragment` ${toReading("See what was read")}.`}`;
  }
  const slide = html`<strong>${brief(worst.slide)} m/s</strong>`;
  // An only pace may be no walk at all.
  const where = matches.length > 1 ? ` in ${theGoing(worst)}` : "";
  const state = wrong
    ? html.fragment`${name} slides ${slide}${where}: ${causeOf(wrong)}.`
    : html.fragment`${name} ${subject.character.rootMotion ? "is moved by its clips" : "moves at the speed that its clips are animated for"}${gap ? ", as far as can be told" : ""}. It slides ${slide} at most${where}, which comes from the clips and their blending.`;
  return html.fragment`${state} ${outlook(study, comparison, worst)}${ask}`;
}

function causeOf({ ground, carried, gap, fault }: MatchSlide): string {
  if (fault === "blend") return "its speed is right, but it mixes clips that are out of step";
  const sameWay = Math.abs(ground.speed - carried.speed) > gap / 2;
  return `the game moves it at ${brief(ground.speed)} m/s, but its clips are animated for ${brief(carried.speed)} m/s${sameWay ? "" : " in another direction"}`;
}

function outlook(study: GameStudy, { after }: Comparison, worst: MatchSlide): Node | string {
  const count = study.differences.length;
  const changes = (text: string): HTMLElement => html`<a href="#changes">${text}</a>`;
  const other = study.proposal.value?.fix?.otherwise?.[worst.label];
  if (count === 0 && other) {
    const [way, what] = other.keep === "clips" ? ["Keep clips", "speed"] : ["Keep speeds", "clips' timing"];
    const leaves = other.slide === null ? "" : html.fragment`, which leaves <strong>${brief(other.slide)} m/s</strong>`;
    return html.fragment`Only changing its ${what} helps: choose <strong>${way}</strong>${leaves}.`;
  }
  if (count === 0)
    return worst.mismatched && study.keep.value
      ? "No number mends that. The advice under the table says what does."
      : "";
  const same = after.matches.find(({ label }) => label === worst.label);
  const left = worstOf(after.matches.filter(({ mismatched }) => mismatched));
  const rest =
    left && left !== same ? ` ${capitalized(theGoing(left))} would still slide ${brief(left.slide)} m/s.` : "";
  return html.fragment`With ${changes(counted(count, "change"))} it would slide <strong>${brief(same?.slide)} m/s</strong>.${rest}`;
}
