// The foot lock in Godot, judged by where the legs are drawn.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { exportGodot } from "../../exporters/engines/godot.ts";
import { contentOf } from "../../exporters/output/files.ts";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { CHECKOUT, runCli } from "../support/cli.js";
import { GODOT, PROJECT, runGodot } from "../support/godot.js";
import { tempFolder } from "../support/temp.js";
import { buildOf, CLIMB, COURSE, judge, movesOf, play, sinkAndFloat, slideOf } from "./godot/drawn-legs.js";
import { DEMO_GAME, GAMES } from "./godot/games.js";
import { recordedSegments } from "./godot/truth.js";

const PATHS = [undefined, ...(CORPUS ? ["viverse-mannequin", "kaykit-adventurers/Knight.glb", "ozz-pab"] : [])];
/** Physics ticks 60 times a second in all of them. */
const RATES = [{ fps: 30 }, { fps: 60 }, { fps: 144, interpolated: true }];
const STEADY = ["walk", "between", "sprint", "circle"];
const FLAT = { kind: "flat" };
const EXAMPLE = join(CHECKOUT, "examples/godot-foot-lock");

function copyOf(folder, files = {}) {
  const game = tempFolder();
  cpSync(folder, game, { recursive: true, preserveTimestamps: true });
  for (const [path, content] of Object.entries(files)) writeFileSync(join(game, path), content);
  return game;
}

describe.skipIf(!GODOT)("the exported scene", () => {
  let project;
  const characters = [];

  beforeAll(async () => {
    const files = { "project.godot": PROJECT, "addons/course.gd": "" };
    for (const path of PATHS) {
      const character = await loadCharacter(path);
      const { legs, skeleton } = character.rig;
      const exported = await exportGodot({ character, settings: { "feet.lock": true } }, { clips: [], mesh: false });
      for (const [name, file] of Object.entries(exported)) files[`characters/${name}`] = contentOf(file);
      characters.push({
        name: character.name,
        scene: `res://characters/${Object.keys(exported).find((name) => name.endsWith("_controller.tscn"))}`,
        bones: legs.flatMap(({ upper, lower, foot, toe }) =>
          [upper, lower, foot, toe].map((joint) => skeleton.names[joint]),
        ),
      });
    }
    project = tempFolder(files);
    await runGodot(project, ["--import"]);
    const standing = characters.map((each) => ({ ...each, ground: FLAT, segments: COURSE.slice(0, 1), lock: false }));
    for (const [i, frames] of (await play(project, standing, RATES[1])).entries()) characters[i].stands = frames;
  });

  test.for(RATES)("keeps its feet planted over the course at $fps frames a second", async (rate, { annotate }) => {
    const runs = characters.flatMap(({ scene, bones }) =>
      [false, true].map((lock) => ({ scene, bones, lock, ground: FLAT, segments: COURSE })),
    );
    const drawn = await play(project, runs, rate);
    for (const [i, { name }] of characters.entries()) {
      const { course, stand, ...segments } = judge(drawn[2 * i], drawn[2 * i + 1]);
      for (const segment of STEADY) expect.soft(segments[segment].slide, `${name}, ${segment}`).toBeLessThan(0.02);
      expect.soft(course.slide / course.slideOff, name).toBeLessThan(0.1);
      for (const [segment, judged] of Object.entries({ course, walk: segments.walk, sprint: segments.sprint })) {
        expect.soft(judged.planted, `${name}, ${segment}`).toBeGreaterThan(0.7);
        expect.soft(Math.max(judged.knee, judged.toe), `${name}, ${segment}`).toBeLessThan(2);
      }
      const range = (key, names = Object.keys(segments)) => names.map((each) => segments[each][key]);
      const peaks = (key) => `${course[key].toFixed(1)} (${Math.max(...range(key)).toFixed(1)})`;
      const cells = {
        "slide without": percent(Math.max(...range("slideOff", STEADY)), 0),
        with: percent(Math.max(...range("slide", STEADY)), 2),
        "whole course": percent(course.slide / course.slideOff),
        "planted time": `${percent(course.planted, 0)} (${percent(Math.min(...range("planted")), 0)})`,
        "peak acceleration": [peaks("knee"), peaks("toe")],
      };
      await annotate(`${name}: ${figures(cells)}`);
    }
  });

  test.for(RATES)(
    "stands on a slope, on stairs and on a moving platform at $fps frames a second",
    async (rate, { annotate }) => {
      const runs = characters.flatMap(({ stands, ...each }, i) => {
        const build = buildOf(stands);
        const grounds = [
          { kind: "slope", slope: 0.3 },
          { kind: "stairs", slope: 0.35, tread: 0.6 * build.leg },
          ...(i === 0 ? [{ kind: "platform" }] : []),
        ];
        return grounds.map((ground) => ({ ...each, build, ground, segments: CLIMB, lock: true }));
      });
      for (const [i, frames] of (await play(project, runs, rate)).entries()) {
        const { name, build, ground } = runs[i];
        const { holds, sink, float } = sinkAndFloat(frames, build, ground);
        const slide = slideOf(movesOf(frames, build, ground).filter(({ time }) => time > 0.5));
        await annotate(`${name}, ${ground.kind}: ${figures({ sink: percent(sink), float: percent(float) })}`);
        expect.soft(holds, `${name}, ${ground.kind}`).toBeGreaterThan(12);
        expect.soft(Math.max(sink, float), `${name}, ${ground.kind}`).toBeLessThan(0.02);
        expect.soft(slide, `${name}, ${ground.kind}`).toBeLessThan(0.01);
      }
    },
  );

  describe.each([
    { what: "in slow motion", fps: 60, timeScale: 0.4 },
    { what: "with a body that stutters at 144 frames a second", fps: 144 },
  ])("$what", (rate) => {
    const walk = (name, more) => ({ name, seconds: 1.5, pace: 1.5, ...more });
    const segments = [
      walk("start"),
      walk("debug", { debug: true }),
      walk("paused", { paused: true, seconds: 0.3 }),
      walk("resumed"),
      walk("teleported", { teleport: 20 }),
      walk("faded", { influence: 0 }),
      walk("back"),
    ];
    let off, on, large, movesIn;

    beforeAll(async () => {
      const { stands, ...pip } = characters[0];
      const runs = [{ lock: false }, { lock: true }, { lock: true, scale: 1.2 }];
      [off, on, large] = await play(
        project,
        runs.map((run) => ({ ...pip, ground: FLAT, segments, ...run })),
        rate,
      );
      movesIn = (frames, name, scale) => movesOf(frames, buildOf(stands, scale), FLAT, name);
    });

    test.each(["debug", "resumed", "teleported", "back"])("feet are planted when %s, at any scale", (name) => {
      const count = (moves) => moves.filter(({ planted }) => planted).length;
      // The teleport itself is no slide.
      const settled = (moves) => moves.slice(name === "teleported" ? 8 : 0);
      for (const moves of [movesIn(on, name), movesIn(large, name, 1.2)]) {
        expect(slideOf(settled(moves))).toBeLessThan(0.1 * slideOf(settled(movesIn(off, name))));
        expect(count(moves) / count(movesIn(off, name))).toBeGreaterThan(0.7);
      }
    });

    test("a pause holds the pose", () => {
      for (const { speed } of movesIn(on, "paused").slice(8, -8)) expect(speed).toBe(0);
    });

    test("with no influence, the pose is the clips'", () => {
      const [without, faded] = [off, on].map((frames) => frames.filter(({ segment }) => segment === "faded").slice(2));
      expect(faded).toEqual(without);
    });
  });
});

describe.skipIf(!GODOT)("a game's own character", () => {
  const player = {
    scene: "res://player.tscn",
    fps: 60,
    ticks: 60,
    actions: { walk: ["move_back"], run: ["move_back", "sprint"] },
  };
  const lock = "res://gaitbench/pip_foot_lock.tscn";
  let demo;

  beforeAll(async () => {
    demo = copyOf(DEMO_GAME);
    appendFileSync(join(demo, "project.godot"), PROJECT.replace("config_version=5", ""));
    expect((await runCli(["recorder", demo])).status).toBe(0);
    await runGodot(demo, ["--import"]);
  });

  async function gameOf(files) {
    const game = copyOf(demo, files);
    if ("pip.glb" in files) await runGodot(game, ["--import"]);
    const { status, stderr } = await runCli(["export", game, "--to", "godot-lock", "--out", join(game, "gaitbench")]);
    expect(status, stderr).toBe(0);
    return game;
  }

  test.each(Object.keys(GAMES))("slides a fifth as much or less with %s", async (name) => {
    const game = await gameOf(await GAMES[name]());
    const [before, after] = [await recordedSegments(game, player), await recordedSegments(game, { ...player, lock })];
    const total = (rows, figure) => rows.reduce((sum, row) => sum + figure(row), 0);
    const slid = (row) => row.slide_mps * row.planted_s;
    const planted = (row) => row.planted_s;
    expect(total(after, slid) / total(after, planted)).toBeLessThan(total(before, slid) / total(before, planted) / 5);
    expect(total(after, planted) / total(before, planted)).toBeGreaterThan(0.5);
  });

  test("that is not the one exported gets an error that says so", async () => {
    const game = await gameOf({});
    const file = join(game, "gaitbench/pip_contacts.json");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), reference: "rest" }));
    await expect(recordedSegments(game, { ...player, lock })).rejects.toThrow(
      /locks no feet: .* has "rest" for its legs/,
    );
  });
});

describe("the example", () => {
  test.skipIf(!GODOT)("opens and plays, with planted feet", async () => {
    const game = copyOf(EXAMPLE);
    const exported = await runCli(["export", game, "--to", "godot-lock", "--out", join(game, "addons/gaitbench")]);
    expect(exported.status, exported.stderr).toBe(0);
    appendFileSync(join(game, "project.godot"), PROJECT.replace("config_version=5", ""));
    expect((await runCli(["recorder", game])).status).toBe(0);
    await runGodot(game, ["--import"]);
    await runGodot(game, ["--quit-after", "30"]);
    const actions = { walk: ["move_back"], run: ["move_back", "sprint"] };
    for (const { segment, slide_mps } of await recordedSegments(game, {
      scene: "res://player.tscn",
      actions,
      fps: 100,
      ticks: 60,
    }))
      expect(slide_mps, segment).toBeLessThan(0.02);
  });
});
