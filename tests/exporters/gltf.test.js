import { Matrix4, Vector3 } from "three";
import { beforeAll, describe, expect, test } from "vitest";
import { closeLoop, withoutRepeats } from "../../animation/close-loop.ts";
import { frameOf, JOINT } from "../../animation/pose.ts";
import { namedClips } from "../../exporters/gltf/clip-names.ts";
import { exportGltf } from "../../exporters/gltf/export-gltf.ts";
import { STANDARD } from "../../locomotion/course/course.ts";
import { CourseRun } from "../../locomotion/course/course-run.ts";
import { range, sum } from "../../math/numbers.ts";
import { CORPUS, loadCharacter } from "../support/characters.js";
import {
  assetNamed,
  errorsIn,
  exported,
  gaitsOf,
  glbOf,
  NASTY,
  readGlb,
  renamedDemo,
  reopen,
  roundTrip,
} from "./gltf-support.js";

const rootMotionOf = (animation) => animation.listChannels().find((each) => each.getTargetNode().getExtras().travel);
const furthest = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);

/** Some of each skinned mesh's vertices, at rest. */
function skinnedPoints(root) {
  const skinned = root.listNodes().filter((node) => node.getSkin());
  return skinned.flatMap((node) => {
    const [skin, [primitive]] = [node.getSkin(), node.getMesh().listPrimitives()];
    const read = (name, i) => primitive.getAttribute(name).getElement(i, []);
    return [0, 10, 20].flatMap((i) => {
      const point = new Vector3();
      read("JOINTS_0", i).forEach((joint, k) => {
        const matrix = new Matrix4().fromArray(skin.listJoints()[joint].getWorldMatrix());
        matrix.multiply(new Matrix4().fromArray(skin.getInverseBindMatrices().getElement(joint, [])));
        point.addScaledVector(new Vector3(...read("POSITION", i)).applyMatrix4(matrix), read("WEIGHTS_0", i)[k]);
      });
      return point.divideScalar(sum(read("WEIGHTS_0", i))).toArray();
    });
  });
}

describe("the demo", () => {
  let pip;
  beforeAll(async () => {
    pip = await loadCharacter();
  });

  test.each([true, false])("is one valid GLB of its named clips (mesh: %s)", async (mesh) => {
    const files = await exportGltf({ character: pip, settings: {} }, { mesh });
    expect(Object.keys(files)).toEqual(["Pip.glb"]);
    expect(await errorsIn(glbOf(files))).toEqual([]);
    const root = await readGlb(glbOf(files));
    expect(root.listMeshes().length > 0).toBe(mesh);
    expect(root.listAnimations().map((each) => [each.getName(), each.getExtras()])).toEqual(
      namedClips(pip).map(({ name, asset }) => [name, { loop: asset.retargeted().loop, fps: asset.retargeted().fps }]),
    );
    const [travel, ...joints] = root.listSkins()[0].listJoints();
    expect(travel.getExtras()).toEqual({ travel: true });
    expect(joints.map((node) => node.getExtras().joint)).toEqual([...pip.rig.skeleton.names.keys()]);
    expect(joints[0].getParentNode()).toBe(travel);
    const back = await reopen(glbOf(files));
    // Reading gives each rigid mesh, such as an iris, a joint of its own under the one that it hangs on.
    const posesOf = ({ rig: { skeleton } }, { frames, poses }) =>
      range(frames).flatMap((frame) =>
        pip.rig.skeleton.names.flatMap((joint) => {
          const at = JOINT * (frame * skeleton.names.length + skeleton.names.indexOf(joint));
          return Array.from(poses.subarray(at, at + JOINT), Math.abs);
        }),
      );
    for (const { name, asset } of namedClips(pip))
      expect(furthest(posesOf(back, assetNamed(back, name).clip()), posesOf(pip, asset.clip()))).toBeLessThan(1e-3);
  });

  test("has a travel track only where a clip is to travel, and its sources stay as they were", async () => {
    const before = pip.assets.map((asset) => structuredClone(asset.retargeted()));
    const travelling = async (character, options) =>
      (await readGlb(await exported(character, options)))
        .listAnimations()
        .filter(rootMotionOf)
        .map((each) => each.getName());
    const all = { motion: "root", clean: true, alignPhase: true, closeLoops: true };
    expect((await travelling(pip, all)).sort()).toEqual(["run", "running-jump", "walk"]);
    expect(await travelling(await reopen(await exported(pip, all)), { motion: "in-place" })).toEqual([]);
    for (const [i, asset] of pip.assets.entries()) expect(furthest(asset.retargeted().poses, before[i].poses)).toBe(0);
  });

  test("loses a doubled key at either end of a loop, and nothing from a sound one", () => {
    const walk = assetNamed(pip, "walk").retargeted();
    const size = walk.poses.length / walk.frames;
    const longer = { ...walk, frames: walk.frames + 1, duration: walk.duration + 1 / walk.fps };
    for (const poses of [
      [...walk.poses, ...walk.poses.slice(-size)],
      [...walk.poses.slice(0, size), ...walk.poses],
    ]) {
      const mended = withoutRepeats({ ...longer, poses: Float32Array.from(poses) }, pip.rig);
      expect(mended.frames).toBe(walk.frames);
      expect(furthest(mended.poses, walk.poses)).toBe(0);
    }
    for (const asset of pip.assets)
      expect(withoutRepeats(asset.retargeted(), pip.rig).frames).toBe(asset.clip().frames);
  });

  test("starts its gaits in phase, at the same speed and length", async () => {
    const back = await reopen(await exported(pip, { alignPhase: true, motion: "root" }));
    for (const role of ["walk", "run"]) {
      const [was, now] = [pip, back].map((each) => each.measure(assetNamed(each, role)));
      expect(Math.min(was.cycle.anchor, 1 - was.cycle.anchor)).toBeGreaterThan(0.05);
      expect(Math.min(now.cycle.anchor, 1 - now.cycle.anchor)).toBeLessThan(0.005);
      expect(now.cycle.period).toBeCloseTo(was.cycle.period, 4);
      expect(now.travel.speed).toBeCloseTo(was.travel.speed, 3);
    }
  });

  test("closes a loop that pops, without a jump anywhere else", () => {
    const walk = pip.roles().walk.retargeted();
    const size = walk.poses.length / walk.frames;
    const drifting = walk.poses.map((value, i) => value + (i % size === 1 ? 1e-3 * Math.floor(i / size) : 0));
    const { poses } = closeLoop({ ...walk, poses: drifting });
    expect(furthest(frameOf(poses, size / 7, 0), frameOf(poses, size / 7, walk.frames - 1))).toBeLessThan(1e-6);
    expect(furthest(poses, walk.poses)).toBeLessThan(1e-5);
  });

  test("records a run that ends where the controller does", async () => {
    const glb = await exported(pip, { course: STANDARD, clips: [] });
    expect(await errorsIn(glb)).toEqual([]);
    const [recorded, ...others] = (await readGlb(glb)).listAnimations();
    expect([recorded.getName(), recorded.getExtras().course, others]).toEqual(["course standard", true, []]);
    const run = new CourseRun(pip.moveset(), {}, STANDARD);
    while (run.step());
    const { x, z } = run.controller.motor;
    expect(furthest(rootMotionOf(recorded).getSampler().getOutput().getArray().slice(-3), [x, 0, z])).toBeLessThan(
      1e-4,
    );
  });

  test("keeps any name as text", async () => {
    const files = await exportGltf({
      character: await renamedDemo(`a"b=SUM(1)\\\n.glb`, { wave: NASTY }),
      settings: {},
    });
    expect(Object.keys(files)).toEqual(["a_b=SUM(1)__.glb"]);
    expect((await readGlb(glbOf(files))).listAnimations().map((each) => each.getName())).toContain(NASTY);
  });
});

describe.each([
  ["the demo", undefined],
  ["meshopt", "viverse-mannequin"],
  ["FBX with root motion", "ozz-pab"],
  ["FBX with a scaled armature", "quaternius-fbx/Male_Casual.fbx"],
  ["morph targets and loose weights", "robot-expressive"],
  ["a quadruped", "khronos/Fox.glb"],
  ["BVH with no mesh", "cmu-bvh/12_01.bvh"],
  ["retargeted clips", "in-place"],
  ["VRM", "vrm"],
])("%s", (_, path) => {
  test.skipIf(path && !CORPUS)("is valid, and measures as it should", async () => {
    const character = await loadCharacter(path);
    const { glb, rows } = await roundTrip(character, gaitsOf(character).slice(0, 3));
    expect(await errorsIn(glb)).toEqual([]);
    if (character.body.mesh) {
      const [before, after] = await Promise.all([character.body.mesh.glb, glb].map(readGlb));
      expect(furthest(skinnedPoints(before), skinnedPoints(after))).toBeLessThan(1e-3 * character.rig.height);
    }
    for (const { rootMotion, source, moved, cleaned } of rows) {
      expect(rootMotion).not.toBeNull();
      expect(Math.abs(moved.travel.speed / source.travel.speed - 1)).toBeLessThan(0.01);
      // Between keys a held toe still moves in a slight arc, which is all the slide that the demo has.
      expect(cleaned.slide).toBeLessThanOrEqual(Math.max(source.slide / 5, 0.005 * source.travel.speed));
      // Lifting the feet off the floor would pass that too.
      expect(cleaned.gait.duty).toBeGreaterThan(0.9 * source.gait.duty);
    }
  });
});
