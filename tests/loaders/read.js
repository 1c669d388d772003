import { Vector3 } from "three";
import { expect } from "vitest";
import { frameOf, positionOf } from "../../animation/pose.ts";
import { InputError } from "../../core/errors.ts";
import { sampleTakes } from "../../loaders/bake/sample.ts";
import { readScene } from "../../loaders/formats/read-scene.ts";
import { TRS } from "../../loaders/scene/scene.ts";
import { sidecarsOf } from "../../loaders/scene/sidecars.ts";

export const bytesOf = (content) => new Uint8Array(typeof content === "string" ? Buffer.from(content) : content);

/** A project's folder in memory. */
export const memoryFolder = (files) => ({
  read: async (path) => (Object.hasOwn(files, path) ? bytesOf(files[path]) : null),
  list: async () => Object.keys(files),
});

/** Reads text or bytes as a model that lies beside `files`. */
export const read = (content, files = {}) => readScene(bytesOf(content), sidecarsOf("model", memoryFolder(files)));

/** The message that the user gets for a file that cannot be read or sampled. */
export async function refusalOf(content, files) {
  const error = await read(content, files)
    .then(sampleTakes)
    .then(
      () => null,
      (thrown) => thrown,
    );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

const indexOf = (scene, name) => scene.nodes.findIndex((node) => node.name === name);

/** A node's translation, rotation and scale at a time in a take. */
export function localAt(scene, name, time, take = scene.takes[0]) {
  const locals = Float64Array.from(scene.nodes.flatMap((node) => node.local));
  take.apply(time, locals);
  return [...locals.subarray(indexOf(scene, name) * TRS, (indexOf(scene, name) + 1) * TRS)];
}

/** A node's world position at a frame of the first take. */
export function worldAt(scene, name, frame) {
  const [{ world }] = sampleTakes(scene);
  return positionOf(frameOf(world, scene.nodes.length, frame), indexOf(scene, name));
}

/** Where three.js puts a point after turning it by Euler angles. */
export const turned = (point, euler) => new Vector3(...point).applyEuler(euler).toArray();

/** Matches an array of numbers to `digits` decimals. */
export const about = (numbers, digits = 3) => numbers.map((value) => expect.closeTo(value, digits));
