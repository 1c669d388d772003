// What names suggest, where a script could not be followed.

import type { Movement, Pace } from "../../../locomotion/game/movement.ts";
import { wordsOf } from "./model/controls.ts";
import { formulaOf } from "./model/terms.ts";
import { Num } from "./model/values.ts";
import { type Subject, World } from "./model/world.ts";
import type { Class } from "./syntax/syntax.ts";

const GROUND = "(max |base |default |normal |player |ground )*";
/** For each pace, the names of its speed, the likeliest first. */
const SPEEDS: [string, string[]][] = [
  ["walk", ["walk(ing)? (speed|velocity)|speed walk(ing)?", "(move|movement|moving|forward) speed", "speed"]],
  ["run", ["sprint(ing)? (speed|velocity)|speed sprint(ing)?", "run(ning)? (speed|velocity)|speed run(ning)?"]],
  ["crouch", ["(crouch(ing|ed)?|sneak) (speed|velocity)|speed crouch(ing)?"]],
];

export function pacesByName(subject: Subject): Pace[] {
  const world = new World(subject);
  const { instances } = world.evaluator;
  // There, a field called speed is as a rule a force.
  const pushes = ({ file }: Class): boolean =>
    /Add(Relative)?Force|apply_(central_)?force/.test(subject.catalog.textOf(file));
  const fields = world.things.flatMap((thing) => {
    if (!thing.script || /cam/i.test(thing.script.name) || subject.catalog.lineage(thing.script).some(pushes))
      return [];
    instances.prepare(thing);
    return subject.catalog.lineage(thing.script).flatMap((script) =>
      [...script.fields.values()].flatMap((field) => {
        const value = instances.read(thing, field, script);
        return value instanceof Num && value.value > 0 && value.term
          ? [{ field, value: value.value, speed: formulaOf(value.term) }]
          : [];
      }),
    );
  });
  const paces = SPEEDS.flatMap(([name, patterns]): Pace[] => {
    const named = patterns.map((pattern) =>
      fields.filter(({ field }) => new RegExp(`^${GROUND}(${pattern})$`).test(wordsOf(field.name))),
    );
    const [found, ...others] = named.find((some) => some.length) ?? [];
    // Of several that differ, a name does not say which.
    if (!found || others.some(({ value }) => value !== found.value)) return [];
    const reason = `Its movement could not be followed. ${found.field.name} is taken to be this speed in m/s, by its name.`;
    return [{ name, speed: found.speed, certainty: "likely", place: found.field.place, reason }];
  });
  return paces[0]?.name === "walk" ? paces : [];
}

const OF_WALKING = /velo|mov|walk|run|sprint|forward|horiz|strafe|locomot|input|blend_position/i;
/** These say so only by themselves: "Speed" and "Blend X" do, and "Death Speed" does not. */
const PLAIN_WORDS =
  /^(speed|blend|vertical|idle|[xyz]|is|anim(ation)?|motion|percent|current|normali[sz]ed|multiplier|ground|player)$/;

export function isOfWalking(parameter: string): boolean {
  const name = parameter.replace(/^parameters\/|\/(blend_amount|scale)$|conditions\/|:[xy]$/g, "");
  const words = wordsOf(name.replaceAll("/", " ")).split(" ");
  const isAbout = OF_WALKING.test(name) || words.every((word) => PLAIN_WORDS.test(word));
  return isAbout && !/jump|fall|air|attack|climb|swim|vertical.?(mov|velo)/i.test(name);
}

/** Parameters that bear on walking and that a script names, though no case that was followed sets them. */
export function unreadByName({ catalog, setting }: Subject, { feeds, unread }: Movement): Movement["unread"] {
  // Where walking was followed, the others belong to other ways of moving.
  if (feeds.some(({ parameter, value }) => typeof value !== "number" && isOfWalking(parameter))) return [];
  const known = [...feeds, ...unread].map(({ parameter }) => parameter);
  const own = setting.scripts.flatMap(({ file }) => (file === null ? [] : catalog.filesBehind(file)));
  // With nothing found, they may be set from elsewhere, as by a state's class or a StateMachineBehaviour.
  const files = feeds.some(({ value }) => typeof value !== "number") ? own : [...own, ...catalog.texts.keys()];
  return setting.parameters.flatMap((parameter) => {
    const name = parameter.replace(/:[xy]$/, "");
    if (known.includes(parameter) || !isOfWalking(parameter)) return [];
    const file = files.find((each) => catalog.textOf(each).includes(`"${name}"`));
    if (!file) return [];
    const line = catalog.linesOf(file).findIndex((text) => text.includes(`"${name}"`)) + 1;
    return [
      { parameter, place: { file, line }, reason: "A script names it, but was not seen to set it on the ground." },
    ];
  });
}
