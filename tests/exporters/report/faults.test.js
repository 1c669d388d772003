import { expect, it } from "vitest";
import { assetOf, faultsOf, framesOf, gainOf } from "../../../exporters/before-after/faults.ts";
import { altered, findingsOfTakes, raised, withId } from "../../findings/support.js";
import { held, idle, jump, run, walk } from "../../support/rigs/moves.js";

const popped = (move, legs) => altered(move, ({ drop }, fraction) => ({ drop: drop + legs * fraction }));

async function faultsIn(takes, options) {
  const findings = await findingsOfTakes(takes, options);
  return faultsOf(
    findings,
    findings.flatMap((finding) => assetOf(finding) ?? []),
  ).filter(({ reader }) => reader === "animator");
}

const ofKind = (faults, id) => faults.filter(({ findings }) => findings[0].id === id);

it.each([
  [0.06, 0.12, ["Run", "Walk"]],
  [0.12, 0.06, ["Walk", "Run"]],
])("ranks pops by their size (%f, %f)", async (inWalk, inRun, order) => {
  const pops = ofKind(
    await faultsIn({ Idle: idle(), Walk: popped(walk(), inWalk), Run: popped(run(), inRun) }),
    "loop-pop",
  );
  expect(pops.map(({ findings }) => findings[0].clip)).toEqual(order);
  expect(gainOf(pops[0])).toMatch(/^Removes a pop of \d+ cm$/);
});

it("tells of clips that were exported alike as one", async () => {
  const faults = await faultsIn({ Idle: idle(), Walk: walk(), Run: run() }, { file: { closingKey: false } });
  const [merged, ...others] = ofKind(faults, "missing-closing-key");
  expect(others).toEqual([]);
  expect(merged.findings.map(({ clip }) => clip).slice(0, 2)).toEqual(["Run", "Walk"]);
});

it("puts a jump in height under the hovering clip that causes it", async () => {
  const faults = await faultsIn({ Idle: idle(), Walk: walk(), Run: raised(run(), 0.35), Jump: jump() });
  expect(ofKind(faults, "height-jump")).toEqual([]);
  expect(ofKind(faults, "feet-above-floor")[0].effects.map(({ id }) => id)).toEqual(["height-jump"]);
});

it("leaves muted findings out", async () => {
  const faults = await faultsIn({ Walk: popped(walk(), 0.1) }, { mute: { "loop-pop": "as meant" } });
  expect(ofKind(faults, "loop-pop")).toEqual([]);
});

it.each([
  ["a pop", popped(walk(), 0.1), {}, "loop-pop", "frame 30 at 30 fps"],
  ["a pop at 60 fps", popped(walk(), 0.1), { fps: 60 }, "loop-pop", "frame 60 at 60 fps"],
  ["a T-pose that was left out", walk(), { calibration: 1 }, "loop-pop", "frame 0 at 30 fps"],
  [
    "a doubled key after a T-pose",
    held(walk(), 1 / 30),
    { calibration: 1 },
    "doubled-closing-key",
    "frame 31 at 30 fps",
  ],
])("numbers the frames of %s as its file does", async (_, move, file, id, frames) => {
  expect(framesOf(withId(await findingsOfTakes({ Walk: move }, { file }), id)[0])).toBe(frames);
});
