import { fileURLToPath } from "node:url";
import { NodeIO } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { demoDocuments } from "../../tools/demo/documents.ts";
import {
  FALL,
  GRAVITY,
  IDLE,
  JUMP,
  KEYS_PER_SECOND,
  LAND,
  RUN,
  RUNNING_JUMP,
  SOLE,
  WALK,
  WAVE,
} from "../../tools/demo/rig/answers.ts";

const ANSWERS = {
  idle: IDLE,
  walk: WALK,
  run: RUN,
  jump: JUMP,
  "running-jump": RUNNING_JUMP,
  fall: FALL,
  land: LAND,
  wave: WAVE,
};
const SIDES = ["left", "right"];
/** Metres. Wide enough for float32 keys, and far below the first key of any lift. */
const ON_FLOOR = 1e-5;

const documents = demoDocuments();
const pip = documents.get("Pip.glb").getRoot();
const clips = Object.fromEntries(Object.keys(ANSWERS).map((name) => [name, play(documents.get(`clips/${name}.glb`))]));
const keys = (seconds) => Math.round(seconds * KEYS_PER_SECOND);

describe.each(Object.keys(ANSWERS))("%s", (name) => {
  const frames = clips[name];

  test("is one animation of its own name and length, on a bare skeleton", () => {
    const root = documents.get(`clips/${name}.glb`).getRoot();
    expect(root.listMeshes()).toEqual([]);
    expect(root.listAnimations().map((animation) => animation.getName())).toEqual([name]);
    const times = root.listAnimations()[0].listSamplers()[0].getInput().getArray();
    expect(times.length).toBe(keys(ANSWERS[name].duration) + 1);
    expect(times.at(-1)).toBeCloseTo(ANSWERS[name].duration, 6);
  });

  test("moves a planted sole point with the ground", () => {
    const groundSpeed = name === "walk" || name === "run" ? ANSWERS[name].speed : 0;
    const expected = new Vector3(0, 0, -groundSpeed);
    for (const side of SIDES) {
      for (let i = 1; i < frames.length; i++) {
        const [before, after] = [sole(frames[i - 1], side), sole(frames[i], side)];
        const planted = [0, 1].filter((point) => before[point].y < ON_FLOOR && after[point].y < ON_FLOOR);
        // Otherwise a foot could dodge the check by hopping from heel to ball.
        if (touches(frames[i - 1], side) && touches(frames[i], side)) expect(planted).not.toEqual([]);
        for (const point of planted) {
          const velocity = after[point].sub(before[point]).multiplyScalar(KEYS_PER_SECOND);
          expect(velocity.distanceTo(expected)).toBeLessThan(1e-3);
        }
      }
    }
  });

  test("keeps the skinned shoes above the floor", () => {
    const shoes = skinnedVertices("Shoes");
    expect(Math.min(...frames.map((frame) => lowest(shoes, frame)))).toBeGreaterThan(-0.0005);
  });

  test("never locks a knee or folds it flat", () => {
    const bends = frames.flatMap((frame) => SIDES.map((side) => kneeBend(frame, side)));
    expect(Math.min(...bends)).toBeGreaterThan(13);
    expect(Math.max(...bends)).toBeLessThan(145);
  });
});

test.each(["walk", "run"])("%s has its duty and flight phases", (name) => {
  const { duty, duration, airTime } = ANSWERS[name];
  const frames = clips[name];
  // A stance of n intervals touches the floor on n + 1 keys.
  for (const side of SIDES) {
    expect(frames.slice(1).filter((frame) => touches(frame, side)).length).toBe(keys(duty * duration) + 1);
  }
  const lengths = airSpans(frames).map(([takeOff, touchDown]) => touchDown - takeOff);
  expect(lengths).toEqual(airTime > 0 ? [keys(airTime), keys(airTime)] : []);
});

test.each(["jump", "running-jump"])("%s has its wind-up, air time, rise and travel, in free fall", (name) => {
  const { windUp, airTime, rise, speed, duration } = ANSWERS[name];
  expect(airSpans(clips[name])).toEqual([[keys(windUp), keys(windUp + airTime)]]);
  const hips = clips[name].map((frame) => position(frame, "hips"));
  const arc = hips.slice(keys(windUp), keys(windUp + airTime) + 1).map(({ y }) => y);
  expect(Math.max(...arc) - arc[0]).toBeCloseTo(rise, 3);
  for (let i = 2; i < arc.length; i++) {
    expect((arc[i] - 2 * arc[i - 1] + arc[i - 2]) * KEYS_PER_SECOND ** 2).toBeCloseTo(-GRAVITY, 2);
  }
  expect(hips.at(-1).z - hips[0].z).toBeCloseTo(speed * duration, 5);
});

test("fall stays clear of the floor, land meets it on time, and idle and wave never leave it", () => {
  const shoes = skinnedVertices("Shoes");
  expect(Math.min(...clips.fall.map((frame) => lowest(shoes, frame)))).toBeGreaterThan(0.04);
  expect(airSpans(clips.land)).toEqual([[-1, keys(LAND.touchDown)]]);
  expect([...clips.idle, ...clips.wave].every((frame) => SIDES.every((side) => touches(frame, side)))).toBe(true);
});

test.each([
  ["idle", -1, "idle", 0],
  ["walk", -1, "walk", 0],
  ["run", -1, "run", 0],
  ["fall", -1, "fall", 0],
  ["jump", 0, "idle", 0],
  ["jump", -1, "idle", 0],
  ["land", -1, "idle", 0],
  ["wave", 0, "idle", 0],
  ["wave", -1, "idle", 0],
  ["running-jump", 0, "run", 0],
  ["running-jump", -1, "run", keys(RUN.duration / 2 + RUNNING_JUMP.recovery)],
])("%s at key %i is the pose of %s at key %i", (name, key, other, otherKey) => {
  const inPlace = (frame) => {
    const back = new Matrix4().makeTranslation(0, 0, -position(frame, "hips").z);
    return Object.values(frame).flatMap((world) => back.clone().multiply(world).elements);
  };
  expect(largestDifference(inPlace(clips[name].at(key)), inPlace(clips[other][otherKey]))).toBeLessThan(1e-4);
});

test("Pip stands on the floor, about 0.9 m tall, within the triangle budget and fully weighted", () => {
  const primitives = pip.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  // The irises are rigid, and lie about their own origins.
  const skinned = pip.listNodes().flatMap((node) => (node.getSkin() ? [node.getMesh()] : []));
  const boxes = skinned.flatMap((mesh) => mesh.listPrimitives().map((each) => each.getAttribute("POSITION")));
  expect(Math.min(...boxes.map((box) => box.getMin([])[1]))).toBeCloseTo(0, 6);
  expect(Math.max(...boxes.map((box) => box.getMax([])[1]))).toBeCloseTo(0.9, 1);
  expect(primitives.reduce((sum, primitive) => sum + primitive.getIndices().getCount() / 3, 0)).toBeLessThan(16000);
  const vertices = skinned.flatMap((mesh) => skinnedVertices(mesh.getName()));
  const totals = vertices.map((influences) => influences.reduce((sum, { weight }) => sum + weight, 0));
  expect(totals.filter((total) => !(Math.abs(total - 1) < 1e-6))).toEqual([]);
});

test.each([...documents.keys()])("data/%s is labelled as generated and is up to date", async (path) => {
  const io = new NodeIO();
  const file = await io.readAsJSON(fileURLToPath(new URL(`../../data/${path}`, import.meta.url)));
  const committed = (await io.readJSON(file)).getRoot();
  const fresh = (await io.readBinary(await io.writeBinary(documents.get(path)))).getRoot();
  // A parsed document reports glTF-Transform as its generator, so the label is read from the JSON.
  expect(file.json.asset.generator).toMatch(/Gaitbench/);
  expect(file.json.asset.copyright).toMatch(/Generated by Gaitbench/);
  const names = (root) => [...root.listNodes(), ...root.listMaterials()].map((property) => property.getName());
  const numbers = (root) => [
    ...root.listAccessors().flatMap((accessor) => [...accessor.getArray()]),
    ...root.listNodes().flatMap((node) => node.getMatrix()),
    ...root.listMaterials().flatMap((material) => [...material.getBaseColorFactor(), ...material.getEmissiveFactor()]),
  ];
  expect(names(committed)).toEqual(names(fresh));
  expect(largestDifference(numbers(committed), numbers(fresh))).toBeLessThan(1e-5);
});

/** Each key's world matrices by joint name, from the document alone. */
function play(document) {
  const channels = document.getRoot().listAnimations()[0].listChannels();
  const track = (node, path) =>
    channels
      .find((channel) => channel.getTargetNode() === node && channel.getTargetPath() === path)
      ?.getSampler()
      .getOutput();
  return Array.from(channels[0].getSampler().getInput().getArray(), (_, key) => {
    const frame = {};
    document
      .getRoot()
      .getDefaultScene()
      .traverse((node) => {
        const local = new Matrix4().compose(
          new Vector3(...(track(node, "translation")?.getElement(key, []) ?? node.getTranslation())),
          new Quaternion(...track(node, "rotation").getElement(key, [])),
          new Vector3(1, 1, 1),
        );
        frame[node.getName()] = local.premultiply(frame[node.getParentNode()?.getName()] ?? new Matrix4());
      });
    return frame;
  });
}

function position(frame, joint) {
  return new Vector3().setFromMatrixPosition(frame[joint]);
}

/** The points of the sole under the heel and under the ball. */
function sole(frame, side) {
  return [
    new Vector3(0, -SOLE.ankleHeight, SOLE.heelZ).applyMatrix4(frame[`${side}Foot`]),
    new Vector3(0, -SOLE.ballHeight, 0).applyMatrix4(frame[`${side}Toes`]),
  ];
}

function touches(frame, side) {
  return sole(frame, side).some(({ y }) => y < ON_FLOOR);
}

/** The last key on the floor and the first key back on it, for each span in the air. */
function airSpans(frames) {
  const grounded = frames.flatMap((frame, key) => (SIDES.some((side) => touches(frame, side)) ? [key] : []));
  return grounded.map((key, i) => [grounded[i - 1] ?? -1, key]).filter(([from, to]) => to - from > 1);
}

function kneeBend(frame, side) {
  const [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map((joint) => position(frame, side + joint));
  return (ankle.sub(knee).angleTo(knee.sub(hip)) * 180) / Math.PI;
}

/** For each vertex of a mesh, the joints that move it and its position in each one's space. */
function skinnedVertices(meshName) {
  const [skin] = pip.listSkins();
  const joints = skin.listJoints().map((joint, i) => ({
    name: joint.getName(),
    inverseBind: new Matrix4().fromArray(skin.getInverseBindMatrices().getElement(i, [])),
  }));
  const mesh = pip.listMeshes().find((candidate) => candidate.getName() === meshName);
  return mesh.listPrimitives().flatMap((primitive) =>
    Array.from({ length: primitive.getAttribute("POSITION").getCount() }, (_, i) => {
      const [point, indices, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"].map((name) =>
        primitive.getAttribute(name).getElement(i, []),
      );
      return indices.map((index, slot) => ({
        joint: joints[index].name,
        weight: weights[slot],
        local: new Vector3(...point).applyMatrix4(joints[index].inverseBind),
      }));
    }),
  );
}

function lowest(vertices, frame) {
  const height = (sum, { joint, weight, local }) => sum + weight * local.clone().applyMatrix4(frame[joint]).y;
  return Math.min(...vertices.map((influences) => influences.reduce(height, 0)));
}

function largestDifference(a, b) {
  expect(a.length).toBe(b.length);
  return a.reduce((largest, value, i) => Math.max(largest, Math.abs(value - b[i])), 0);
}
