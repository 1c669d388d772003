import { beforeAll, describe, expect, it } from "vitest";
import { range } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";
import { glb } from "../../support/rigs/files.js";
import { idle, jump, run, walk } from "../../support/rigs/moves.js";
import { heading, near, openOne, within } from "../../support/rigs/open.js";
import { KINDS } from "../../support/rigs/skeletons.js";

const takes = {
  a: idle(),
  b: walk(),
  c: run({ travels: false }),
  d: jump(),
  e: walk({ headingDeg: 180, travels: false }),
  f: walk({ headingDeg: 90, stride: 0.8 }),
};
const SEEDS = range(5).map((i) => i + 1);
const kinds = Object.values(KINDS);

/** What must hold of a row when lengths are `size` times as great. `slack` is in seconds, for coarser keys. */
function like(row, size, slack) {
  const maybe = (value, matcher) => (value === null ? null : matcher(value));
  const length = (value) => maybe(value, () => within(value * size, (0.005 + slack) * size * Math.max(1, value)));
  const time = (value) => maybe(value, () => within(value, 0.005 + slack));
  const { role, gait, loop, root_motion, cycles } = row;
  return {
    ...{ role, gait, loop, root_motion, cycles },
    duration_s: time(row.duration_s),
    air_s: time(row.air_s),
    duty: maybe(row.duty, (duty) => within(duty, 0.005 + 2 * slack)),
    cadence_spm: maybe(row.cadence_spm, near),
    speed_mps: length(row.speed_mps),
    stride_m: length(row.stride_m),
    rise_m: length(row.rise_m),
    heading_deg: maybe(row.heading_deg, heading),
  };
}

describe.each(SEEDS)("seed %i", (seed) => {
  const random = seededRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  const base = { kind: kinds[Math.floor(between(0, kinds.length))], takes, mesh: seed % 2 ? "skin" : null };
  let plain;
  beforeAll(async () => {
    plain = await openOne(glb(base));
  });
  const scrambled = () => range(8).reduce((name) => name + "qxzjkvw"[Math.floor(between(0, 7))], "");

  it("has the roles that it was made with", () => {
    expect(plain.rows.map((row) => row.role)).toEqual(["idle", "walk", "run", "jump", null, null]);
  });

  it.each([
    ["scale", { size: Math.exp(between(Math.log(0.1), Math.log(6))) }],
    ["the scene's facing", { sceneDeg: between(-180, 180) }],
    ["a slight turn of the scene", { sceneDeg: between(-10, 10) }],
    ["the motion's facing", { motionDeg: between(-180, 180) }],
    ["a slight turn of the motion", { motionDeg: between(-40, 40) }],
    ["bone names and order", { rename: scrambled, shuffle: seed }],
    ["bone axes", { axes: "random" }],
    ["frame rate", { fps: [24, 48, 60, 90, 120][seed % 5] }],
    ["start time", { start: between(0, 100) }],
  ])("measures the same whatever %s (%j)", async (_, change) => {
    const { size = 1, fps } = change;
    const { rig, rows } = await openOne(glb({ ...base, ...change }));
    expect([rig.legLength, rig.height]).toEqual([near(plain.rig.legLength * size), near(plain.rig.height * size, 0.1)]);
    expect(rows).toMatchObject(plain.rows.map((row) => like(row, size, fps ? 0.025 : 0)));
  });
});
