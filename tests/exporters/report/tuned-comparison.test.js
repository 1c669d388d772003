import { expect, it } from "vitest";
import { baselineOf, checkAgainst } from "../../../exporters/before-after/against.ts";
import { plain } from "../../../exporters/before-after/text.ts";
import { tunedBeforeAfter } from "../../../exporters/before-after/tuned-versions.ts";
import { simulate } from "../../../locomotion/course/simulate.ts";
import { glb } from "../../support/rigs/files.js";
import { idle, jump, run, walk } from "../../support/rigs/moves.js";
import { openCharacter } from "../../support/rigs/open.js";

const { character } = await openCharacter({
  "hero.glb": glb({ takes: { Idle: idle(), Walk: walk(), Run: run(), Jump: jump() } }),
});
const TODAY = { "blend.clock": "time", "move.walkSpeed": 2 };
const project = {
  version: 1,
  characters: { Hero: { presets: { today: TODAY } }, Other: { presets: { defaults: {} } } },
};
const compare = (settings, against) =>
  tunedBeforeAfter({ name: "Hero", baseline: baselineOf(project, "Hero", against), settings }, (each) =>
    character.moveset(each),
  );
const slides = (settings) => simulate(character.moveset(settings), settings).map(({ slide_mps }) => slide_mps);

it("sets each segment under a preset beside the present values, as simulate gives them", () => {
  const settings = { "move.walkSpeed": 2, "move.speedScale": 1.01 };
  const { segments, titles, summary, work } = compare(settings, "today");
  expect([0, 1].map((i) => segments.map((row) => row.slides[i]))).toEqual([slides(TODAY), slides(settings)]);
  expect(titles[0]).toBe('On "today"');
  expect(plain(summary[2])).toMatch(/\d+% less/);
  // The clock removes the slide, and the scale hardly bears on it.
  expect(work.programmer.tasks[0].listing.rows.map((row) => plain(row[1]))).toEqual(["blend.clock", "move.speedScale"]);
});

it("says so where the tuning slides more, and what it does to the feel", () => {
  const { summary, work } = compare({ "blend.clock": "time", "move.runSpeed": 7 });
  expect(plain(summary[2])).toMatch(/\d+% more.*run speed from 2\.97 to 7 m\/s/);
  expect(plain(work.designer.lead)).toContain("run speed from 2.97 to 7 m/s");
});

it("shows one version where nothing is tuned, or a value is set to its default", () => {
  for (const settings of [{}, { "feet.lock": false }]) {
    const { differs, summary } = compare(settings);
    expect([differs, plain(summary[1])]).toEqual([false, "Nothing is changed yet: it is still on the default values."]);
  }
});

it("compares a character that lacks the preset with its defaults", () => {
  expect(baselineOf(project, "Other", "today")).toEqual({ preset: null, settings: {} });
});

it.each([
  ["todya", ["Hero"], false, /no preset "todya".*today/],
  ["game", ["Hero"], false, /needs a Unity or Godot 4 project/],
  ["today", ["Other"], true, /takes game, defaults or a preset's name/],
  ["defaults", ["Other"], false, /could also mean the preset/],
])("refuses --against %s for %j", (against, names, isGame, message) => {
  expect(() => checkAgainst(against, project, names, isGame)).toThrow(message);
});
