// Every gait of the demo and the corpus, exported and read back.

import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { median } from "../../math/numbers.ts";
import { measureSet } from "../corpus/corpus.js";
import { errorsIn, gaitsOf, roundTrip } from "../exporters/gltf-support.js";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";

test.skipIf(!CORPUS)(
  "gaits keep their speed, and cleaning takes out their slide",
  { timeout: 900_000 },
  async ({ annotate }) => {
    const sets = readdirSync(CORPUS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    const characters = [await loadCharacter()];
    for (const { name } of sets)
      characters.push(...(await measureSet(name)).subjects.map(({ character }) => character));
    const walkers = characters.filter((character) => gaitsOf(character).length > 0);
    const gaits = [];
    for (const character of walkers) {
      const { glb, rows } = await roundTrip(character, gaitsOf(character));
      expect(await errorsIn(glb), character.name).toEqual([]);
      for (const { asset, source, moved, cleaned } of rows)
        gaits.push({
          name: `${character.name}, ${asset.name}`,
          inPlace: !asset.clip().rootMotion,
          speedError: Math.abs(moved.travel.speed / source.travel.speed - 1),
          slide: source.slide,
          left: cleaned.slide / source.slide,
        });
    }
    const errors = gaits.filter(({ inPlace }) => inPlace).map(({ speedError }) => speedError);
    const sliding = gaits.filter(({ slide }) => slide > 0);
    const missed = sliding.filter(({ left }) => left > 0.2);
    await annotate(
      figures({
        "valid GLBs": walkers.length,
        "speed given root motion": `within ${percent(Math.max(...errors), 2)} on ${errors.length}`,
        "slide left": `under 20% on ${sliding.length - missed.length} of ${sliding.length}`,
        median: percent(median(sliding.map(({ left }) => left)), 2),
      }),
    );
    for (const { name, slide, left } of missed)
      await annotate(`${name}: ${percent(left)} of ${slide.toFixed(3)} m/s is left`);
    expect(Math.max(...errors)).toBeLessThan(0.01);
    expect(missed.length, "the known misses, which docs/accuracy.md lists").toBeLessThanOrEqual(10);
  },
);
