import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportGodotLock } from "../../exporters/engines/godot-lock.ts";
import { contentOf } from "../../exporters/output/files.ts";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { GODOT, PROJECT, runGodot } from "../support/godot.js";
import { lockVectors } from "../support/lock-vectors.js";
import { tempFolder } from "../support/temp.js";

const REAL = CORPUS ? ["viverse-mannequin", "kaykit-adventurers/Knight.glb", "ozz-pab"] : [];

test.skipIf(!GODOT)(
  "the GDScript foot lock has the TypeScript's settings, and replays its vectors",
  async ({ annotate }) => {
    const characters = [];
    for (const path of [undefined, ...REAL]) characters.push(await loadCharacter(path));
    const vectors = lockVectors(characters);
    const exported = Object.entries(exportGodotLock({ character: characters[0], settings: {} }));
    const project = tempFolder({
      ...Object.fromEntries(exported.map(([path, file]) => [path, contentOf(file)])),
      "project.godot": PROJECT,
      "addons/replay.gd": readFileSync(new URL("godot/replay.gd", import.meta.url)),
      "vectors.json": JSON.stringify(vectors),
    });
    await runGodot(project, ["--script", "addons/replay.gd"]);
    const { furthest, settings } = JSON.parse(readFileSync(join(project, "replayed.json"), "utf8"));

    const { ik, ...own } = vectors.settings;
    const constants = Object.entries({ ...own, ...ik }).map(([key, value]) => [
      key.replace(/[A-Z]/g, "_$&").toUpperCase(),
      value,
    ]);
    expect(settings).toEqual(Object.fromEntries(constants));
    for (const [i, { runs }] of vectors.rigs.entries())
      for (const [k, { name }] of runs.entries()) {
        const { metres, step } = furthest[i][k];
        expect.soft(metres, `${characters[i].name}, ${name}, step ${step}`).toBeLessThan(vectors.tolerance);
      }
    await annotate(
      `The furthest joint is off by ${(1000 * Math.max(...furthest.flat().map(({ metres }) => metres))).toFixed(3)} mm.`,
    );
  },
);
