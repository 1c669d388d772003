import { expect, test } from "vitest";
import { distinct } from "../../core/distinct.ts";
import { guessBlendClips } from "../../locomotion/moveset/blend-clips.ts";
import { DEGREES } from "../../math/vector.ts";

const gait = (name, degrees, speed) => ({
  names: [name],
  clip: { loop: true },
  rig: { legLength: 1 },
  measure: { gait: {}, hipHeight: 1, travel: { speed, heading: degrees / DEGREES } },
});

test("a crowd of strafes is thinned to one for each direction and pace, and a few are all kept", () => {
  const kinds = [gait("strafe", 90, 1), gait("strafe", -90, 1), gait("strafe", 90, 3), gait("back", 180, 1)];
  const blend = (copies) => guessBlendClips(Array(copies).fill(kinds).flat(), [gait("walk", 0, 1)]);
  expect(blend(2)).toHaveLength(8);
  expect(blend(100)).toEqual([0, 1, 2, 3]);
});

test("repeated names are numbered past those that are taken", () => {
  expect(distinct(["a", "a 3", "a", "a", "a 2"])).toEqual(["a", "a 3", "a 2", "a 4", "a 2 2"]);
});
