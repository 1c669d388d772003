import { expect, it } from "vitest";
import { gameBeforeAfter } from "../../../exporters/before-after/game-versions.ts";
import { plain } from "../../../exporters/before-after/text.ts";
import { proposeFix } from "../../../locomotion/game/fix/propose-fix.ts";
import { handlingOf } from "../../../locomotion/game/study/handling.ts";
import { blend, clip, gameSet, number, SPEEDS, scaled } from "../../support/games/made-game.js";
import { steadyState } from "../../support/games/steady.js";
import { near, within } from "../../support/rigs/open.js";

const compare = (set, question) => gameBeforeAfter({ sets: [set], held: {}, others: false, ...question })(set);
const cells = ({ rows }) => rows.map((row) => row.map(plain));

/** Its walk and its run go at these multiples of their clips' speeds. */
function game(walk, run, movement) {
  const paces = { walk: number("walk speed", walk * SPEEDS.Walk), run: number("run speed", run * SPEEDS.Run) };
  const points = [
    [0, clip("Idle")],
    [paces.walk, scaled(number("walk rate", 1, { line: 7 }), clip("Walk"))],
    [paces.run, scaled(number("run rate", 1, { line: 9 }), clip("Run"))],
  ];
  return gameSet(blend(points), { paces, movement });
}

it("says what was wrong, what changes and what that gains, with the figures of the fix", () => {
  const set = game(2, 1.2);
  const { changed } = proposeFix(set, "speeds");
  const [before, after] = [{}, changed].map((values) => steadyState(set, values, { pace: "walk" }).slide.toFixed(2));
  const [wrong, changes, gain] = compare(set).summary.map(plain);
  expect(wrong).toContain(`slide at ${before} m/s in the walk`);
  expect(wrong).toContain(`moves it at ${(2 * SPEEDS.Walk).toFixed(2)} m/s while its legs are animated for 1.12 m/s`);
  expect(changes).toContain("Change 2 numbers in game.txt");
  expect(plain(compare(game(2, 1)).summary[1])).toContain(
    `value of walk rate from 1 to ${changed["walk rate"]} in game.txt:7`,
  );
  expect(changes).toContain("2 clips play faster");
  expect(gain).toMatch(
    new RegExp(
      `slide at ${after} m/s in the walk, which is (over )?9\\d% less and hard to see.*look hurried, at 2.00 times`,
    ),
  );
});

it.each([
  [2, 1.2, ["walk rate", "run rate"]],
  [1.2, 2, ["run rate", "walk rate"]],
])("ranks the changes by the slide that they remove (%f, %f)", (walk, run, order) => {
  const { tasks } = compare(game(walk, run)).work.programmer;
  expect(tasks.slice(0, 2).map(({ listing }) => cells(listing)[0][1].split(" from")[0])).toEqual(
    order.map((id) => `value of ${id}`),
  );
});

it("tells of the directions of one pace as one cause", () => {
  const gait = (name) => scaled(number(name, 1), clip(name));
  const points = [
    [0, 0, clip("Idle")],
    [0, 2, gait("Walk")],
    [-2, 0, gait("Left")],
    [2, 0, gait("Right")],
  ];
  const set = gameSet(blend(points, { method: "freeform-directional", x: { parameter: "X" }, y: { parameter: "Y" } }), {
    paces: { walk: 2 },
    feeds: { X: { sense: "right" }, Y: { sense: "forward" } },
    movement: { facing: "aim" },
  });
  const [cause, ...rest] = compare(set).work.programmer.tasks;
  expect(plain(cause.title)).toBe("The walk moves at 2.00 m/s, but is animated for 0.60 to 1.12 m/s");
  expect(cells(cause.listing).at(-1)[1]).toMatch(/^value of Walk from 1 to 1\.79/);
  expect(cause.listing.rows).toHaveLength(3);
  expect(rest.filter(({ listing }) => listing)).toEqual([]);
});

it("changes the speed where no play rate helps, unless it is told to keep it", () => {
  const set = game(6, 6);
  const chosen = compare(set);
  expect(plain(chosen.summary[1])).toMatch(/the walk goes at 1\.1\d m\/s instead of 6\.71/);
  expect(plain(chosen.work.programmer.lead)).toContain("gaitbench fix . --keep clips --write");
  expect(plain(chosen.summary[2])).toContain("it is 83% slower, and a running jump may fall as much shorter");
  expect(plain(chosen.work.designer.tasks[1].lines[0])).toMatch(/would have to play at 6 times/);
  expect(chosen.work.animator.tasks[0].listing.rows).toHaveLength(2);
  const kept = compare(set, { keep: "speeds" });
  expect(kept.differs).toBe(false);
  expect(plain(kept.summary[1])).toMatch(/by hand/);
  expect(plain(kept.work.programmer.tasks[1].lines[0])).toContain("--to unity-lock --out Assets/Gaitbench");
  expect(plain(kept.work.programmer.tasks[0].lines[0])).toMatch(/--keep clips/);
});

it("proposes nothing for a game that does not slide", () => {
  const { summary, differs, values, work } = compare(game(1, 1));
  expect(summary.map(plain)[1]).toBe("None of the game's numbers needs to change.");
  expect([differs, values.rows, work.programmer.tasks, work.animator.tasks]).toEqual([false, [], [], []]);
});

it("films each footstep with the distance that it slides", () => {
  const [before, after] = compare(game(2, 1)).scene.films;
  // It goes a clip's speed too fast, for a stance of 0.6 s and a little of each swing.
  expect(before.worst.footstep.slide_m).toEqual(near(0.6 * SPEEDS.Walk, 0.2));
  expect(after.worst.footstep.slide_m).toBeLessThan(0.03);
  expect([before.heading, before.worst.poses.length]).toEqual([within(0, 1e-6), 3]);
  expect(after.footsteps.length).toBeGreaterThanOrEqual(2 * before.footsteps.length - 2);
});

it("gives the designer the speeds and the response, and the animator the clip that is missing", () => {
  const set = game(2, 2, { acceleration: { kind: "linear", up: 6, down: 12 } });
  const top = 2 * SPEEDS.Run;
  expect(handlingOf(set, {})).toEqual({
    start_s: within((0.9 * top) / 6, 0.02),
    stop_s: within((0.9 * top) / 12, 0.02),
    turn_s: 0,
  });
  const { designer } = compare(set, { keep: "clips" }).work;
  const rows = Object.fromEntries(cells(designer.tasks[0].listing).map(([name, ...both]) => [name, both.map(Number)]));
  expect(rows["Speed of the run (m/s)"]).toEqual([near(top), near(top / 2)]);
  expect(rows["Time to full speed (s)"]).toEqual([near(0.15 * top, 0.03), near(0.075 * top, 0.05)]);
  expect(plain(designer.tasks[1].title)).toMatch(/other choice/);
  expect(cells(compare(set).work.animator.tasks[0].listing)).toContainEqual(["Walk", "hero.glb", "1.12", "2.24"]);
});

it("takes the game as it stands for before, whatever the sliders hold", () => {
  const set = game(2, 1);
  const { summary, paces, work } = compare(set, { held: { "walk speed": SPEEDS.Walk } });
  expect(paces[0].slides[0]).toBe(compare(set).paces[0].slides[0]);
  expect(plain(summary[1])).toContain("the walk goes at 1.12 m/s instead of 2.24");
  expect(plain(work.programmer.lead)).toContain("--tried --write");
});
