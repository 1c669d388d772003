// The numbers behind a character's movement that scripts change at run time.

import { type Formula, literalsOf, type Place } from "../../../locomotion/game/formula.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { Notes } from "./model/notes.ts";
import { formulaOf } from "./model/terms.ts";
import type { Subject } from "./model/world.ts";
import type { Catalog } from "./syntax/catalog.ts";
import type { Class, Field } from "./syntax/syntax.ts";

/** The Inspector's values that were seen to be replaced by one that the movement rests on. */
export function replaced({ overwritten }: Notes, used: Formula[]): GameMessage[] {
  const ids = new Set(used.flatMap(literalsOf).map(({ id }) => id));
  return [...overwritten.values()].flatMap(({ literal, by, place }) => {
    const sources = by.term === null ? [] : literalsOf(formulaOf(by.term));
    if (ids.has(literal.id) || !sources.some(({ id }) => ids.has(id))) return [];
    const value = Number(by.value.toPrecision(4));
    const text = `A script sets ${literal.field} to ${value} at run time, so the ${literal.value} at ${literal.file}:${literal.line} has no effect.`;
    return [{ kind: "overwritten", ...place, text }];
  });
}

/** A field that a speed is made of, and a line that assigns to it and that no case reached: a pick-up, or a spawner. */
export interface Unfollowed {
  name: string;
  place: Place;
}

export function unfollowed({ catalog, followed }: Subject, { origins }: Notes, speed: Formula): Unfollowed[] {
  const fields = new Set(literalsOf(speed).flatMap(({ id }) => origins.get(id) ?? []));
  return [...fields].flatMap(({ field, script }) =>
    assignments(catalog, field, script)
      .filter(({ file, line }) => !followed.has(`${file}:${line}`))
      .slice(0, 1)
      .map((place) => ({ name: field.name, place })),
  );
}

function assignments(catalog: Catalog, field: Field, script: Class): Place[] {
  // What comes before it is the start of a statement or a receiver, and so no type.
  const pattern = new RegExp(`(?:^\\s*|[;{):]\\s*|(?:=>|else)\\s+|([\\w>()]{1,80})\\.)${field.name}\\s*[-+*/]?=[^=>]`);
  return [...catalog.texts].flatMap(([file, text]) => {
    if (!text.includes(field.name) || catalog.refusalOf(file)) return [];
    const isOwn = (): boolean => {
      const main = catalog.mainOf(file);
      return (
        file === script.file || (text.includes(script.name) && main !== null && catalog.lineage(main).includes(script))
      );
    };
    return catalog.linesOf(file).flatMap((written, i) => {
      const found = written.includes(field.name) && pattern.exec(written.replace(/(\/\/|#).*/, ""));
      if (!found || (file === field.place.file && i + 1 === field.place.line)) return [];
      const [, receiver = "this"] = found;
      const holds = /^(this|self)$/.test(receiver) ? isOwn() : isOf(receiver, script.name, text);
      if (!holds) return [];
      // A property's setter is as good as the lines that assign to the property.
      const property = file === script.file && /=\s*value\b/.test(written) && setterAt(script, i + 1);
      if (property) return property.place.line > field.place.line ? assignments(catalog, property, script) : [];
      return [{ file, line: i + 1 }];
    });
  });
}

const setterAt = ({ fields }: Class, line: number): Field | undefined =>
  [...fields.values()].find(({ set }) => set?.body.some(({ place }) => place.line === line));

/** Whether a receiver names the class, or a variable that the file declares to be of it. */
function isOf(receiver: string, type: string, text: string): boolean {
  const name = /\w+$/.exec(receiver)?.[0];
  const words = (written: string): string => written.toLowerCase().replace(/\W|_/g, "");
  if (!name) return receiver.startsWith(`${type}>`);
  const safe = type.replace(/\W/g, ".");
  const declared = new RegExp(`\\b${safe}\\s+${name}\\b|\\b${name}\\s*(:|is|:?=.*[< ])\\s*${safe}\\b`);
  return (
    words(name) === words(type) || declared.test(text) || (/^instance$/i.test(name) && text.includes(`${type}.${name}`))
  );
}
