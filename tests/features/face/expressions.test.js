import { expect, test } from "vitest";
import { describeFace } from "../../../features/face/model/describe-face.ts";
import { blinkOf, chosenIn, expressionsOf } from "../../../features/face/model/expressions.ts";

/** Each choice as `group: label`, with how many targets it sets where that is more than one. */
const choicesOf = (names) =>
  expressionsOf(names.split(" ")).map(
    ({ group, label, targets }) => `${group}: ${label}${targets.length > 1 ? ` ×${targets.length}` : ""}`,
  );

test.each([
  [
    "ARKit",
    "browDownLeft browDownRight browInnerUp eyeBlinkLeft eyeBlinkRight jawOpen jawLeft jawRight mouthSmileLeft mouthSmileRight cheekPuff",
    [
      "brow: down ×2",
      "brow: inner up",
      "eye: blink ×2",
      "mouth: jaw open",
      "mouth: jaw left",
      "mouth: jaw right",
      "mouth: smile ×2",
      "general: cheek puff",
    ],
  ],
  [
    "VRoid",
    "Face.M_F00_000_00_Fcl_ALL_Joy Fcl_BRW_Angry Fcl_EYE_Close Fcl_EYE_Close_L Fcl_EYE_Close_R Fcl_MTH_A",
    ["brow: angry", "eye: close", "eye: close l", "eye: close r", "mouth: a", "general: joy"],
  ],
  [
    "VRM and VRChat",
    "blink lookLeft lookRight aa vrc.v_oh relaxed",
    ["eye: blink", "eye: look left", "eye: look right", "mouth: aa", "mouth: vrc v oh", "general: relaxed"],
  ],
  [
    "Mixamo",
    "Blink_Left Blink_Right BrowsUp_Left BrowsUp_Right Frown_Left Frown_Right Midmouth_Left Midmouth_Right",
    ["brow: up ×2", "eye: blink ×2", "mouth: frown ×2", "mouth: midmouth left", "mouth: midmouth right"],
  ],
  [
    "Blender and Maya",
    "Eyebrow.Raise.L Eyebrow.Raise.R Wink.L blendShape1.Smile Brown Key.001",
    ["brow: raise ×2", "eye: wink l", "mouth: smile", "general: brown", "general: key 001"],
  ],
  ["clashing", "Smile mouth_smile ? !", ["mouth: smile", "mouth: smile 2", "general: ?", "general: !"]],
])("%s names", (_, names, choices) => expect(choicesOf(names)).toEqual(choices));

test.each([
  ["eyeBlinkLeft eyeBlinkRight eyesClosed", ["eyeBlinkLeft", "eyeBlinkRight"]],
  ["Fcl_EYE_Close_L Fcl_EYE_Close_R Fcl_EYE_Close", ["Fcl_EYE_Close"]],
  ["まばたき あ", ["まばたき"]],
  ["blink_L mouthClose", undefined],
])("the blink among %s", (names, targets) => {
  expect(blinkOf(expressionsOf(names.split(" ")))?.targets).toEqual(targets);
});

test("a choice goes by its label or by a target's name, within its own group", () => {
  const expressions = expressionsOf(["brow_sad", "mouth_sad", "eye_wide"]);
  const chosen = chosenIn(expressions, { brow: "Sad", mouth: "mouth_sad", eye: "sad" });
  expect(chosen.flatMap(({ targets }) => targets)).toEqual(["brow_sad", "mouth_sad"]);
});

test("a face is described in a few words", () => {
  expect(describeFace()).toBe("neutral");
  expect(describeFace({ brow: "angry", mouth: "open", lookAt: true })).toBe(
    "angry brows, open mouth, looking at the camera",
  );
});
