import { beforeAll, describe, expect, test } from "vitest";
import { figures, percent } from "../../support/accuracy.js";
import { CORPUS, loadCharacter } from "../../support/characters.js";
import { lockVectors } from "../../support/lock-vectors.js";
import { TOOLS } from "./tools.js";
import { LOCKED_SCENES, playInUnity } from "./unity-scenes.js";

const REAL = CORPUS ? ["viverse-mannequin", "kaykit-adventurers/Knight.glb", "ozz-pab"] : [];

describe.skipIf(!TOOLS)("Unity's package", () => {
  let vectors, played, legLength;
  const framesOf = (scene, name) => played.scenes[scene].frames.filter(({ segment }) => !name || segment === name);
  const apart = (a, b) => Math.max(...a.toes.flat().map((value, i) => Math.abs(value - b.toes.flat()[i])));
  beforeAll(async () => {
    const characters = [];
    for (const path of [undefined, ...REAL]) characters.push(await loadCharacter(path));
    vectors = lockVectors(characters);
    const hero = await loadCharacter(undefined, { moves: true });
    ({ legLength } = hero.rig);
    played = await playInUnity(hero, vectors);
  }, 600_000);

  test("has the TypeScript's settings, and replays its vectors", async ({ annotate }) => {
    const { settings, runs } = played.replay;
    expect(settings).toEqual(vectors.settings);
    expect(runs.map(({ steps }) => steps)).toEqual(
      vectors.rigs.flatMap(({ runs }) => runs.map(({ steps }) => steps.length)),
    );
    for (const { name, furthest } of runs) expect.soft(furthest, name).toBeLessThan(vectors.tolerance);
    await annotate(
      `The furthest joint is off by ${(1000 * Math.max(...runs.map(({ furthest }) => furthest))).toFixed(3)} mm.`,
    );
  });

  test.for(LOCKED_SCENES)("plants the feet %s, and allocates nothing", async (scene, { annotate }) => {
    const [on, off] = [scene, `${scene}, off`].map((each) => played.judge(framesOf(each)));
    await annotate(
      figures({
        "lock off": percent(off.slide),
        on: percent(on.slide, 2),
        "planted time": percent(on.planted / off.planted, 0),
      }),
    );
    expect.soft(on.slide).toBeLessThan(Math.min(0.02, off.slide / 5));
    expect.soft(on.planted).toBeGreaterThan(0.7 * off.planted);
    expect.soft(on.jolt).toBeLessThan(2 * off.jolt);
    expect.soft(on.lowest).toBeGreaterThan(-0.02);
    expect(played.scenes[scene].allocated).toBe(0);
  });

  test("plays the move set, and turns with it", () => {
    const clipsOf = (name) =>
      framesOf("at 60", name)
        .map(({ clip }) => clip)
        .filter((clip, i, all) => clip !== all[i - 1])
        .join(" ");
    expect(clipsOf("walk")).toMatch(/walk_start walk$/);
    expect(clipsOf("halt")).toMatch(/walk_stop\w* idle$/);
    expect(clipsOf("run")).toMatch(/run_start run$/);
    expect(clipsOf("back")).toMatch(/run_pivot\w* run$/);
    expect(clipsOf("stop")).toMatch(/run_stop\w* idle$/);
    expect(clipsOf("sneak")).toMatch(/crouch_walk$/);
    expect(clipsOf("hide")).toMatch(/crouch_idle$/);
    expect(clipsOf("jump")).toMatch(/jump idle$/);
    expect(Math.abs(framesOf("at 60", "back").at(-1).yaw)).toBeCloseTo(180, 0);
    expect(framesOf("at 60", "right").at(-1).yaw).toBeCloseTo(90, 0);
    expect(played.layers.map((layer) => layer.replace(/\d\d+$/, "many"))).toEqual([
      "Base Layer: 1",
      "Gaits: 1",
      "Moves 1: many",
      "Moves 2: many",
    ]);
  });

  test.each(["walk", "run", "sneak"])("matches the speed of a steady %s without the lock", (name) => {
    for (const scene of ["at 60, off", "at three times the size, off"])
      expect(played.judge(framesOf(scene, name).slice(-60)).slide).toBeLessThan(0.1);
  });

  test("your own model moves as the exported one does, with and without the lock", () => {
    for (const off of ["", ", off"]) {
      const [own, exported] = ["on your own model", "at 60"].map((scene) => framesOf(scene + off));
      expect(Math.max(...own.map((frame, i) => apart(frame, exported[i])))).toBeLessThan(0.02 * legLength);
    }
  });

  test("a Humanoid gets muscle curves, and its legs are found under any names", () => {
    expect(played.muscles).toEqual(expect.arrayContaining(["RootT.y", "RootQ.w", "LeftHand.Thumb.1 Stretched"]));
    expect(framesOf("humanoid")).toEqual(framesOf("on your own controller"));
    expect(played.scenes.humanoid.legLayers.slice(3)).toEqual(["Rolls"]);
    expect(played.scenes.stranger.error).toMatch(/^Hero locks no feet: Hero has no bone "other /);
  });

  test("a pause holds the pose, slow motion keeps the feet planted, and a teleport leaves none behind", () => {
    const last = framesOf("interrupted", "walk").at(-1);
    for (const frame of framesOf("interrupted", "paused")) expect(apart(frame, last)).toBeLessThan(1e-4);
    expect(played.judge(framesOf("interrupted", "slowed")).slide).toBeLessThan(0.02);
    for (const { toes } of framesOf("interrupted", "leap"))
      for (const [x] of toes) expect(Math.abs(x - 20)).toBeLessThan(legLength / 2);
  });

  test("the feet step round after a game that turns the armature itself", () => {
    const [first, last] = [0, -1].map((i) => framesOf("spun").at(i).toes);
    for (const leg of [0, 1]) expect(Math.abs(last[leg][0] + first[leg][0])).toBeLessThan(0.1 * legLength);
  });

  test("each foot comes to rest on its own stair, where a gizmo marks it", () => {
    const rest = framesOf("stairs").slice(-10);
    expect(played.judge(rest).planted).toBe(1);
    expect(played.judge(rest).lowest).toBeGreaterThan(-0.02);
    const near = (value) => expect.closeTo(value, 2);
    expect(played.scenes.stairs.gizmos).toEqual(
      rest[9].toes.map(([x, , z]) => ({ color: "green", x: near(x), z: near(z) })),
    );
  });
});
