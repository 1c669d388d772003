import { readFileSync } from "node:fs";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { beforeAll, describe, expect, test } from "vitest";
import { positionOf } from "../../animation/pose.ts";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { amountOf } from "../../core/parameters.ts";
import { course } from "../../examples/game/course.js";
import { STANDARD } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { ANIMATOR_KEYS, basesOf, keysFor, resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { seededRandom } from "../../math/random.ts";
import { Locomotion } from "../../runtimes/three/index.ts";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { exported, jointOf } from "./exported.js";

const REAL = ["kaykit-adventurers/Knight.glb", "quaternius-ual", "viverse-mannequin", "ozz-pab"];
const CASES = [
  ["demo", {}],
  ["demo", { "feet.lock": true, "fade.style": "inertial", "move.runSpeed": 3 }],
  ["demo", { "jump.style": "ballistic", "blend.clock": "time" }],
  ...(CORPUS ? REAL.flatMap((path) => [false, true].map((lock) => [path, { "feet.lock": lock }])) : []),
];

/** Metres by which the runtime's place, and its furthest joint, ever differ from `simulate` on the standard course. */
function against(character, settings, hero, scene) {
  const joints = [character.rig.hips, ...character.rig.legs.flatMap(({ lower, toe }) => [lower, toe])];
  const nodes = joints.map((joint) => jointOf(scene, joint));
  const steps = course(hero, { "jump.mode": "auto", ...settings });
  let [furthest, astray] = [0, 0];
  simulate(character.moveset(settings), settings, STANDARD, ({ controller: { motor } }, { world }) => {
    steps.next();
    astray = Math.max(astray, Math.hypot(scene.position.x - motor.x, scene.position.z - motor.z));
    for (const [i, node] of nodes.entries()) {
      const apart = node.getWorldPosition(new Vector3()).distanceTo(new Vector3(...positionOf(world, joints[i])));
      furthest = Math.max(furthest, apart);
    }
  });
  expect(steps.next().done).toBe(true);
  return { astray, furthest };
}

test.for(CASES)("%s on %j goes where simulate has it", { timeout: 120_000 }, async ([path, settings], { annotate }) => {
  const character = await loadCharacter(path === "demo" ? undefined : path);
  const { gltf, json } = await exported(character, settings);
  const { astray, furthest } = against(character, settings, new Locomotion(gltf, json), gltf.scene);
  await annotate(`${(1000 * furthest).toFixed(2)} mm`);
  expect(astray).toBeLessThan(1e-6);
  // The GLB's keys are rounded, which can start a locked foot's landing one step sooner.
  expect(furthest).toBeLessThan(settings["feet.lock"] ? 0.02 : 0.001);
});

describe("set() plays as simulate does with the same values", { timeout: 60_000 }, () => {
  let character;
  let files;

  function expectSame(subject, { gltf, json }, saved, ...changes) {
    const scene = clone(gltf.scene);
    const hero = new Locomotion({ ...gltf, scene }, json);
    for (const change of changes) hero.set(change);
    const settings = Object.assign({}, saved, ...changes);
    const { astray, furthest } = against(subject, settings, hero, scene);
    expect(astray, JSON.stringify(changes)).toBeLessThan(1e-4);
    expect(furthest, JSON.stringify(changes)).toBeLessThan(settings["feet.lock"] ? 0.02 : 0.002);
  }

  function otherValue(subject, key, where) {
    const parameter = PARAMETERS[key];
    if ("choices" in parameter) return parameter.choices.at(-1);
    if ("on" in parameter) return !parameter.on;
    const [low, high] = parameter.range.map((end) => amountOf(end, basesOf(characterMetricsOf(subject.moveset()), {})));
    return parameter.whole ? high : low + where * (high - low);
  }

  beforeAll(async () => {
    character = await loadCharacter();
    files = await exported(character);
  });

  test.each(keysFor(false))("%s", (key) =>
    expectSame(character, files, {}, { [key]: otherValue(character, key, 0.13) }),
  );

  test.each([1, 2, 3, 4])("several in turn, seed %i", (seed) => {
    const random = seededRandom(seed);
    const keys = keysFor(false).filter((key) => key !== "feet.lock");
    const change = () =>
      Object.fromEntries(
        keys.filter(() => random() < 0.15).map((key) => [key, otherValue(character, key, 0.05 + 0.4 * random())]),
      );
    expectSame(character, files, {}, change(), change(), change());
  });

  test("a value that was set stays, even where it equals its default", async () => {
    const saved = {
      "blend.walkAt": resolveTuning(characterMetricsOf(character.moveset()))["blend.walkAt"],
      "blend.clock": "time",
    };
    expectSame(character, await exported(character, saved), saved, { "move.walkSpeed": 0.3 }, { "move.runSpeed": 4 });
  });

  test("the role animator makes its clips again", async () => {
    const { characters } = (await openProject(locate())).library;
    const creature = characters.find(({ puppet }) => puppet?.legs.length === 4);
    const changes = ANIMATOR_KEYS.map((key) => ({ [key]: otherValue(creature, key, 0.4) }));
    expectSame(creature, await exported(creature), {}, ...changes);
  });

  test("in an export of version 1, what was at its default follows", async () => {
    const read = (name) => readFileSync(new URL(`../release/version-1/${name}`, import.meta.url));
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(read("Pip.glb")).buffer, "");
    const json = JSON.parse(read("Pip.locomotion.json"));
    const tuningAfter = (values) => {
      const hero = new Locomotion({ ...gltf, scene: clone(gltf.scene) }, json);
      hero.set(values);
      return hero.run.controller.tuning;
    };
    expect(tuningAfter({})).toMatchObject(json.tuning);
    expect(tuningAfter({ "move.walkSpeed": 0.25, "blend.clock": "time" })).toMatchObject({
      "blend.walkAt": expect.closeTo(0.68 * 0.25, 6),
      "blend.runFrom": 0.25,
      "jump.boost": json.tuning["jump.boost"],
      "move.runSpeed": json.tuning["move.runSpeed"],
    });
  });

  test("a new moveset waits for a jump to end, and takes over in stride", () => {
    const [changed, same] = [{ "measure.contactHeight": 0.02 }, {}].map((values) => {
      const scene = clone(files.gltf.scene);
      const hero = new Locomotion({ ...files.gltf, scene }, files.json);
      const toe = jointOf(scene, character.rig.legs[0].toe);
      const path = Array.from({ length: 150 }, (_, frame) => {
        if (frame === 75) hero.set(values);
        hero.update(1 / 60, { z: 1, sprint: true, jump: frame === 60 });
        return toe.getWorldPosition(new Vector3());
      });
      return { path, moveset: hero.run.controller.moveset };
    });
    expect(changed.moveset.thresholds.contactHeight).toBeCloseTo(0.02, 9);
    expect(Math.max(...changed.path.map((point, i) => point.distanceTo(same.path[i])))).toBeLessThan(0.01);
  });
});

describe("on the demo", () => {
  let character;
  let files;
  const spawn = (world) => {
    const scene = clone(files.gltf.scene);
    return { scene, hero: new Locomotion({ ...files.gltf, scene }, files.json, world) };
  };
  const hold = (hero, seconds, controls, rate = 60) => {
    for (let i = 0; i < seconds * rate; i++) hero.update(1 / rate, controls);
  };

  beforeAll(async () => {
    character = await loadCharacter();
    files = await exported(character);
  });

  test("the frame rate does not change where it gets to", () => {
    const places = [20, 60, 144].map((rate) => {
      const { scene, hero } = spawn();
      hold(hero, 2, { z: 1, sprint: true }, rate);
      hold(hero, 1, { x: 1 }, rate);
      return scene.position;
    });
    expect(places[0].z).toBeGreaterThan(3);
    for (const place of places) expect(place.distanceTo(places[0])).toBeLessThan(1e-9);
  });

  test("it stands on the game's ground, and stops at its wall", () => {
    const world = {
      level: 2,
      groundHeight() {
        return this.level;
      },
      allowMove: (_x, z, move) => (move.z = Math.min(move.z, 1 - z)),
    };
    const { scene, hero } = spawn(world);
    hold(hero, 3, { z: 1 });
    expect(scene.position.toArray()).toEqual([0, 2, expect.closeTo(1, 9)]);
    expect(hero.speed).toBe(0);
  });

  test("a held button is one jump, and a tap between two steps is not lost", () => {
    const { hero } = spawn();
    const liftOffs = (controls) => {
      let count = 0;
      for (let i = 0; i < 300; i++) {
        const was = hero.airborne;
        hero.update(1 / 60, controls);
        count += Number(hero.airborne && !was);
      }
      return count;
    };
    expect(liftOffs({ jump: true })).toBe(1);
    hero.update(0, {});
    hero.update(0, { jump: true });
    expect(liftOffs({})).toBe(1);
  });

  test("place, set and play act on one copy alone, and bad input does no harm", () => {
    const [one, other] = [spawn(), spawn()];
    one.hero.place(5, 6, 1);
    one.hero.set({ "move.walkSpeed": 1.5 });
    other.hero.play("wave");
    one.hero.update(Number.NaN, { x: Number.NaN });
    expect([one.scene.position.x, one.scene.position.z, one.scene.rotation.y]).toEqual([5, 6, expect.closeTo(1)]);
    for (const { hero } of [one, other]) hold(hero, 1, {});
    const [resting, waving] = [one, other].map(({ scene }) =>
      Math.max(...character.rig.arms.map(({ hand }) => jointOf(scene, hand).getWorldPosition(new Vector3()).y)),
    );
    expect(waving).toBeGreaterThan(resting + 0.1);
    for (const { hero } of [one, other]) hold(hero, 1, { z: 1 });
    expect([one.hero.speed, other.hero.speed]).toEqual([expect.closeTo(1.5), expect.closeTo(0.62)]);
    expect(() => one.hero.set({ "move.walkspeed": 1 })).toThrow('nearest is "move.walkSpeed"');
    expect(() => one.hero.play("wav")).toThrow('nearest is "wave"');
  });

  test("it runs on a GLB with any options", async () => {
    const { gltf, json } = await exported(
      character,
      {},
      { motion: "root", closeLoops: true, alignPhase: true, clean: true },
    );
    const [hero, plain] = [new Locomotion(gltf, json), spawn()];
    for (const each of [hero, plain.hero]) hold(each, 2, { z: 1, sprint: true });
    expect(gltf.scene.position.distanceTo(plain.scene.position)).toBeLessThan(1e-9);
    const hips = jointOf(gltf.scene, character.rig.hips).getWorldPosition(new Vector3());
    expect(Math.abs(hips.z - gltf.scene.position.z)).toBeLessThan(0.1);
  });

  test("files that do not belong together are named", () => {
    const { gltf, json } = files;
    expect(() => new Locomotion(gltf, JSON.stringify(json))).toThrow("parsed output");
    expect(() => new Locomotion(gltf, { ...json, version: 2 })).toThrow("newer Gaitbench");
    expect(() => new Locomotion({ ...gltf, animations: [] }, json)).toThrow("has no clip");
    expect(() => new Locomotion({ ...gltf, scene: gltf.scene.clone(false) }, { ...json })).toThrow("same project");
  });
});
