import { describe, expect, it } from "vitest";
import { knobsOf } from "../../../../locomotion/game/fix/knobs.ts";
import { proposeFix, proposeFixes } from "../../../../locomotion/game/fix/propose-fix.ts";
import { seededRandom } from "../../../../math/random.ts";
import { blend, clip, gameSet, number, op, SPEEDS, scaled } from "../../../support/games/made-game.js";
import { matchesOf, steadyState } from "../../../support/games/steady.js";

const { Walk, Run } = SPEEDS;
const tidy = (value) => Number(value.toFixed(2));
const timed = (name, scale = 1) => scaled(number(`${name} scale`, scale), clip(name));
const wrong = (set, changed) => matchesOf(set, changed).flatMap(({ mismatched, label }) => (mismatched ? label : []));
const valuesOf = ({ changes }) => Object.fromEntries(changes.map(({ literal, to }) => [literal.id, to]));

/** The game as it is read again once the values are in its files. */
function written(set, changed) {
  const revive = (key, value) => (key === "literal" ? { ...value, value: changed[value.id] ?? value.value } : value);
  return { ...set, character: JSON.parse(JSON.stringify(set.character), revive) };
}

/** The idle, and one gait that plays alone at any speed. */
const alone = (name, node = clip) =>
  blend([
    [0, clip("Idle")],
    [0.01, node(name)],
  ]);

/** Idle, walk and run in a 1D blend that is fed m/s. */
function tree({ walk, run, at = [walk, run], node = timed, more, ...options }) {
  const points = [
    [number("Idle at", 0), node("Idle")],
    [number("Walk at", at[0]), node("Walk")],
    [number("Run at", at[1]), node("Run")],
  ];
  const paces = { walk: number("walk", walk), run: number("run", run) };
  return gameSet(scaled(number("state", 1), blend(points, more)), { paces, ...options });
}

describe("a 1D blend fed with m/s", () => {
  const [walk, run] = [tidy(Walk * 1.2), tidy(Run * 1.1)];
  const set = tree({ walk, run, at: [walk, run * 1.3] });

  it("lists its numbers, without idle's", () => {
    expect(knobsOf(set).map(({ literal, kind }) => `${literal.id}: ${kind}`)).toEqual([
      ...["walk: speed", "run: speed", "Walk at: threshold", "Run at: threshold"],
      ...["Walk scale: timeScale", "state: timeScale", "Run scale: timeScale"],
    ]);
  });

  it("keeps the speeds by landing each pace on its clip, and timing that", () => {
    expect(wrong(set)).toEqual(["walk", "run"]);
    const fix = proposeFix(set, "speeds");
    expect(valuesOf(fix)).toEqual({ "Walk scale": 1.2, "Run at": run, "Run scale": 1.1 });
    expect(wrong(set, fix.changed)).toEqual([]);
    expect(proposeFix(written(set, fix.changed), "speeds").changes).toEqual([]);
  });

  it("keeps the clips by changing the speeds, and the thresholds follow", () => {
    const fix = proposeFix(set, "clips");
    const values = valuesOf(fix);
    expect(Object.keys(values)).toEqual(["walk", "run", "Walk at", "Run at"]);
    expect(values.walk / Walk).toBeCloseTo(1, 1.7);
    expect(values.run / Run).toBeCloseTo(1, 1.7);
    expect([values["Walk at"], values["Run at"]]).toEqual([values.walk, values.run]);
    expect(wrong(set, fix.changed)).toEqual([]);
  });
});

describe("what it leaves alone", () => {
  it("proposes nothing for a game that matches", () => {
    const set = tree({ walk: tidy(Walk), run: tidy(Run) });
    expect(proposeFix(set, "speeds")).toEqual({ changes: [], changed: {}, warnings: [] });
  });

  it("keeps a speed that is also a position and part of the feed", () => {
    const [walk, run] = [number("walk", tidy(Walk * 1.25)), number("run", tidy(Run * 1.25))];
    const points = [
      [0, clip("Idle")],
      [op(walk, "/", run), timed("Walk")],
      [1, timed("Run")],
    ];
    const set = gameSet(blend(points), { paces: { walk, run }, feeds: { Speed: op({ sense: "speed" }, "/", run) } });
    expect(valuesOf(proposeFix(set, "speeds"))).toEqual({ "Walk scale": 1.25, "Run scale": 1.25 });
    expect(Object.keys(valuesOf(proposeFix(set, "clips")))).toEqual(["walk", "run"]);
  });

  it("changes a state's speed, which is the idle's too, only where no other number will do", () => {
    const under = (node) => gameSet(scaled(number("state", 1), node), { paces: { walk: Run * 1.3 } });
    expect(valuesOf(proposeFix(under(alone("Run", timed)), "speeds"))).toEqual({ "Run scale": 1.3 });
    const fix = proposeFix(under(alone("Run")), "speeds");
    expect(valuesOf(fix)).toEqual({ state: 1.3 });
    expect(fix.warnings).toEqual([expect.stringContaining('"Idle" would play at 1.3 times its own rate')]);
  });

  it("does not make the idle frantic with a state's speed, and says what to do instead", () => {
    const set = gameSet(scaled(number("state", 1), alone("Run")), { paces: { walk: Run * 1.6 } });
    const { changes, warnings } = proposeFix(set, "speeds");
    expect(changes).toEqual([]);
    expect(warnings.join()).toContain("also sets the idle's");
  });

  it("changes nothing under root motion", () => {
    const set = gameSet(alone("Treadmill", timed), { rootMotion: true, feeds: { Speed: { sense: "input" } } });
    expect(wrong(set)).toEqual(["walk"]);
    for (const keep of ["speeds", "clips"]) {
      const { changes, warnings } = proposeFix(set, keep);
      expect(changes).toEqual([]);
      expect(warnings.join()).toContain("With root motion");
    }
  });

  it("names an open question, and gives no advice that rests on it", () => {
    const set = tree({ walk: 1, run: 9, unknown: ["Speed"] });
    expect(wrong(set)).toEqual([]);
    const { changes, warnings } = proposeFix(set, "speeds");
    expect(changes).toEqual([]);
    expect(warnings[0]).toBe('Nothing is proposed for the walk, since it is not known what "Speed" gets.');
  });

  it("does not rearrange a blend whose feed has the wrong sign", () => {
    const points = [
      [number("Back at", -1), timed("Back")],
      [0, clip("Idle")],
      [number("Walk at", 1), timed("Walk")],
    ];
    const set = gameSet(blend(points), { paces: { walk: 2 }, feeds: { Speed: op(-1, "*", { sense: "input" }) } });
    const { changes, warnings } = proposeFix(set, "speeds");
    expect(changes).toEqual([]);
    expect(warnings.join()).toContain("Check the sign");
  });

  it("does not take friction for a speed", () => {
    const walk = op(Walk * 1.3, "*", op(1, "-", number("friction", 0.1)));
    const { changes, warnings } = proposeFix(gameSet(alone("Walk"), { paces: { walk } }), "clips");
    expect(changes).toEqual([]);
    expect(warnings.join()).toContain(`move it at ${tidy(Walk)} m/s`);
  });
});

describe("play rates", () => {
  const at = (times) =>
    proposeFix(gameSet(alone("Walk", timed), { paces: { walk: number("walk", Walk * times) } }), "speeds");

  it("warns only of one that would look wrong", () => {
    expect(at(1.2).warnings).toEqual([]);
    expect(valuesOf(at(2))).toEqual({ "Walk scale": 2 });
    expect(at(2).warnings.join()).toContain("looks frantic");
    expect(at(0.5).warnings.join()).toContain("like slow motion");
  });

  it("proposes none that is no gait, and says what the other way would do", () => {
    const { changes, warnings } = at(6);
    expect(changes).toEqual([]);
    expect(warnings.join()).toMatch(
      /only its speed helps: --keep clips changes value of walk .* leaves 0\.0\d m\/s.*6 times its own rate/,
    );
  });

  it("warns once of all the clips that would look frantic", () => {
    const { warnings } = proposeFix(tree({ walk: tidy(Walk * 2), run: tidy(Run * 1.5) }), "speeds");
    expect(warnings).toEqual([expect.stringMatching(/^"Walk" and "Run" would play at 1\.5 to 2 times their own rate/)]);
  });

  it("gives a pace the neighbouring clip that suits it", () => {
    const points = [
      [0, clip("Idle")],
      [number("Walk at", tidy(Run)), timed("Walk")],
      [number("Run at", 9), timed("Run")],
    ];
    const set = gameSet(blend(points), { paces: { walk: tidy(Run) } });
    const { "Walk at": walk, ...rest } = valuesOf(proposeFix(set, "speeds"));
    expect(rest).toEqual({ "Run at": tidy(Run) });
    expect(walk / Walk).toBeCloseTo(1, 1);
  });

  it("mends the pace that it can where two share a time scale, and says what the other needs", () => {
    const set = gameSet(alone("Walk", timed), { paces: { walk: Walk * 1.2, run: Walk * 2.4 } });
    const fix = proposeFix(set, "speeds");
    expect(valuesOf(fix)).toEqual({ "Walk scale": 1.2 });
    expect(fix.warnings.join()).toMatch(/also serves the walk.*2 times as fast/);
  });

  it("changes the divisor of a rate that a script feeds", () => {
    const feeds = { Speed: { sense: "speed" }, Rate: op({ sense: "speed" }, "/", number("stride speed", 3)) };
    const graph = alone("Walk", (name) => scaled({ parameter: "Rate" }, clip(name)));
    const set = gameSet(graph, { paces: { walk: Walk, run: Walk * 1.3 }, feeds });
    const fix = proposeFix(set, "speeds");
    expect(valuesOf(fix)["stride speed"] / Walk).toBeCloseTo(1, 1.9);
    expect(wrong(set, fix.changed)).toEqual([]);
  });
});

describe("a Godot blend space", () => {
  const godot = { engine: "godot", more: { clock: "running" } };
  const run = (Walk + Run) / 2;

  it("is mismatched between two clips though the mean speed is right, and lands the pace on one", () => {
    const set = tree({ walk: Walk, run, at: [Walk, Run], ...godot });
    const [, match] = matchesOf(set);
    expect(match.gap).toBeLessThan(0.01);
    expect(match.fault).toBe("blend");
    const { changed } = proposeFix(set, "speeds");
    const [before, after] = [{}, changed].map((values) => steadyState(set, values, { pace: "run" }));
    expect(after.clips.map(({ node }) => node.clip.name)).toEqual(["Run"]);
    expect(after.slide).toBeLessThan(before.slide / 4);
  });

  it("says which TimeScale node to add where there is none", () => {
    const set = tree({ walk: Walk, run: Run * 1.3, node: (name) => clip(name), ...godot });
    const { changes, warnings } = proposeFix(set, "speeds");
    expect(changes).toEqual([]);
    expect(warnings.join()).toMatch(/--keep clips.*put a TimeScale node after it, with a scale of 1\.3\./);
  });

  it("adds a clip's own time scale rather than one that is the idle's too", () => {
    const absent = (id, more) => ({ literal: { ...number(id, 1).literal, text: "", ...more } });
    const node = (name) => ({ ...clip(name), addedScale: absent(`${name} added`, { addition: {} }) });
    const { character, ...rest } = tree({ walk: Walk * 1.3, run: Run * 1.3, node, ...godot });
    const graph = scaled(absent("speed_scale"), character.graph.node);
    const fix = proposeFix({ ...rest, character: { ...character, graph } }, "speeds");
    expect(valuesOf(fix)).toEqual({ "Walk added": 1.3, "Run added": 1.3 });
  });

  it("adds a time scale to a clip that can take one, and predicts the slide that is left", () => {
    const added = (name) => ({ literal: { ...number(`${name} added`, 1).literal, text: "", addition: {} } });
    const node = (name) => ({ ...clip(name), addedScale: added(name) });
    const { changes, outcomes } = proposeFixes([tree({ walk: Walk, run: Run * 1.3, node, ...godot })], "speeds");
    expect(valuesOf({ changes })).toEqual({ "Run added": 1.3 });
    const { before, after } = outcomes[1].slides();
    expect(before).toBeCloseTo(0.3 * Run, 1);
    expect(after).toBeLessThan(0.05);
  });
});

describe("a strafer", () => {
  const points = [
    [0, 0, clip("Idle")],
    ...Object.entries({ Walk: [0, 1], Back: [0, -1], Left: [-1, 0], Right: [1, 0] }).map(([name, at]) => [
      ...at,
      timed(name),
    ]),
  ];
  const set = gameSet(blend(points, { method: "freeform-directional", x: { parameter: "X" }, y: { parameter: "Y" } }), {
    paces: { walk: number("walk", Walk), run: number("run", Walk) },
    feeds: { X: { sense: "inputRight" }, Y: { sense: "inputForward" } },
    movement: { facing: "aim" },
  });

  it("is judged in each direction that it has a clip for, once", () => {
    expect(matchesOf(set).map(({ label }) => label)).toEqual([
      "walk",
      "run",
      "walk, back",
      "walk, left",
      "walk, right",
    ]);
  });

  it("is told where its script puts a clip that the pace stops short of", () => {
    const { character } = set;
    const place = { file: "Hero.cs", line: 50 };
    const farther = character.graph.points.map((point) => (point.y === -1 ? { ...point, y: -1.5, place } : point));
    const moved = { ...set, character: { ...character, graph: { ...character.graph, points: farther } } };
    expect(proposeFix(moved, "speeds").warnings.join()).toContain(
      'Hero.cs:50 puts "Back" at (0, -1.5) in the blend, and this pace reaches (0, -1).',
    );
  });

  it("has each direction's clip timed, and keeps its speed ahead", () => {
    const values = valuesOf(proposeFix(set, "speeds"));
    expect(Object.keys(values)).toEqual(["Back scale", "Left scale", "Right scale"]);
    expect((values["Left scale"] * SPEEDS.Left) / Walk).toBeCloseTo(1, 1.9);
    expect(proposeFix(set, "clips").changes).toEqual([]);
  });
});

describe("several characters on one controller", () => {
  const graph = alone("Walk", timed);
  const at = (name, times) => gameSet(graph, { name, paces: { walk: number(`${name} walk`, Walk * times) } });

  it("does not mend one at the cost of another", () => {
    const { changes, warnings } = proposeFix(at("Hero", 1.3), "speeds", {}, [at("Guard", 1)]);
    expect(changes).toEqual([]);
    expect(warnings.join()).toContain("also serves Guard's walk");
  });

  it("gives one change for those that agree", () => {
    const { changes, outcomes } = proposeFixes([at("Hero", 1.3), at("Guard", 1.3)], "speeds");
    expect(valuesOf({ changes })).toEqual({ "Walk scale": 1.3 });
    expect(outcomes.map(({ after }) => after.mismatched)).toEqual([false, false]);
  });
});

it("works around the values that are held, and changes none of them", () => {
  const set = tree({ walk: tidy(Walk), run: tidy(Run) });
  const run = tidy(Run * 1.2);
  expect(proposeFix(set, "speeds", { run }).changed).toEqual({ run, "Run scale": 1.2 });
  const held = { run, "Run scale": 1 };
  const { changed, warnings } = proposeFix(set, "speeds", held);
  expect(changed).toEqual(held);
  expect(warnings.join()).toContain("stays as you set it");
});

it("makes no seeded game worse, keeps what it is told to, and has nothing more to say afterwards", () => {
  const random = seededRandom(18);
  const between = (low, high) => tidy(low + random() * (high - low));
  let mended = 0;
  for (let round = 0; round < Number(process.env.GAITBENCH_FUZZ_ROUNDS ?? 8); round++) {
    const [walk, run] = [between(0.6 * Walk, 1.5 * Walk), between(0.75 * Run, 1.5 * Run)];
    const [godot, fraction, keep] = [random() < 0.5, random() < 0.5, round % 2 ? "clips" : "speeds"];
    const first = between(0.6 * walk, 1.3 * walk);
    const at = [first, Math.max(first + 0.3, between(0.7 * run, 1.4 * run))].map((x) => (fraction ? tidy(x / run) : x));
    const set = tree({
      ...{ walk, run, at, node: (name) => timed(name, between(0.8, 1.2)) },
      ...(godot && { engine: "godot", more: { clock: "running" } }),
      ...(fraction && { feeds: { Speed: op({ sense: "speed" }, "/", number("run", run)) } }),
    });
    const { changes, changed } = proposeFix(set, keep);
    const about = `round ${round}: ${JSON.stringify({ walk, run, at, godot, fraction, changed })}`;
    const allowed = keep === "speeds" ? /^(Walk|Run) (at|scale)$/ : /^(walk|run|(Walk|Run) at)$/;
    for (const { literal, to } of changes) {
      expect(literal.id, about).toMatch(allowed);
      expect(Number(to.toPrecision(5)), about).toBe(to);
    }
    expect(changed["Walk at"] ?? at[0], about).toBeLessThan(changed["Run at"] ?? at[1]);
    for (const pace of ["walk", "run"]) {
      const [before, after] = [{}, changed].map((values) => steadyState(set, values, { pace }).slide);
      expect(after, about).toBeLessThan(before * 1.1 + 0.04);
    }
    expect(wrong(set, changed), about).toEqual([]);
    expect(proposeFix(written(set, changed), keep).changes, about).toEqual([]);
    mended += Number(changes.length > 0);
  }
  expect(mended).toBeGreaterThan(0);
});
