import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { STARTS_AND_STOPS } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { RATE } from "../../locomotion/motor/input.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { madeFor } from "../../locomotion/transitions/made-for.ts";
import { transitionsOf } from "../../locomotion/transitions/transition-set.ts";
import { range, sum, wrapAngle } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";
import { percent } from "../support/accuracy.js";
import { loadCharacter } from "../support/characters.js";
import { runCli } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";
import { traced } from "../support/trace.js";
import { judgeTrace } from "../support/trace-judge.js";
import { controllerFor, hold, press, worldPose } from "./drive.js";

const [WALK, RUN] = [{ z: 1 }, { z: 1, sprint: true }];
const AIMING = { "move.facing": "aim" };
const PHASES = 8;

let moveset;
let bare;
beforeAll(async () => {
  moveset = (await loadCharacter(undefined, { moves: true })).moveset();
  bare = { ...moveset, transitions: [] };
}, 120_000);

const only = (pattern, change = (clip) => clip) => ({
  ...moveset,
  transitions: moveset.transitions.filter(({ name }) => pattern.test(name)).map(change),
});
const playing = ({ transitioner }) => transitioner.move?.clip.name ?? null;
const offered = () => Object.fromEntries(madeFor(moveset).map(({ key, value }) => [key, value]));
const judged = (clips, settings, course) => {
  const { csv, results } = traced(clips, settings, course);
  return { ...judgeTrace(csv), results };
};
const across = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** Starts, and stops an eighth of a stride later each time. */
const outings = (move, phases = PHASES) => ({
  version: 1,
  name: "outings",
  ground: "flat",
  segments: [
    { name: "stand", duration_s: 0.25 },
    ...range(phases).flatMap((i) => [
      { name: `start-${i}`, duration_s: 0.6, move },
      { name: `go-${i}`, duration_s: 0.8 + (i / phases) * moveset[move].period, move },
      { name: `stop-${i}`, duration_s: 1.7 },
    ]),
  ],
});

/** The most that any start or stop slides, as a fraction of what it does without the clips. */
function worstRatio(clips, settings, course) {
  const [own, without] = [clips, bare].map((each) => judged(each, settings, course));
  const names = course.segments.map(({ name }) => name).filter((name) => /^(start|stop)/.test(name));
  for (const name of names.filter((each) => each.startsWith("stop"))) {
    const [a, b] = [own, without].map(({ over }) => over(name).steps.at(-1).hips);
    expect(across(a, b), `where ${name} ends`).toBeLessThan(0.002);
  }
  return Math.max(...names.map((name) => own.over(name).slid / without.over(name).slid));
}

describe("with the lock off", () => {
  test.for([
    ["default", "walk"],
    ["default", "run"],
    ["offered", "walk"],
    ["offered", "run"],
  ])(
    "on %s tuning, a %s starts and stops with under half the slide at every phase",
    async ([tuning, move], { annotate }) => {
      const ratio = worstRatio(moveset, tuning === "offered" ? offered() : {}, outings(move));
      await annotate(percent(ratio, 0));
      expect(ratio).toBeLessThan(0.5);
    },
  );

  test("clips that were made in place do too, as does a stop on one foot alone", () => {
    const inPlace = only(/run-(start|stop-left)/, (clip) => ({ ...clip, rootMotion: null }));
    expect(transitionsOf(inPlace).stop.map(({ clip }) => clip.name)).toEqual([
      "run-stop-left",
      "run-stop-left (mirrored)",
    ]);
    expect(worstRatio(inPlace, {}, outings("run", 4))).toBeLessThan(0.5);
  });
});

describe("the course of starts and stops", () => {
  let off;
  let on;
  let before;
  const names = STARTS_AND_STOPS.segments.map(({ name }) => name).slice(1);
  beforeAll(() => {
    off = judged(moveset, {}, STARTS_AND_STOPS);
    on = judged(moveset, { "feet.lock": true }, STARTS_AND_STOPS);
    before = simulate(bare, { "feet.lock": true }, STARTS_AND_STOPS);
  }, 120_000);

  test("keeps the foot lock's limits", () => {
    expect(on.over().slide).toBeLessThan(0.1 * off.over().slide);
    for (const name of names) {
      const [locked, plain] = [on.over(name), off.over(name)];
      expect(locked.planted / plain.planted, name).toBeGreaterThanOrEqual(0.8);
      expect(Math.max(locked.knee / plain.knee, locked.toe / plain.toe), name).toBeLessThanOrEqual(2);
      expect(locked.plantedTurn, name).toBeLessThanOrEqual(30);
      const drops = locked.steps.map(({ hips }, i) => plain.steps[i].hips.y - hips.y);
      expect(Math.max(...drops) / on.leg, name).toBeLessThanOrEqual(0.12);
    }
  });

  test("each stop ends in the idle's stance", () => {
    const idle = off.over("stand").steps.at(-1);
    for (const { over, leg } of [on, off])
      for (const name of names.filter((each) => each.includes("stop"))) {
        const last = over(name).steps.at(-1);
        const from = ({ hips }, { x, z }) => ({ x: x - hips.x, z: z - hips.z });
        for (const toe of ["leftToes", "rightToes"])
          expect(across(from(last, last[toe]), from(idle, idle[toe])) / leg, name).toBeLessThanOrEqual(0.15);
      }
  });

  test.for(["start", "stop", "pivot", "turn"])("the lock costs at most half as much in each %s", (kind) => {
    const cost = (rows) => sum(rows.flatMap((row) => (row.segment.includes(kind) ? row.lock_feet_m : [])));
    expect(cost(on.results)).toBeLessThanOrEqual(0.5 * cost(before));
  });

  test("a cause names the clip that is playing", () => {
    const rows = simulate(moveset, { "transition.footprints": false }, STARTS_AND_STOPS);
    const causeOf = (name) => rows.find(({ segment }) => segment === name).cause;
    expect(causeOf("run-start-1")).toContain("the start run-start");
    expect(causeOf("run-stop-1")).toContain("the stop run-stop-");
    expect(causeOf("pivot-1")).toContain("the pivot run-pivot-");
  });
});

describe("which clip plays", () => {
  test("a start goes by pace, and a stop by pace and foot", () => {
    expect([WALK, RUN].map((input) => playing(press(controllerFor(moveset), input)))).toEqual([
      "walk-start",
      "run-start",
    ]);
    const stops = range(PHASES).map((i) =>
      playing(press(hold(controllerFor(moveset), 2 + (i / PHASES) * moveset.run.period, RUN), {})),
    );
    expect(new Set(stops)).toEqual(new Set(["run-stop-left", "run-stop-right"]));
  });

  test.for([
    [80, "turn-left-90"],
    [-50, "turn-right-90"],
    [160, "turn-left-180"],
    [-170, "turn-right-180"],
    [15, null],
  ])("an aim %i° to the left plays %s, and ends on it", ([degrees, name]) => {
    const aim = (degrees * Math.PI) / 180;
    const controller = press(controllerFor(moveset, AIMING), { aim });
    expect(playing(controller)).toBe(name);
    expect(wrapAngle(hold(controller, 2, { aim }).request.root.yaw - aim)).toBeCloseTo(0, 6);
  });

  test("a missing side is mirrored, and none that the pack has", () => {
    expect(Object.values(transitionsOf(moveset)).flat()).toHaveLength(moveset.transitions.length);
    const lefts = only(/(turn|pivot)-left/);
    expect(playing(press(controllerFor(lefts, AIMING), { aim: -1.5 }))).toBe("turn-left-90 (mirrored)");
    const running = hold(controllerFor(lefts), 1, RUN);
    expect(playing(press(running, { ...RUN, x: -0.7, z: -0.7 }))).toBe("run-pivot-left (mirrored)");
  });

  test("a strafe plays none of the forward clips, and a corner no pivot", () => {
    const seen = new Set();
    const note = (controller) => seen.add(playing(controller));
    const strafing = controllerFor(moveset, AIMING);
    for (const input of [{ x: 1 }, { x: -1 }, {}, { z: -1 }, {}]) hold(strafing, 1, { ...input, sprint: true }, note);
    hold(hold(controllerFor(moveset), 2, RUN), 1, { x: 1, sprint: true }, note);
    expect([...seen]).toEqual([null]);
    expect(playing(press(strafing, RUN))).toBe("run-start");
  });

  test("a crouch plays none of the standing clips", () => {
    const controller = hold(controllerFor(moveset, AIMING), 1, { crouch: true });
    const seen = new Set();
    for (const input of [WALK, {}, { aim: 2 }])
      hold(controller, 1, { ...input, crouch: true }, ({ state }) => seen.add(state));
    expect([...seen]).toEqual(["ground"]);
    expect(controller.poser.footprints.active).toBe(false);
  });

  test("without a turn clip, feet that a stop has placed go round with the body", () => {
    const controller = hold(hold(controllerFor(only(/stop/), AIMING), 2, WALK), 2);
    for (let step = 0; step < 2 * RATE; step++) press(controller, { aim: step / RATE });
    expect(controller.poser.footprints.active).toBe(false);
  });

  test("a start against a wall gives up", () => {
    const walled = { ...FLAT, groundHeight: () => 0, allowMove: (_x, _z, move) => Object.assign(move, { x: 0, z: 0 }) };
    expect(hold(controllerFor(moveset, {}, walled), 0.2, RUN).state).toBe("ground");
  });
});

/** A stick that is flicked about, with a jump now and then. */
function* flicks(seed, steps) {
  const random = seededRandom(seed);
  let input = {};
  for (let step = 0; step < steps; step++) {
    if (random() < 0.02) {
      const way = random() < 0.7 ? Math.PI * Math.floor(2 * random()) : 7 * random();
      const stick = random() < 0.4 ? {} : { x: Math.sin(way), z: Math.cos(way) };
      input = { ...stick, sprint: random() < 0.6, aim: random() < 0.6 ? 0 : 7 * random() };
    }
    yield { ...input, jump: random() < 0.001 };
  }
}

describe("the motor stays in charge", () => {
  test.for([{}, AIMING])("it goes and faces exactly as it does without the clips (%o)", (settings) => {
    const [own, without] = [moveset, bare].map((clips) => controllerFor(clips, settings));
    const states = new Set();
    for (const input of flicks(1, 60 * RATE)) {
      states.add(press(own, input).state);
      press(without, input);
    }
    const place = ({ motor: { x, z, yaw } }) => [x, z, yaw];
    expect(place(own)).toEqual(place(without));
    expect([...states]).toEqual(expect.arrayContaining(["start", "stop", settings === AIMING ? "turn" : "pivot"]));
  });

  test("any input ends a move on the step that it comes", () => {
    const running = () => hold(controllerFor(moveset), 2, RUN);
    const moves = {
      start: [() => hold(controllerFor(moveset), 0.2, RUN), {}],
      stop: [() => hold(running(), 0.1), RUN],
      pivot: [() => hold(running(), 0.1, { ...RUN, z: -1 }), { x: 1 }],
      turn: [() => hold(controllerFor(moveset, AIMING), 0.2, { aim: 2 }), { aim: 2, x: 1 }],
    };
    for (const [state, [begun, other]] of Object.entries(moves)) {
      expect(begun().state).toBe(state);
      expect(press(begun(), other).state).not.toBe(state);
      expect(press(begun(), { jump: true }).state).toBe("jump");
      expect(press(begun(), { play: moveset.idle.clip }).state).toBe("emote");
    }
  });

  const OFF = Object.fromEntries(["starts", "stops", "pivots", "turns"].map((kind) => [`transition.${kind}`, false]));
  test.for([OFF, { ...OFF, ...AIMING, "feet.lock": true }, { "blend.clock": "time" }])(
    "the pose is that of a pack without the clips under %o",
    (settings) => {
      const [own, without] = [moveset, bare].map((clips) => controllerFor(clips, settings));
      let steps = 0;
      for (const input of flicks(2, 15 * RATE)) {
        press(own, input);
        press(without, input);
        if (steps++ % 60 === 0) expect(worldPose(own)).toEqual(worldPose(without));
      }
    },
  );
});

test("the offered acceleration and braking are the run's, and cover its clips' ground", () => {
  const [accel, decel] = madeFor(moveset);
  expect([accel.clip, decel.clip]).toEqual(["run-start", expect.stringContaining("run-stop")]);
  // The clip holds its speed for a tenth of a second of its 0.745 m before it brakes.
  const controller = hold(controllerFor(moveset, offered()), 2, RUN);
  const from = controller.motor.z;
  expect(hold(controller, 1).motor.z - from).toBeCloseTo(0.745 - 0.1 * 2.1, 1);
  expect(madeFor(bare)).toEqual([]);
});

test("the command line offers them, for the clips that the project file lists", { timeout: 120_000 }, async () => {
  const folder = copyDemo(tempFolder(), { moves: true });
  const project = { version: 2, character: "Pip", characters: { Pip: { transitions: ["walk-start", "wave"] } } };
  writeFileSync(join(folder, "gaitbench.json"), JSON.stringify(project));
  const { status, stderr } = await runCli(["simulate", folder]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/note: walk-start accelerates at ([\d.]+) m\/s²; .* add --set move.accel=\1\n/);
});
