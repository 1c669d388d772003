import { range } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";

const ODD_NUMBERS = [
  "-1",
  "0",
  "1e999",
  "1e300",
  "1e-300",
  "4294967296",
  "99999",
  "NaN",
  "null",
  "0.5",
  '"a"',
  "[]",
  "{}",
  "",
];
const ODD_WORDS = ["__proto__", "constructor", "toString", "null", "true", "self", "this", "INF", "\xe9", "a b", ""];
const MARKS = [..."\"'()[]{}<>,:;=#&*\\/.-\n\r\t \0", "\r\n", "<<<<<<< HEAD\n"];
const [NUMBER, WORD, LINE] = [/\d[\d.]*/g, /\w+/g, /(?<![^\n])[^\n]*\n/g];

/** Puts `change(match, others)` in the place of one match of a pattern. */
const oneOf = (pattern, change) => (text, _, choose) => {
  const matches = [...text.matchAll(pattern)];
  const { 0: found = "", index = 0 } = choose(matches) ?? {};
  return (
    text.slice(0, index) +
    change(
      found,
      choose,
      matches.map(([match]) => match),
    ) +
    text.slice(index + found.length)
  );
};

/** Each changes a file's bytes, held as Latin-1 text. `at` is some place in it, and `choose` takes one of a list. */
const MUTATIONS = [
  (text, at, choose) => text.slice(0, at) + String.fromCharCode(choose(range(256))) + text.slice(at + 1),
  (text, at, choose) =>
    text.slice(0, at) + choose(["\xff\xff\xff\x7f", "\xff\xff\xff\xff", "\0\0\0\0"]) + text.slice(at + 4),
  (text, at, choose) => text.slice(0, at) + text.slice(at + 1 + choose(range(40))),
  (text, at, choose) => text.slice(0, at + choose(range(40))) + text.slice(at),
  (text, at, choose) => text.slice(0, at) + choose(MARKS) + text.slice(at),
  // A long run nests deeply, and sets a careless pattern backtracking.
  (text, at, choose) =>
    text.slice(0, at) + text.slice(at, at + choose([1, 2, 8])).repeat(choose([300, 30_000])) + text.slice(at),
  (text, at) => text.slice(0, at),
  oneOf(NUMBER, (_, choose) => choose(ODD_NUMBERS)),
  oneOf(NUMBER, (_, choose) => choose(ODD_NUMBERS)),
  oneOf(WORD, (_, choose) => choose(ODD_WORDS)),
  // Another of the file's own ids or names sends a reference astray, or round in a circle.
  oneOf(NUMBER, (_, choose, others) => choose(others) ?? ""),
  oneOf(WORD, (_, choose, others) => choose(others) ?? ""),
  oneOf(LINE, () => ""),
  oneOf(LINE, (line, choose, others) => line + (choose(others) ?? "")),
];

/** One of `seeds`, each with its `content`, after up to three changes. A round always gives the same. */
export function mutant(seeds, round) {
  const random = seededRandom(round);
  const pick = (count) => Math.floor(random() * count);
  const choose = (list) => list[pick(list.length)];
  const seed = choose(seeds);
  const text = range(choose([1, 1, 2, 3])).reduce(
    (before) => choose(MUTATIONS)(before, pick(before.length), choose),
    Buffer.from(seed.content).toString("latin1"),
  );
  return { ...seed, content: Buffer.from(text, "latin1") };
}
