// What was read from a game's scripts and how surely, with the means to answer what was not, or to correct it.

import { brief, precise } from "../../core/format.ts";
import { cruising } from "../../locomotion/game/clip-uses.ts";
import { literalsOf } from "../../locomotion/game/formula.ts";
import { formulaText, SENSE_TEXTS } from "../../locomotion/game/formula-text.ts";
import type { GameCharacter, GameMessage } from "../../locomotion/game/game.ts";
import { type Certainty, type Feed, type Reading, STATE_PACES } from "../../locomotion/game/movement.ts";
import { paceNames } from "../../locomotion/game/play/paces.ts";
import { FEEDS, type GameSettings } from "../../project/file/game-schema.ts";
import { loopingStates, mainMachine } from "../../project/game/chosen-states.ts";
import { type GameSubject, gameSettingsOf, messagesOf } from "../../project/game/game-subject.ts";
import { menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { GameStudy } from "./game-study.ts";
import { placeText } from "./place-text.ts";

const CERTAINTIES: Record<Certainty | "unread", string> = {
  read: "read",
  likely: "likely",
  told: "you said so",
  unread: "not known",
};

const FEED_TEXTS = { ...SENSE_TEXTS, fraction: "its speed ÷ its top speed" };
const CONSTANT = "constant";
const LONGEST_FORMULA = 60;

type Said = Omit<Reading, "certainty"> & { certainty: keyof typeof CERTAINTIES };

export function readingCard(study: GameStudy): HTMLElement {
  const element = html`<div>`;
  follow(element, () => {
    const subject = study.loaded.value?.subject;
    if (!subject) return;
    // Answers come with a new subject, and sliders' values must not redraw the fields.
    const told = gameSettingsOf(study.store.editor.project.peek(), subject.name);
    const { scene, graphFile, model, scale, rootMotion } = subject.character;
    const heads = ["What", "Is", "How sure", "Where", "Your answer"].map(
      (label) => html`<th scope="col">${label}</th>`,
    );
    const rows = [
      ...paceRows(study, subject, told),
      ...stateRows(study, subject, told),
      ...feedRows(study, subject, told),
    ];
    element.replaceChildren(
      html`<p class="gb-hint">${subject.name} is in ${placeText({ file: scene })}, and plays ${placeText({ file: graphFile })} on ${placeText({ file: model ?? undefined }) || "an unknown model"}${brief(scale) === brief(1) ? "" : ` at scale ${brief(scale)}`}${rootMotion ? ", with root motion" : ""}. Its scripts were read as text, and never run.</p>`,
      html`<table class="gb-game-table gb-reading-table" aria-label="What was read"><thead><tr>${heads}</tr></thead><tbody>${rows}</tbody></table>`,
      messageList([...messagesOf(subject), ...(study.store.library?.game?.messages ?? [])]),
    );
  });
  return element;
}

export const messageList = (messages: readonly GameMessage[]): HTMLElement =>
  html`<ul class="gb-problems">${messages.map((each) => html`<li data-kind=${each.kind}>${each.file ? html.fragment`${placeText(each, true)}: ` : ""}${each.text}</li>`)}</ul>`;

function row(what: string, is: Node | string, { certainty, reason, place }: Said, answer: Node): HTMLElement {
  return html`<tr data-certainty=${certainty}><th scope="row">${what}</th><td>${is}</td>
    <td><span class="gb-tag">${CERTAINTIES[certainty]}</span> ${certainty === "told" ? "" : reason}</td><td>${placeText(place)}</td><td>${answer}</td></tr>`;
}

function paceRows(
  study: GameStudy,
  { character, questions }: GameSubject,
  { speeds = {} }: GameSettings,
): HTMLElement[] {
  const { paces } = character.movement;
  const field = (name: string): Node => {
    const input = numberInput(`${name} speed`, Object.hasOwn(speeds, name) ? speeds[name] : undefined, (value) =>
      study.edit(["speeds", name], value),
    );
    input.min = "0.01";
    return html.fragment`${input} m/s`;
  };
  const known = paces.map((pace) => {
    const from =
      pace.certainty === "told" ? [] : [...new Map(literalsOf(pace.speed).map((each) => [each.id, each])).values()];
    const is = html.fragment`<strong>${brief(cruising(character, pace.name).senses.speed)} m/s</strong>${from.map((each) => html`<small class="gb-source">${each.field} = ${each.text || each.value}, ${placeText(each)}</small>`)}`;
    return row(`${pace.name} speed`, is, pace, field(pace.name));
  });
  const question = questions.find(({ kind }) => kind === "speeds");
  const allTold = paces.length > 0 && paces.every(({ certainty }) => certainty === "told");
  const reason = question?.reason ?? "Leave it empty if it has none.";
  const wanted = question || allTold ? ["walk", "run"].filter((name) => !paces.some((pace) => pace.name === name)) : [];
  return [...known, ...wanted.map((name) => row(`${name} speed`, "", { certainty: "unread", reason }, field(name)))];
}

function stateRows(
  study: GameStudy,
  { character, questions }: GameSubject,
  { states = {} }: GameSettings,
): HTMLElement[] {
  const [machine, chosen] = [mainMachine(character), character.movement.states];
  const question = questions.find(({ kind }) => kind === "states");
  if (!machine || !(question || chosen)) return [];
  return STATE_PACES.map((pace) => {
    const known = chosen?.find((each) => each.pace === pace);
    const options = [["", known ? "by its name" : "Choose…"] as const, ...named(loopingStates(machine))];
    const list = menu(`${pace} state`, options, states[pace] ?? "", (value) =>
      study.edit(["states", pace], value || undefined),
    );
    const said = known ?? { certainty: "unread", reason: question?.reason ?? "Leave it if it has none." };
    return row(`${pace} state`, known?.state ?? "", said, list);
  });
}

function feedRows(
  study: GameStudy,
  { character, questions }: GameSubject,
  { feeds = {} }: GameSettings,
): HTMLElement[] {
  const answer = (parameter: string, unset: string): Node => {
    const told = Object.hasOwn(feeds, parameter) ? feeds[parameter] : undefined;
    const set = (value: unknown): void => study.edit(["feeds", parameter], value);
    const options = [
      ["", unset] as const,
      ...FEEDS.map((feed) => [feed, FEED_TEXTS[feed]] as const),
      [CONSTANT, "a constant"] as const,
    ];
    const list = menu(`What ${parameter} gets`, options, typeof told === "number" ? CONSTANT : (told ?? ""), (value) =>
      set(value === CONSTANT ? 1 : value || undefined),
    );
    return html.fragment`${list} ${typeof told === "number" ? numberInput(`${parameter} constant`, told, set) : ""}`;
  };
  const rows = [
    ...character.movement.feeds.map((feed) => ({
      name: feed.parameter,
      element: row(feed.parameter, feedText(character, feed), feed, answer(feed.parameter, "as read")),
    })),
    ...questions.flatMap((question) =>
      question.kind === "feed"
        ? {
            name: question.parameter,
            element: row(
              question.parameter,
              "",
              { ...question, certainty: "unread" },
              answer(question.parameter, "Choose…"),
            ),
          }
        : [],
    ),
  ];
  // By name, so that a row stays where it is once it is answered.
  return rows.sort((a, b) => a.name.localeCompare(b.name)).map(({ element }) => element);
}

/** Its formula where that is short, and else what it comes to at each pace. */
function feedText(character: GameCharacter, { parameter, value }: Feed): string {
  const formula = formulaText(value);
  if (formula.length <= LONGEST_FORMULA) return formula;
  const valuesGoing = (way: "forward" | "right"): [string, number][] =>
    paceNames(character).map((pace) => [pace, cruising(character, pace, {}, way).parameters[parameter]]);
  const way = valuesGoing("forward").some(([, each]) => each !== 0) ? "forward" : "right";
  const values = valuesGoing(way).map(([pace, each]) => `${precise(each)} in the ${pace}`);
  return `${values.join(", ")}${way === "right" ? ", going right" : ""}`;
}

function numberInput(
  label: string,
  value: number | undefined,
  set: (value: number | undefined) => void,
): HTMLInputElement {
  const input = html<HTMLInputElement>`<input type="number" step="any" aria-label=${label} value=${value}>`;
  input.onchange = () => input.reportValidity() && set(input.value === "" ? undefined : input.valueAsNumber);
  return input;
}
