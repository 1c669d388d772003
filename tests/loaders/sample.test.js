import { Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { positionOf, rotationOf } from "../../animation/pose.ts";
import { restMatrices, sampleTakes } from "../../loaders/bake/sample.ts";
import { range } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";
import { about } from "./read.js";

/** A chain of nodes, with a take that leaves them at rest. */
const chain = (locals) => ({
  nodes: locals.map((local, i) => ({ name: `${i}`, parent: i - 1, local })),
  takes: [{ name: "", start: 0, end: 1, fps: 1, apply: () => {} }],
});

test("uneven and mirrored scales come out as three.js has them", () => {
  for (const seed of range(100)) {
    const random = seededRandom(seed);
    const scale = () => (0.5 + random()) * (random() < 0.2 ? -1 : 1);
    const scene = chain(range(4).map(() => [...range(7).map(() => 2 * random() - 1), ...range(3).map(scale)]));
    const [{ world }] = sampleTakes(scene);
    restMatrices(scene, false).forEach((matrix, node) => {
      const [position, rotation] = [new Vector3(), new Quaternion()];
      matrix.decompose(position, rotation, new Vector3());
      expect(positionOf(world, node)).toEqual(about(position.toArray(), 5));
      expect(rotationOf(world, node)).toEqual(about(rotation.normalize().toArray(), 5));
    });
  }
});

test.each([
  ["a scale of nothing", [1, 2, 3, 1, 0, 0, 0, 0, 0, 0]],
  ["a quaternion of zeros", [1, 2, 3, 0, 0, 0, 0, 1, 1, 1]],
])("%s is no turn", (_, local) => {
  expect([...sampleTakes(chain([local]))[0].world.subarray(0, 7)]).toEqual(about([1, 2, 3, 0, 0, 0, 1]));
});
