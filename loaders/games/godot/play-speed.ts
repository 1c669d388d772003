// The speed that a script's call of an AnimationPlayer's `play` could be given, as its third argument.

import type { Formula, Literal } from "../../../locomotion/game/formula.ts";
import type { StateRequest } from "../scripts/model/script-use.ts";
import type { Source } from "../source.ts";

/** What `play` is called on and the name that it is given. Then, if they are plain, the blend time and the closing bracket. */
const CALL = /([\w$%/.]{0,200})\.play\(\s*&?["']([^"'\n]*)["'](?:\s*(,[\w. -]+)?(\)))?/gi;
const COMMENT = /#|\/\//;

/**
 * The first call holds the number, and the script's other calls for that animation go along with it. There is none
 * where a call has a speed already, or does not write the name out, since it may then play other animations too.
 */
export function playSpeed(
  name: string,
  requests: readonly StateRequest[],
  sourceOf: (file: string) => Source,
): Formula | undefined {
  const place = requests.find(({ machine, state }) => machine === "" && state === name)?.place;
  if (!place) return undefined;
  const source = sourceOf(place.file);
  const lineUpTo = (at: number): string => source.text.slice(source.text.lastIndexOf("\n", at) + 1, at);
  const named = [...source.text.matchAll(CALL)].filter(
    (call) => call[2] === name && !COMMENT.test(lineUpTo(call.index)),
  );
  const seen = named.find(({ index }) => source.placeAt(index).line === place.line);
  const calls = named.filter((call) => call[1] === seen?.[1]);
  if (!seen || calls.some((call) => !call[4])) return undefined;

  const [literal, ...others] = [...new Set([seen, ...calls])].map((call): Literal => {
    const end = call.index + call[0].length - 1;
    const at = source.placeAt(end);
    const [object, field] = [`play("${name}")`, "custom_speed"];
    const addition = {
      ...{ line: at.line, bracket: lineUpTo(end).split(")").length - 1 },
      ...{ before: call[3] ? ", " : ", -1, ", after: /\.cs$/i.test(at.file) ? "f" : "" },
    };
    const byHand = `In the script, that is the third argument of play${call[3] ? "" : ", after a blend time of -1"}.`;
    const id = `${at.file}#${object} ${calls.indexOf(call)}#${field}`;
    return { ...at, id, object, field, value: 1, text: "", earlier: 0, addition, byHand };
  });
  return { literal: others.length > 0 ? { ...literal, along: others.map((other) => ({ literal: other })) } : literal };
}
