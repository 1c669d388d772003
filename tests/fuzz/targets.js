// What is fuzzed. A target gives its seeds: each a file's `name` and `content`, and `read`, which takes other content as
// far as the figures that a user would see.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { decodeText } from "../../core/decode-text.ts";
import { attempt } from "../../core/errors.ts";
import { readObj } from "../../features/wardrobe/fitting/obj.ts";
import { parseBaseline } from "../../findings/baseline/parse-baseline.ts";
import { bakeFile } from "../../loaders/bake/bake-file.ts";
import { sampleTakes } from "../../loaders/bake/sample.ts";
import { readBinaryResource } from "../../loaders/games/godot/binary-resource.ts";
import { GodotFile } from "../../loaders/games/godot/godot-file.ts";
import { parsing } from "../../loaders/games/godot/variant.ts";
import { Catalog } from "../../loaders/games/scripts/syntax/catalog.ts";
import { csharpParser } from "../../loaders/games/scripts/syntax/parse-csharp.ts";
import { Source } from "../../loaders/games/source.ts";
import { UnityFile } from "../../loaders/games/unity/unity-file.ts";
import { readRecording } from "../../loaders/recording/read-recording.ts";
import { sidecarsOf } from "../../loaders/scene/sidecars.ts";
import { judgeRecording } from "../../locomotion/recording/judge.ts";
import { parseCourse } from "../../project/file/course-file.ts";
import { parseProject } from "../../project/file/parse.ts";
import { buildLibrary } from "../../project/library/library.ts";
import { clipRow } from "../../tables/clips.ts";
import * as blockbench from "../features/creatures/build-bbmodel.js";
import { biped, quadruped, sheet } from "../features/creatures/tables.js";
import { bvh } from "../loaders/build-bvh.js";
import { collada, skinnedSquare } from "../loaders/build-collada.js";
import { asciiFbx, binaryFbx, FLAGS, withCurve } from "../loaders/build-fbx.js";
import { version6Tree } from "../loaders/build-fbx-6.js";
import { glb, gltf, PNG, textured } from "../loaders/build-gltf.js";
import { memoryFolder, read } from "../loaders/read.js";
import { CHECKOUT } from "../support/cli.js";
import { fullGodotGame, fullUnityGame } from "../support/games/full-games.js";
import * as rigs from "../support/rigs/files.js";
import { walk } from "../support/rigs/moves.js";
import { traced } from "../support/trace.js";
import { gameSeeds } from "./games.js";

const own = (path) => readFileSync(join(CHECKOUT, path));
const json = (value) => JSON.stringify(value, null, 1);

/** A file too small to have legs, as far as its takes' frames. */
const sampled = (name, content) => ({
  ...{ name, content },
  async read(bytes) {
    const scene = await read(bytes);
    if (!scene.nodes.every(({ parent }, i) => parent >= -1 && parent < i)) throw new Error("a parent is out of order");
    // Sampling a take that has only become very long would prove nothing, slowly.
    const takes = scene.takes.filter(({ start, end }) => !(end - start > 60 && end - start < 1e6));
    return sampleTakes({ ...scene, takes }).map(({ fps, frames }) => ({ fps, duration: (frames - 1) / fps }));
  },
});

async function libraryOf(file, files, options) {
  const bake = await bakeFile(file, Buffer.from(files[file]), sidecarsOf(file, memoryFolder(files)), options);
  return buildLibrary(bake, { version: 2 }, "pack");
}

/** One of `files`, as far as the clips table of `file`. */
const measured = (name, files, file = name, options = {}) => ({
  ...{ name, content: files[name] },
  async read(content) {
    const { characters, problems } = await libraryOf(file, { ...files, [name]: content }, options);
    return { problems, rows: characters.flatMap((each) => each.assets.map((asset) => clipRow(each, asset, {}))) };
  },
});
const alone = (name, content) => measured(name, { [name]: content });

const CURVE = withCurve({ times: [0, 0.5, 1], values: [0, 1, 3], flags: FLAGS.auto });
const MESH = { ...CURVE, texture: { path: "skin.png", content: PNG } };
const WALKER = { takes: { Walk: walk() }, fps: 12 };

function blockbenchWalker() {
  const { key, model, animation } = blockbench;
  const swing = (sign) => [
    key(0, [30 * sign, 0, 0]),
    key(0.5, [`math.sin(q.anim_time) - ${30 * sign}`, 0, 0]),
    key(1, [30 * sign, 0, 0]),
  ];
  const parts = [
    ["body", [-4, 12, -2], [4, 24, 2]],
    ["left_leg", [-4, 0, -2], [0, 12, 2]],
    ["right_leg", [0, 0, -2], [4, 12, 2]],
  ];
  return model(parts, [animation("walk", { left_leg: swing(1), right_leg: swing(-1) }, { loop: "loop" })]);
}

async function recordings() {
  const [character] = (await libraryOf("a.bvh", { "a.bvh": rigs.bvh(WALKER) })).characters;
  const course = { version: 1, name: "", ground: "flat", segments: [{ name: "walk", duration_s: 1.5, move: "walk" }] };
  const lines = traced(character.moveset(), {}, course).csv.split(/(?<=\n)/);
  const whole = lines.filter((line, i) => i === 0 || Number.parseInt(line, 10) % 12 === 0).join("");
  const steps = [0, 1, 2, 3, 4, 5].map(
    (i) => `${i / 4};leftToes;0,1;0;${i >> 1}\n${i / 4};rightToes;0;0;${(i + 1) >> 1}\n`,
  );
  const least = `time_s;joint;x;y;z\n${steps.join("").replaceAll(".", ",")}`;
  const judged = (bytes) => judgeRecording(readRecording(bytes)).segments.map(({ result }) => result);
  return Object.entries({ "whole.csv": whole, "least.csv": least }).map(([name, content]) => ({
    name,
    content,
    read: judged,
  }));
}

/** Those of some files whose names match, through a parser alone, which tries many more inputs in the time. */
const parsed = (files, pattern, parse) =>
  Object.entries(files)
    .filter(([name]) => pattern.test(name))
    .map(([name, content]) => ({ name, content, read: (bytes) => parse(new Source(name, decodeText(bytes))) }));

const errorsOf = ({ file, text }, parseCsharp) =>
  new Catalog({}, new Map([[file, text]]), parseCsharp).script(file).errors;

/** Following its scripts is most of the time that reading a small game takes. */
const withoutScripts = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, content]) => [file, /\.(cs|gd)$/.test(file) ? "" : content]));

const UNITY_FILES = /\.(unity|prefab|\w*controller|asset|anim|glb\.meta)$/i;
const GODOT_FILES = /\.(tscn|tres|import|godot)$/;

export const TARGETS = {
  "fbx-binary": () => [
    sampled("curve.fbx", binaryFbx(CURVE)),
    sampled("mesh.fbx", binaryFbx({ ...MESH, version: 7700 })),
    sampled("old.fbx", binaryFbx({ version: 6100 }, version6Tree(["L"]))),
  ],
  "fbx-ascii": () => [sampled("mesh.fbx", asciiFbx(MESH)), sampled("old.fbx", asciiFbx({}, version6Tree(["L"])))],
  bvh: () => [sampled("knee.bvh", bvh()), alone("walk.bvh", rigs.bvh(WALKER))],
  collada: () => [sampled("square.dae", collada(skinnedSquare()))],
  gltf: async () => [
    sampled("bone.gltf", gltf(textured("skin.png"))),
    sampled("bone.glb", glb()),
    alone("walk.glb", await rigs.glb({ ...WALKER, mesh: "skin" })),
  ],
  blockbench: () => [alone("mob.bbmodel", json(blockbenchWalker()))],
  "creature-table": () => [biped(), quadruped()].map((table) => alone("mob.json", json(table))),
  "resource-pack"() {
    const zip = zipSync({ "assets/test/textures/mob.png": sheet() }, { level: 0, mtime: "2020-01-02" });
    const files = { "mob.json": json(biped(12, { pack_texture: "mob" })), "pack.zip": zip };
    return [measured("pack.zip", files, "mob.json", { packs: ["pack.zip"] })];
  },
  obj() {
    const files = { "sword.obj": own("data/wardrobe/sword.obj"), "sword.mtl": own("data/wardrobe/sword.mtl") };
    const shapes = (all) => readObj(all["sword.obj"], sidecarsOf("sword.obj", memoryFolder(all)), "sword.png", []);
    const colours = ({ sheets }) => sheets.map(({ material }) => material.getBaseColorFactor());
    return Object.entries(files).map(([name, content]) => {
      return { name, content, read: async (bytes) => (await shapes({ ...files, [name]: bytes })).map(colours) };
    });
  },
  settings: () =>
    Object.entries({
      "gaitbench.json": (bytes) => parseProject(decodeText(bytes)),
      "course.json": (bytes) => parseCourse(decodeText(bytes), "course.json"),
      "baseline.json": (bytes) => parseBaseline(bytes, "baseline.json"),
    }).map(([name, parse]) => ({ name, content: own(`tests/release/version-1/${name}`), read: parse })),
  recording: recordings,
  "unity-yaml": () => gameSeeds(fullUnityGame(), UNITY_FILES),
  "unity-scenes": () => gameSeeds(withoutScripts(fullUnityGame()), UNITY_FILES),
  "godot-scenes": () => gameSeeds(withoutScripts(fullGodotGame()), GODOT_FILES),
  async "csharp-syntax"() {
    const parser = await csharpParser();
    return parsed(
      { ...fullUnityGame(), "Numbers.cs": own("runtimes/unity/package/Core/Numbers.cs") },
      /\.cs$/,
      (source) => errorsOf(source, parser),
    );
  },
  csharp: () => gameSeeds(fullUnityGame(), /Move\w*\.cs$/),
  "godot-text": () => gameSeeds(fullGodotGame(), GODOT_FILES),
  "godot-binary": () =>
    ["library.res", "sprint.res"].map((name) => ({
      ...{ name, content: own(`tests/loaders/games/godot/${name}`) },
      // Whatever it throws is told as a resource that cannot be read, so only time and memory can be at fault.
      read: (bytes) => attempt(() => readBinaryResource(bytes))?.type,
    })),
  "godot-syntax": () =>
    parsed(fullGodotGame(), GODOT_FILES, (source) => {
      const { sections } = parsing(source, () => new GodotFile(source));
      const partsOf = (value) => [
        value.text,
        value.number,
        value.entries.size,
        value.items.map(({ number }) => number),
      ];
      return sections.map(({ properties }) => [...properties.values()].map(partsOf));
    }),
  "unity-syntax": () =>
    parsed(fullUnityGame(), /\.(unity|prefab|\w*controller|asset)$/i, (source) =>
      [...new UnityFile(source).objects().values()].map((one) =>
        one.fields().map(([path, value]) => value.literal("", path, "")),
      ),
    ),
  "gdscript-syntax": () =>
    parsed({ ...fullGodotGame(), "lock.gd": own("runtimes/godot/foot_lock/core/lock.gd") }, /\.gd$/, errorsOf),
  gdscript: () => gameSeeds(fullGodotGame(), /^player\/.*\.gd$/),
};
