import { describe, expect, test } from "vitest";
import { worldPoser } from "../../../analysis/measure/tracks.ts";
import { positionOf, rotationOf } from "../../../animation/pose.ts";
import { matchSpeed } from "../../../features/creatures/animator/pace.ts";
import { simulate } from "../../../locomotion/course/simulate.ts";
import { resolveTuning } from "../../../locomotion/parameters/parameters.ts";
import { seededRandom } from "../../../math/random.ts";
import { add, DEGREES, rotate } from "../../../math/vector.ts";
import { bakedTable } from "../../../tables/tables.ts";
import { biped, flier, leg, quadruped, subjectOf } from "./tables.js";

const rowOf = (subject, clip) => bakedTable("clips", [subject]).rows.find((row) => row.clip === clip);

/** Where a point of a part, in texels from its pivot, is at a share of a clip: in the baked axes, so +Z is ahead and +X left. */
function pointer({ character }, name) {
  const { rig, assets } = character;
  const clip = assets.find((asset) => asset.name === name).clip();
  const poseAt = worldPoser(clip, rig, [...rig.skeleton.parents.keys()]);
  return (part, point, fraction) => {
    const [world, joint] = [poseAt(fraction * clip.duration), rig.skeleton.names.indexOf(part)];
    const metres = point.map((texels) => texels / 16);
    return add(positionOf(world, joint), rotate(rotationOf(world, joint), metres));
  };
}

describe("a rigid leg's measured stride is 4 L sin θ", () => {
  const random = seededRandom(7);
  const between = (low, high) => low + (high - low) * random();
  const cases = Array.from({ length: 40 }, (_, i) => ({
    legs: i % 2 ? 4 : 2,
    long: Math.round(between(2, 24)),
    scale: [0.5, 1, 4][i % 3],
    settings: {
      "creature.swing": Math.round(between(8, 80)),
      "creature.cadence": between(0.2, 5),
      "creature.wave": random() < 0.5 ? "sine" : "even",
      "creature.lift": random() < 0.3 ? 0 : between(0, 0.3),
      "creature.bob": between(0, 0.05),
    },
  }));
  test.each(cases)("on $legs legs of $long texels at scale $scale", async ({ legs, long, scale, settings }) => {
    const subject = await subjectOf((legs === 2 ? biped : quadruped)(long, { texel_scale: scale }), settings);
    const stride = ((4 * long * scale) / 16) * Math.sin(settings["creature.swing"] / DEGREES);
    const walk = rowOf(subject, "walk");
    expect(walk).toMatchObject({ role: "walk", root_motion: false, cycles: 1 });
    expect(Math.abs(walk.stride_m / stride - 1)).toBeLessThan(0.01);
    expect(Math.abs(walk.speed_mps / (stride * settings["creature.cadence"]) - 1)).toBeLessThan(0.01);
    expect(Math.abs(walk.heading_deg)).toBeLessThan(1);
    expect(rowOf(subject, "run").speed_mps).toBeGreaterThan(1.5 * walk.speed_mps);
  });

  test("on eight", async () => {
    const spider = quadruped();
    const more = spider.parts.slice(4).map(({ role, pivot: [x, , z] }) => leg(role, x, z / 3, 6, "body"));
    spider.parts.push(...more.map((each) => ({ ...each, name: `${each.name}2` })));
    const subject = await subjectOf(spider);
    expect(subject.character.rig.legs).toHaveLength(8);
    expect(rowOf(subject, "walk").stride_m).toBeCloseTo(0.75, 2);
  });
});

test.each(["creature.swing", "creature.cadence"])("matching %s to a speed makes the feet go at it", async (key) => {
  const { character } = await subjectOf(biped());
  const pace = resolveTuning(character.rig);
  const { value, reached } = matchSpeed(character.puppet, pace, key, 2.1);
  expect(reached).toBe(true);
  expect(character.moveset({ [key]: value }).walk.speed).toBeCloseTo(2.1, 2);
  expect(matchSpeed(character.puppet, pace, key, 99).reached).toBe(false);
});

test("limbs swing against each other, and a quadruped's in diagonal pairs", async () => {
  const at = pointer(await subjectOf(biped()), "walk");
  const ahead = ["leg_l", "arm_r", "leg_r", "arm_l"].map((name) => Math.sign(at(name, [0, -10, 0], 0.25)[2]));
  expect(ahead).toEqual([1, 1, -1, -1]);
  expect(rowOf(await subjectOf(quadruped()), "walk").footfall).toMatch(
    /^(hind-left|front-right) 0.00, (hind-left|front-right) 0.00, (hind-right|front-left) 0.50, /,
  );
});

test("a positive X rotation reaches ahead, and +X is its right", async () => {
  const zombie = biped();
  zombie.parts[2].rot_deg = [82, 0, 0];
  const [x, , z] = pointer(await subjectOf(zombie), "idle")("arm_r", [0, -10, 0], 0);
  expect(x).toBeCloseTo(-6 / 16, 3);
  expect(z).toBeCloseTo((10 / 16) * Math.sin(82 / DEGREES), 3);
});

test("the body bobs by creature.bob, and legs that hang from it stay on the floor", async () => {
  const at = pointer(await subjectOf(quadruped(), { "creature.bob": 0.04 }), "idle");
  expect(at("body", [0, 0, 0], 0.25)[1] - at("body", [0, 0, 0], 0.75)[1]).toBeCloseTo(0.08, 3);
  expect(at("head", [0, 0, 0], 0.25)[1] - at("head", [0, 0, 0], 0.75)[1]).toBeCloseTo(0.08, 3);
  expect(at("leg_fl", [0, -6, 0], 0.25)[1]).toBeCloseTo(0, 4);
});

test("in a turn the body leans in by creature.lean, and the tail trails by creature.tailLag", async () => {
  const [x, y] = pointer(await subjectOf(biped(), { "creature.lean": 20 }), "turn-left")("body", [0, 16, 0], 0);
  expect(DEGREES * Math.atan2(x, y - 0.75)).toBeCloseTo(20, 0);
  // The path behind a left turn curves away to the left.
  const trail = async (lag) => {
    const at = pointer(await subjectOf(quadruped(), { "creature.tailLag": lag, "creature.lean": 0 }), "turn-left");
    return at("tail", [0, 0, 8], 0.1)[0] + at("tail", [0, 0, 8], 0.6)[0];
  };
  expect(await trail(0)).toBeCloseTo(0, 3);
  expect(await trail(0.4)).toBeGreaterThan(0.2);
});

test("the head looks round, and the jaw is widest as its wind-up ends", async () => {
  const subject = await subjectOf(quadruped(), { "creature.windUp": 0.8 });
  const look = pointer(subject, "look");
  expect(look("head", [0, 0, -6], 0.25)[0]).toBeGreaterThan(0.2);
  expect(look("head", [0, 0, -6], 0.75)[0]).toBeLessThan(-0.2);
  const [at, { duration_s }] = [pointer(subject, "attack"), rowOf(subject, "attack")];
  const gape = (time) => at("head", [0, 0, -6], time / duration_s)[1] - at("jaw", [0, 0, -6], time / duration_s)[1];
  expect(gape(0)).toBeCloseTo(0, 4);
  expect(gape(0.8)).toBeGreaterThan(Math.max(0.15, gape(0.6)));
  expect(gape(1)).toBeCloseTo(0, 4);
});

test("wings beat together, creature.flap times a cycle", async () => {
  const at = pointer(await subjectOf(flier(), { "creature.flap": 5, "creature.bob": 0 }), "walk");
  const heights = Array.from({ length: 200 }, (_, i) => at("wing_r", [10, 0, 0], i / 200)[1]);
  expect(heights.filter((y, i) => y > heights.at(i - 1) && y >= heights[(i + 1) % 200])).toHaveLength(5);
  expect(at("wing_l", [-10, 0, 0], 0.05)[1]).toBeCloseTo(heights[10], 4);
});

test("the controller drives a creature, and an even swing is what stops its slide", async () => {
  const { character } = await subjectOf(biped());
  const slideOf = (settings) => simulate(character.moveset(settings), settings)[1].slide_mps;
  expect(slideOf({ "creature.wave": "even" })).toBeLessThan(0.4 * slideOf({}));
  expect(slideOf({ "blend.clock": "time", "move.walkSpeed": 2.6 })).toBeGreaterThan(1.5 * slideOf({}));
});

test("a flier travels and jumps, with no stride and no slide", async () => {
  const subject = await subjectOf(flier());
  expect(rowOf(subject, "walk")).toMatchObject({ root_motion: true, stride_m: null, slide_mps: null, air_s: null });
  expect(bakedTable("rigs", [subject]).rows[0].legs).toBe(0);
  for (const settings of [{}, { "feet.lock": true }]) {
    const segments = simulate(subject.character.moveset(settings), settings);
    expect(segments[1].travel_m).toBeGreaterThan(1);
    expect(segments[5].rise_m).toBeGreaterThan(0.1);
    expect(segments.map(({ slide_mps }) => slide_mps)).toEqual(segments.map(() => null));
  }
});
