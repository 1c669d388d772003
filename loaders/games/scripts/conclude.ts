// From a character's cases to what its scripts do.

import {
  evaluate,
  type Formula,
  literalsOf,
  type Place,
  type Sense,
  termsOf,
} from "../../../locomotion/game/formula.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { Easing, Feed, Movement, Pace, Reading } from "../../../locomotion/game/movement.ts";
import { isOfWalking } from "./by-name.ts";
import { fitEasing } from "./fit-easing.ts";
import { fitFormula, type Sample, situationOf, tidied } from "./fit-formula.ts";
import { CALL_RATE, type Doubt, PLAY_RATE, type Write } from "./model/notes.ts";
import type { Rewrite, ScriptReading, StateRequest } from "./model/script-use.ts";
import { close, formulaOf, type Term } from "./model/terms.ts";
import { HELD, isLost, type Num, ZERO } from "./model/values.ts";
import type { Subject } from "./model/world.ts";
import { replaced, unfollowed } from "./overwrites.ts";
import { rootMotionOf } from "./root-motion.ts";
import { outputsOf, type PaceSurvey, type Survey } from "./survey.ts";
import type { Moment, Steady } from "./trial.ts";

const NO_FORMULA = "No one number sets it: this is where the script's arithmetic settles.";
/** m/s. Anything faster is a position that is set outright, or a step that was misread. */
const FASTEST = 100;
const at = ({ file, line }: Place): string => `${file.split("/").at(-1)}:${line}`;
const said = ({ name, place, taken, otherwise }: Doubt): string =>
  otherwise ?? `The condition${name ? ` on ${name}` : ""} at ${at(place)} is taken to be ${taken}.`;
const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);
const usesSpeed = (formula: Formula): boolean =>
  termsOf(formula).some((term) => "sense" in term && !term.sense.startsWith("input"));

export class Conclusion {
  private readonly walk: PaceSurvey;
  private readonly cases: { pace: PaceSurvey; steady: Steady }[];
  private readonly messages: GameMessage[] = [];

  constructor(
    private readonly subject: Subject,
    private readonly survey: Survey,
  ) {
    [this.walk] = survey.paces;
    this.cases = survey.paces.flatMap((pace) => pace.cases.map((steady) => ({ pace, steady })));
  }

  reading(): ScriptReading {
    const { notes, controls } = this.walk.trial.world;
    const paces = this.survey.paces.flatMap((pace) => this.pace(pace) ?? []);
    const written = new Set(this.cases.flatMap(({ steady }) => [...steady.writes.keys()]));
    const fed = [...this.subject.setting.parameters, PLAY_RATE, CALL_RATE].filter((name) => written.has(name));
    const results = fed.map((name) => this.feed(name));
    const feeds = results.filter((result) => "value" in result);
    const rates = results.filter(({ parameter }) => parameter === PLAY_RATE || parameter === CALL_RATE);
    const movement: Movement = {
      paces: paces[0]?.name === "walk" ? paces : [],
      feeds: feeds.filter((feed) => !rates.includes(feed)),
      unread: results.flatMap((result) => ("value" in result || rates.includes(result) ? [] : result)),
      acceleration: notes.acceleration ?? this.easing(this.walk, ({ senses }) => senses.speed),
      facing: this.survey.facing,
      turning: notes.turning,
    };
    const rewrites = [...notes.rewrites.values()].map(
      ({ value, ...rest }): Rewrite => ({
        ...rest,
        value: isLost(value) ? null : this.formula(value.term ?? value.value),
      }),
    );
    for (const rate of rates) {
      const value = "value" in rate ? rate.value : null;
      if (rate.place && value !== 1) rewrites.push({ field: "speed", value, place: rate.place });
    }
    const root = rootMotionOf(this.subject, this.survey);
    const used = [...paces.map((pace) => pace.speed), ...feeds.map((feed) => feed.value)];
    const player = controls.readsStick || controls.buttons.size > 0;
    if (player && !this.responds && this.walk.trial.moving.requests.size) this.messages.push(this.stuck());
    const sprint = this.walk.trial.world.buttons.find((button) => /sprint|\brun\b/.test(button));
    if (
      sprint &&
      paces.length &&
      this.survey.paces.every(({ trial }) => !/sprint|\brun|shift/.test(trial.given.button ?? ""))
    ) {
      const text = `Its scripts ask about "${sprint}", which was not seen to change its speed. If it does, give that as "run" under "speeds" in gaitbench.json.`;
      this.messages.push({ kind: "unsupported", file: paces[0].place?.file, text });
    }
    const messages = [...replaced(notes, used), ...this.messages, ...root.messages];
    return {
      movement,
      requests: this.requests(),
      rewrites: [...rewrites, ...root.rewrites],
      player,
      messages: [...new Map(messages.map((message) => [message.text, message])).values()],
    };
  }

  private stuck(): GameMessage {
    const [{ value, place }] = this.walk.trial.moving.requests.values();
    const text = `Its scripts were only seen to ask for "${value.state}", moving or not. If they play another state on the move, the figures are not the game's.`;
    return { kind: "unsupported", ...place, text };
  }

  /** Whether anything that its scripts tell the graph differs between moving and standing. */
  private get responds(): boolean {
    return new Set(this.cases.map(({ steady }) => outputsOf(steady))).size > 1;
  }

  /** One that turns to where it goes was only ever sent one way, and that way is its own forward. */
  private formula(term: Term, fully = false): Formula {
    const { terms } = this.subject;
    const [speed, input] = [terms.sense("speed"), fully ? 1 : terms.sense("input")];
    const ahead = this.walk.trial.given.stick.right === 0;
    const senses: Partial<Record<Sense, Term>> =
      this.survey.facing === "aim"
        ? { input }
        : {
            input,
            forward: ahead ? speed : 0,
            right: ahead ? 0 : speed,
            inputForward: ahead ? input : 0,
            inputRight: ahead ? 0 : input,
          };
    const formula = tidied(formulaOf(terms.rebuild(formulaOf(term), senses) ?? term));
    return fully ? tidied(formulaOf(terms.rebuild(formula, senses) ?? term)) : formula;
  }

  /** A value's formula, if that gives the value. */
  private checked(value: Num, { senses }: Moment, terms: (Term | null)[], fully = false): Formula | undefined {
    const gives = (formula: Formula): boolean => {
      const found = evaluate(formula, situationOf({ pace: "", senses }));
      return close(found, value.value, HELD) || Math.abs(found - value.value) < 0.011;
    };
    return terms.flatMap((term) => (term === null ? [] : this.formula(term, fully))).find(gives);
  }

  private conditions(values: Num[]): Formula[] {
    const terms = new Set(values.map((value) => value.sensed ?? value.term));
    const formulas = [...terms].flatMap((term) =>
      term === null || typeof term === "number" ? [] : this.formula(term),
    );
    return formulas.filter((formula) => termsOf(formula).some((term) => "sense" in term));
  }

  private fit(samples: Sample[], writes: (Write<unknown> | undefined)[]): Formula {
    const guards = this.conditions(writes.flatMap((write) => write?.guards ?? []));
    // A test that only just holds is that of a limit, which happens to part moving from standing.
    const isClear = (test: Formula): boolean =>
      samples.every(({ pace, senses }) => {
        const { speed, forward, right } = senses;
        const slower = { ...senses, speed: 0.85 * speed, forward: 0.85 * forward, right: 0.85 * right };
        return evaluate(test, situationOf({ pace, senses })) === evaluate(test, situationOf({ pace, senses: slower }));
      });
    const tests = this.conditions(this.cases.flatMap(({ steady }) => steady.tests));
    return fitFormula(samples, [...guards, ...tests.filter(isClear)]);
  }

  private verdict(formula: Formula, seen: string, caveats: string[], place: Reading["place"]): Reading {
    const { outside } = this.walk.trial.world.notes;
    const defaults = literalsOf(formula).filter(({ id }) => outside.has(id));
    const all = new Set([
      ...caveats,
      ...defaults.map(
        ({ field, object }) => `${field} is ${object}'s default, since no values were found for that script.`,
      ),
    ]);
    return { certainty: all.size ? "likely" : "read", place, reason: [seen, ...all].join(" ") };
  }

  private guesses(bears: (otherwise: Steady) => boolean): string[] {
    return this.survey.guesses.filter(({ otherwise }) => bears(otherwise)).map(({ doubt }) => said(doubt));
  }

  private pace({ name, trial, cases, assumed }: PaceSurvey): Pace | undefined {
    const { moving, given, world } = trial;
    if (!(moving.speed.value > 0 && moving.speed.value < FASTEST) || !moving.settled) return undefined;
    const caveats = [...assumed.map(said), ...moving.caveats];
    caveats.push(...this.guesses(({ speed }) => !close(speed.value, this.walk.trial.moving.speed.value, 0.01)));
    const full = cases.filter(({ senses, speed }) => senses.input > 0.99 && !isLost(speed));
    const samples = full.map((steady): Sample => {
      const formula = this.checked(steady.speed, steady, [steady.speed.term], true);
      if (formula === undefined) caveats.push(NO_FORMULA);
      return { pace: name, senses: steady.senses, formula: formula ?? Number(steady.speed.value.toPrecision(3)) };
    });
    const speed = fitFormula(samples, []);
    for (const { name: field, place } of unfollowed(this.subject, world.notes, speed)) {
      caveats.push(`${field} is also set at ${at(place)}, which was not seen to happen.`);
      const text = `A script may change ${field} at run time. The figures are for its value before that.`;
      this.messages.push({ kind: "overwritten", ...place, text });
    }
    const from = [...new Set(literalsOf(speed).map(({ field }) => field))];
    const when = given.button
      ? `With "${given.button}" pressed`
      : world.controls.readsStick
        ? "With no button held"
        : "On its way";
    const seen = `${when}, it moves at ${Number(moving.speed.value.toPrecision(4))} m/s${from.length ? `, from ${listed(from)}` : ""}.`;
    return { name, speed, ...this.verdict(speed, seen, caveats, moving.move?.place) };
  }

  private feed(parameter: string): Feed | Movement["unread"][number] {
    const writes = this.cases.map(({ steady }) => steady.writes.get(parameter));
    const { place, damping, isTrigger } = writes.find((write) => write !== undefined) as NonNullable<
      (typeof writes)[number]
    >;
    const lost = writes.find((write) => write && isLost(write.value));
    if (lost) return { parameter, place: lost.place, reason: "It is set from something that could not be followed." };
    const walking = this.walk.trial.moving.parameters.get(parameter) ?? 0;
    // An enemy may walk for ever. Otherwise, the lines that set it on the move were not reached.
    if (!this.responds && isOfWalking(parameter) && (walking === 0 || this.walk.trial.world.controls.readsStick))
      return {
        parameter,
        place,
        reason: `It was only seen to be set to ${Number(walking.toPrecision(3))}, moving or not.`,
      };
    const caveats = this.survey.paces.flatMap(({ assumed }) => assumed.map(said));
    caveats.push(...this.guesses(({ parameters }) => !close(parameters.get(parameter) ?? 0, walking, 0.01)));
    if (isTrigger) caveats.push("It is a trigger, which is taken to hold until another is set.");
    const samples = this.cases.flatMap(({ pace, steady }, i): Sample[] => {
      const { value = ZERO, frame = 0 } = writes[i] ?? {};
      // What was left behind as it slowed down says nothing about standing still.
      if (frame < steady.frame && value.term === null && steady.senses.input === 0) return [];
      const formula = this.checked(value, steady, [value.sensed, value.term]) ?? this.matched(value, steady);
      if (formula === undefined) caveats.push(NO_FORMULA);
      return [{ pace: pace.name, senses: steady.senses, formula: formula ?? Number(value.value.toPrecision(3)) }];
    });
    const value = this.fit(samples, writes);
    const moves =
      this.walk.trial.moving.speed.value > 0 || this.subject.setting.rootMotion || this.survey.rootShare > 0;
    if (!moves && isOfWalking(parameter)) caveats.push("Its movement could not be followed, and may bear on this.");
    const read = ({ parameters }: Moment): number => parameters.get(parameter) ?? 0;
    const pace = this.survey.paces.find(({ cases }) => Math.abs(read(cases[0]) - read(cases[0].history[0])) > 1e-3);
    const target = (moment: Moment): number => evaluate(value, situationOf({ ...moment, pace: pace?.name ?? "" }));
    const easing: Easing | undefined = damping
      ? { kind: "exponential", halfLife: damping * Math.LN2 }
      : pace && this.easing(pace, read, usesSpeed(value) ? target : undefined);
    return { parameter, value, easing, ...this.verdict(value, described(value), caveats, place) };
  }

  /** A value with no formula of its own may still be nothing, or the speed itself. */
  private matched({ value }: Num, { senses }: Steady): Formula | undefined {
    if (Math.abs(value) < 0.011) return 0;
    const sense = (["speed", "forward", "right"] as const).find((each) => close(senses[each], value, 1e-3));
    return sense && { sense };
  }

  private easing(
    { cases, trial }: PaceSurvey,
    read: (moment: Moment) => number,
    target?: typeof read,
  ): Easing | undefined {
    const [rise, fall] = [cases[0].history, cases[cases.length - 1].history];
    const { springs } = trial.world.notes;
    const last = read(cases[0]);
    const isSpring = [...springs].some((size) => close(size, Math.abs(last), 0.01) || close(size, 1, 0.01));
    return fitEasing(rise.map(read), fall.map(read), this.subject.step, {
      springs: isSpring,
      targets: target && rise.map(target),
    });
  }

  private requests(): StateRequest[] {
    const all = this.cases.flatMap(({ steady }) =>
      [...steady.requests].map(([machine, write]) => ({ machine, ...write })),
    );
    const distinct = new Map(all.toReversed().map((request) => [`${request.machine} ${request.value.state}`, request]));
    return [...distinct.values()].toReversed().map(({ machine, value, place }) => {
      const writes = this.cases.map(({ steady }) => steady.requests.get(machine));
      const samples = this.cases.map(({ pace, steady }, i) => ({
        pace: pace.name,
        senses: steady.senses,
        formula: Number(writes[i]?.value.state === value.state),
      }));
      const when = this.fit(samples, writes);
      const caveats = this.survey.paces.flatMap(({ assumed }) => assumed.map(said));
      caveats.push(...this.guesses(({ requests }) => requests.get(machine)?.value.state !== writes[0]?.value.state));
      if (!this.responds) caveats.push("It was not seen to ask for any other.");
      return { machine, ...value, when, ...this.verdict(when, `The script asks for ${value.state}.`, caveats, place) };
    });
  }
}

function described(formula: Formula): string {
  const terms = termsOf(formula);
  const sources = [
    ...(usesSpeed(formula) ? ["the character's velocity"] : []),
    ...(terms.some((term) => "sense" in term && term.sense.startsWith("input")) ? ["the stick"] : []),
    ...(terms.some((term) => "pace" in term) ? ["the pace"] : []),
    ...new Set(literalsOf(formula).map(({ field }) => field)),
  ];
  if (!sources.length) return `On the ground it is always ${formula}.`;
  return `It is set from ${listed(sources)}.`;
}
