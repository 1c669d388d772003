import { expect, test } from "vitest";
import { bearsOn, describeLook, resolveLook } from "../../../features/looks/model/look.ts";
import { LOOK_KEYS, LOOK_PARAMETERS } from "../../../features/looks/model/look-parameters.ts";
import { lookSchema } from "../../../features/looks/model/look-schema.ts";
import { PRESET_NAMES } from "../../../features/looks/model/presets.ts";

test("there are ten presets, all different, and the sliders reach each", () => {
  const looks = PRESET_NAMES.map((preset) => resolveLook({ preset }));
  expect(new Set(looks.map((look) => LOOK_KEYS.map((key) => look[key]).join())).size).toBe(10);
  for (const look of looks)
    for (const key of LOOK_KEYS) {
      const [low, high] = LOOK_PARAMETERS[key].range;
      expect(look[key], `${look.preset} ${key}`).toSatisfy((value) => value >= low && value <= high);
    }
});

test("a value is the user's, else the preset's, else the default", () => {
  expect(resolveLook({ preset: "half-lambert", wrap: 0 })).toMatchObject({ wrap: 0, falloff: 2, bands: 1 });
  expect(resolveLook().preset).toBe("own");
});

test("only the outline bears on the file's own materials", () => {
  expect(LOOK_KEYS.filter((key) => bearsOn(key, "own"))).toEqual(["outline", "ink"]);
  expect(LOOK_KEYS.filter((key) => bearsOn(key, "flat"))).toEqual(LOOK_KEYS);
});

test.each([
  [undefined, "The file's own materials"],
  [{ outline: 1 }, "The file's own materials, outlined"],
  [{ preset: "two-band", bands: 2 }, "Two-band cel"],
  [{ preset: "two-band", rim: 1 }, "Two-band cel, adjusted"],
])("%o is described as %s", (options, words) => {
  expect(describeLook(options)).toBe(words);
});

test.each([{ preset: "toon" }, { bands: 2.5 }, { bands: 0 }, { ambient: 1.1 }, { outline: "1" }])(
  "%o is refused by its key",
  (options) => {
    expect(lookSchema.safeParse(options).error.issues.map(({ path }) => path)).toEqual([Object.keys(options)]);
  },
);
