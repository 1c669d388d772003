import { describe, expect, it } from "vitest";
import { glb } from "../support/rigs/files.js";
import { CHIBI, held, idle, jump, run, walk } from "../support/rigs/moves.js";
import { KINDS } from "../support/rigs/skeletons.js";
import { altered, findingsIn, findingsOfTakes, raised, warped, withId, withRotations } from "./support.js";

const TURN = 2 * Math.PI;
const OF_PACKS = ["missing-role", "worst-transition", "in-place"];
const faults = async (move, name = "Take", options = {}) =>
  (await findingsOfTakes({ [name]: move }, options)).filter(({ id }) => !OF_PACKS.includes(id));
const warning = (id, message = /./) =>
  expect.objectContaining({ id, severity: "warning", message: expect.stringMatching(message) });

describe.each([
  ["travelling walk", walk()],
  ["walk in place", walk({ travels: false })],
  ["travelling run", run()],
  ["run in place", run({ travels: false })],
])("a %s", (_, move) => {
  it.each([{}, { body: CHIBI, fps: 60 }, { kind: KINDS.unreal, axes: "random" }])(
    "is sound as made (%#)",
    async (file) => {
      expect(await faults(move, "Take", { file })).toEqual([]);
    },
  );

  it.each([1, 2, 6])("has a doubled closing key with %i more", async (extra) => {
    expect(await faults(held(move, extra / 30))).toContainEqual(warning("doubled-closing-key", `for ${extra} frame`));
  });

  it("has only a missing closing key without it", async () => {
    expect(await faults(move, "Take", { file: { closingKey: false } })).toEqual([warning("missing-closing-key")]);
  });

  it.each([
    ["an arm that ends elsewhere", altered(move, ({ arm }, fraction) => ({ arm: arm + 0.3 * fraction }))],
    ["hips that end lower", altered(move, ({ drop }, fraction) => ({ drop: drop + 0.1 * fraction }))],
    ["a wild last key", altered(move, ({ arm }, fraction) => ({ arm: arm + (fraction > 0.999 ? 0.8 : 0) }))],
  ])("pops with %s", async (_, popped) => {
    expect(await faults(popped)).toContainEqual(warning("loop-pop", /last pose/));
  });

  it("pops with a T-pose in its first frame", async () => {
    expect(await faults(move, "Take", { file: { calibration: 1 } })).toEqual([warning("loop-pop", /first frame/)]);
  });

  it("pops when cut short, though it is then no loop", async () => {
    expect(await faults({ ...move, duration: 0.8 * move.duration }, "Walk")).toContainEqual(warning("loop-pop"));
  });

  it("pops in velocity when an arm bounces off the seam", async () => {
    const bounced = altered(move, ({ arm }, fraction) => ({ arm: arm + 2 * fraction * (1 - fraction) }));
    expect(await faults(bounced)).toEqual([warning("loop-pop", /velocity/)]);
  });

  it("pops in velocity when it speeds up all through", async () => {
    expect(await faults(warped(move, (fraction) => (fraction + 2 * fraction ** 2) / 3))).toContainEqual(
      warning("loop-pop", /poses meet/),
    );
  });

  it.each([
    [0.06, "feet-above-floor"],
    [0.3, "feet-above-floor"],
    [-0.06, "feet-under-floor"],
    [-0.3, "feet-under-floor"],
  ])("raised by %f legs has %s", async (legs, id) => {
    expect(await faults(raised(move, legs))).toContainEqual(
      warning(id, Math.abs(legs) > 0.1 ? /2[56] cm/ : /(4.9|5..) cm/),
    );
  });

  it.each([0, 0.25])("limps when half of it is hurried, from phase %f", async (from) => {
    const uneven = warped(
      move,
      (fraction) => fraction + 0.07 * (Math.cos(TURN * from) - Math.cos(TURN * (fraction - from))),
    );
    expect(withId(await faults(uneven), "limp")).toHaveLength(1);
  });
});

it.each([0.5, 1.3, 2])("finds slide, and the speed of the feet, under root motion scaled by %f", async (factor) => {
  const scaled = altered(walk(), ({ travel }) => ({ travel: travel.map((value) => value * factor) }));
  const found = withId(await faults(scaled), "foot-slide");
  expect(found).toMatchObject([{ severity: "warning", fix: expect.stringContaining("1.12 m/s") }]);
});

it("finds feet that skate in an idle, and none in a still one", async () => {
  const skating = altered(idle(), (_, fraction) => ({ foot: () => [0, 0, 0.08 * Math.sin(TURN * fraction)] }));
  expect(await faults(skating, "Idle")).toEqual([warning("foot-slide")]);
  expect(await faults(idle(), "Idle")).toEqual([]);
});

it("finds an idle off the floor, and lets a fall hang", async () => {
  const takes = { Walk: walk(), Idle: raised(idle(), 0.2), "Falling Idle": raised(idle(), 0.2) };
  expect(withId(await findingsOfTakes(takes), "feet-above-floor")).toMatchObject([{ clip: "Idle" }]);
});

it("gives the speed of a clip in place, and not of one that travels", async () => {
  const found = withId(await findingsOfTakes({ Walk: walk({ travels: false }), Run: run() }), "in-place");
  expect(found).toMatchObject([{ clip: "Walk", severity: "info", fix: expect.stringContaining("1.12 m/s") }]);
});

describe("drift", () => {
  it.each([
    ["sideways", altered(walk(), ({ travel }) => ({ travel: travel.with(0, 0.1 * travel[2]) })), /5\.7° to the left/],
    ["in its steps", walk({ travels: false, headingDeg: -12 }), /to the right/],
    ["on the spot", altered(walk({ travels: false }), (_, fraction) => ({ travel: [0.2 * fraction, 0, 0] })), /creep/],
  ])("is found %s", async (_, move, message) => {
    expect(await faults(move, "Walk")).toContainEqual(warning("drift", message));
  });

  it.each([45, 90, 180])("is not a heading of %i°", async (headingDeg) => {
    expect(withId(await faults(walk({ headingDeg, stride: 1 })), "drift")).toEqual([]);
  });
});

it("does not ask a jump, a long take or a declared one-shot to loop", async () => {
  const takes = { Walk: walk(), Leap: jump({ ahead: 1.5 }), Capture: walk({ cycles: 4.4 }), Run: run({ cycles: 0.8 }) };
  const files = { "hero.glb": { clips: { Run: { loop: false } } } };
  expect(withId(await findingsOfTakes(takes, { files }), "loop-pop")).toEqual([]);
});

it.each([
  [(key) => key === 7, "info"],
  [(key) => key % 2 === 1, "warning"],
])("finds flipped quaternions (%#)", async (flipped, severity) => {
  const bytes = withRotations(glb(), /LeftUpLeg$/, (sampler) => {
    const keys = sampler.getOutput();
    keys.setArray(keys.getArray().map((value, i) => (flipped(i >> 2) ? -value : value)));
  });
  const found = withId(await findingsIn({ "walk.glb": bytes }), "flipped-quaternions");
  expect(found).toMatchObject([{ severity, message: expect.stringContaining("LeftUpLeg") }]);
});
