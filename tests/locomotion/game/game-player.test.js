import { describe, expect, test } from "vitest";
import { STANDARD } from "../../../locomotion/course/course.ts";
import { GamePlayer } from "../../../locomotion/game/play/game-player.ts";
import { simulateGame } from "../../../locomotion/game/play/game-run.ts";
import { paceFor } from "../../../locomotion/game/play/paces.ts";
import { createInput, RATE } from "../../../locomotion/motor/input.ts";
import { blend, clip, gameSet, machine, number, op, SPEEDS, scaled } from "../../support/games/made-game.js";
import { steadyState } from "../../support/games/steady.js";
import { near, within } from "../../support/rigs/open.js";

const { Walk, Run } = SPEEDS;
const AHEAD = { ...createInput(), z: 1 };
const speed = { parameter: "Speed" };
const gaits = (more) =>
  blend(
    [
      [0, clip("Idle")],
      [Walk, clip("Walk")],
      [Run, clip("Run")],
    ],
    more,
  );
const steady = (set, going = {}, changed = {}) => steadyState(set, changed, { pace: "walk", ...going });

/** The layers by their clips' names, after so many seconds more. */
function play(player, seconds, input = AHEAD, pace = "walk") {
  for (let i = 0; i < Math.round(seconds * RATE); i++) player.step(input, pace);
  const { list, count } = player.request.layers;
  return Object.fromEntries(list.slice(0, count).map(({ feet, ...layer }) => [feet.clip.name, layer]));
}

describe("slide", () => {
  test("of a gait that hovers is what it would be on the floor", () => {
    const set = gameSet(gaits(), { paces: { walk: Run + 1 } });
    const lift = ({ poses, ...rest }) => {
      const raised = poses.slice();
      for (let at = 1; at < raised.length; at += raised.length / rest.frames) raised[at] += 0.04;
      return { ...rest, poses: raised };
    };
    const clips = Object.entries(set.clips).map(([key, each]) => [key, each.name === "Run" ? lift(each) : each]);
    expect(steady({ ...set, clips: Object.fromEntries(clips) }).slide).toBeCloseTo(steady(set).slide, 1);
  });

  test("is the difference between the speed and what a lone clip carries, and goes with its time scale", () => {
    const set = gameSet(
      blend([
        [0, clip("Idle")],
        [2, scaled(number("scale", 1), clip("Walk"))],
      ]),
      { paces: { walk: 2 } },
    );
    expect(steady(set)).toMatchObject({ carried: { ahead: near(Walk) }, slide: near(2 - Walk, 0.05) });
    expect(steady(set, {}, { scale: 2 / Walk }).slide).toBeLessThan(0.06);
  });

  test("is the whole speed once a clip that does not loop has ended, and where travel stays in the pose", () => {
    expect(steady(gameSet(clip("Walk", { loop: false }), { paces: { walk: Walk } })).slide).toEqual(near(Walk));
    const posed = steady(gameSet(clip("Walk", { travel: "posed" }), { paces: { walk: 2 } }));
    expect(posed.carried.speed).toBe(0);
    expect(posed.slide).toBeGreaterThan(1.9);
  });

  test("comes only from blending under root motion, where the clips set the speed", () => {
    const set = gameSet(gaits(), { rootMotion: true, feeds: { Speed: op({ sense: "input" }, "*", Walk) } });
    const [, { played }] = simulateGame(set);
    expect(played.travel_m).toEqual(near(3 * Walk));
    expect(steady(set).slide).toBeLessThan(0.04);
    expect(steady(set, { stick: 0.5 }).slide).toBeGreaterThan(0.04);
  });

  test("is a script's where root motion is on over clips that stay in place", () => {
    expect(steady(gameSet(clip("Treadmill"), { rootMotion: true, paces: { walk: 2 } })).ground.speed).toBe(2);
  });

  test("follows the way that the import turns a clip, and that a time scale plays it", () => {
    const strafing = { paces: { walk: Walk }, movement: { facing: "aim" } };
    const left = steady(gameSet(clip("Walk", { turn: Math.PI / 2 }), strafing), { heading: Math.PI / 2 });
    expect(left).toMatchObject({ carried: { left: near(Walk) }, ground: { left: near(Walk) }, slide: within(0, 0.04) });
    expect(steady(gameSet(scaled(-1, clip("Walk")), strafing), { heading: Math.PI }).slide).toBeLessThan(0.04);
  });
});

describe("clocks", () => {
  const half = { paces: { walk: (Walk + Run) / 2 } };

  test("Unity's blend carries its weighted stride over its weighted length", () => {
    const { carried, clips } = steady(gameSet(gaits(), half));
    expect(carried.speed).toEqual(near((Walk + (2 / 3) * Run) / (1 + 2 / 3)));
    expect(clips.map(({ rate }) => rate)).toEqual([near(6 / 5), near(4 / 5)]);
  });

  test("nested trees keep one normalized time, with their time scales and cycle offsets", () => {
    const inner = blend(
      [
        [0, scaled(2, clip("Walk"))],
        [1, { ...clip("Run"), cycleOffset: 0.25 }],
      ],
      { x: 0.5 },
    );
    const layers = play(
      new GamePlayer(
        gameSet(
          blend(
            [
              [0, clip("Back")],
              [1, inner],
            ],
            { x: 0.5 },
          ),
        ),
      ),
      0.3,
    );
    const length = 0.5 * 1 + 0.25 * 0.5 + 0.25 * (2 / 3);
    expect(layers.Back.rate).toEqual(near(1 / length, 1e-4));
    expect(layers.Walk.time).toBeCloseTo(layers.Back.time, 6);
    expect(layers.Run.time / (2 / 3)).toBeCloseTo(layers.Back.time + 0.25, 6);
  });

  test("Godot's clips keep their own rates, and one without weight waits unless the blend syncs", () => {
    for (const [clock, waited] of [
      ["paused", 0],
      ["running", 0.25],
    ]) {
      const player = new GamePlayer(gameSet(gaits({ clock }), { engine: "godot", ...half }));
      play(player, 0.25, createInput());
      expect(play(player, 0.2).Run).toMatchObject({ rate: 1, time: within(waited + 0.2, 0.01) });
    }
  });

  test("a clip whose weight is only rounding waits too", () => {
    const paces = { walk: Walk + 1e-14, run: Run };
    const player = new GamePlayer(gameSet(gaits({ clock: "paused" }), { engine: "godot", paces }));
    play(player, 0.25);
    expect(play(player, 0.2, AHEAD, "run").Run.time).toEqual(within(0.2, 0.01));
  });

  test("a custom timeline stretches a clip to its length", () => {
    expect(steady(gameSet({ ...clip("Walk"), length: 0.5 }, half)).carried.speed).toEqual(near(2 * Walk));
  });
});

describe("state machines", () => {
  const moving = op(0.1, "<", speed);
  const states = { Idle: clip("Idle"), Walk: clip("Walk"), Run: clip("Run") };
  const playerOf = (transitions, more, engine) =>
    new GamePlayer(gameSet(machine({ ...states, ...more }, transitions), { paces: { walk: 1 }, engine }));

  test("crossfade linearly, and finish one fade before the next unless it interrupts", () => {
    const ways = (interrupts) => [
      { from: "Idle", to: "Walk", when: moving, fade: 0.4 },
      { from: "Walk", to: "Idle", when: op(speed, "<", 0.1), fade: 0.2, interrupts },
    ];
    for (const [interrupts, weight] of [
      [false, 0.5],
      [true, 0.125],
    ]) {
      const player = playerOf(ways(interrupts));
      expect(play(player, 0.1).Walk).toMatchObject({ weight: near(0.25), time: near(0.1) });
      expect(play(player, 0.1, createInput()).Walk.weight).toEqual(near(weight));
    }
  });

  test("wait for an exit time, at which Unity's fade begins and Godot's ends", () => {
    const ways = [
      { from: "Idle", to: "Walk", when: moving, fade: 0 },
      { from: "Walk", to: "Run", when: 1, exitTime: 1, fade: 0.2 },
    ];
    expect(play(playerOf(ways), 1.1).Run.weight).toEqual(within(0.5, 0.05));
    expect(play(playerOf(ways, {}, "godot"), 0.9).Run.weight).toEqual(within(0.5, 0.05));
  });

  test("are past their opening states before a course begins", () => {
    const player = playerOf([{ from: "Idle", to: "Back", when: 1, exitTime: 0.9, fade: 0.3 }], { Back: clip("Back") });
    expect(Object.keys(play(player, 0))).toEqual(["Back"]);
  });
});

describe("scripts", () => {
  test.each([
    [{ kind: "linear", up: 2, down: 8 }, 1],
    [{ kind: "exponential", halfLife: 0.25 }, 1.5],
    [{ kind: "spring", smoothTime: 0.5 }, 2 * (1 - 3 * Math.exp(-2))],
  ])("ease a speed and a feed by %o", (easing, reached) => {
    const options = { paces: { walk: 2 }, movement: { acceleration: easing } };
    const player = new GamePlayer(
      gameSet(gaits(), { ...options, feeds: { Speed: [op({ sense: "input" }, "*", 2), easing] } }),
    );
    play(player, 0.5);
    expect([player.request.root.vz, player.playing.now.parameters.Speed]).toEqual([near(reached), near(reached)]);
  });

  test("sense the character's own right", () => {
    const player = new GamePlayer(gameSet(gaits(), { paces: { walk: 2 }, movement: { facing: "aim" } }));
    play(player, 0.1, { ...createInput(), x: -0.5 });
    expect(player.playing.now.senses).toMatchObject({ right: 1, forward: 0, inputRight: 0.5, input: 0.5 });
  });

  test("give a course the nearest paces that they have", () => {
    const { character } = gameSet(gaits(), { paces: { crouch: 1, dash: 7, jog: 3 } });
    expect([paceFor(character, "walk"), paceFor(character, "run")]).toEqual(["jog", "dash"]);
  });
});

describe("game_mps", () => {
  const paces = { walk: Walk, run: Run };
  const figured = (set, course) => {
    const slides = simulateGame(set, {}, course);
    return (course ?? STANDARD).segments.filter((_, i) => slides[i].game_mps !== null).map(({ name }) => name);
  };

  test("is null in a jump, and wherever something unknown has weight", () => {
    expect(figured(gameSet(gaits(), { paces }))).toEqual(["stand", "walk", "sprint", "circle", "stop", "pivot"]);
    const lacking = blend([
      [0, clip("Idle")],
      [Walk, clip("Walk")],
      [Run, clip("Missing")],
    ]);
    expect(figured(gameSet(lacking, { paces }))).toEqual(["stand", "walk", "stop"]);
    expect(figured(gameSet(gaits(), { paces, unknown: ["Speed"] }))).toEqual([]);
    expect(figured(gameSet(gaits()))).toEqual(["stand", "stop"]);
    const aloft = machine({ Ground: gaits(), Air: gaits({ x: { parameter: "Fall" } }) }, []);
    expect(figured(gameSet(aloft, { paces, unknown: ["Fall"] }))).toContain("sprint");
  });

  test("follows a recorded stick", () => {
    const segments = [{ name: "recorded", duration_s: 2, input: [[240, 0.3, 0.4, 0, 1]] }];
    const [{ played }] = simulateGame(gameSet(gaits(), { paces }), {}, { ...STANDARD, segments });
    expect(played.travel_m).toEqual(near(Run));
  });
});
