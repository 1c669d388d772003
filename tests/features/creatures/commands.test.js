import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import validator from "gltf-validator";
import { expect, test } from "vitest";
import { locate } from "../../../cli/files/locate.ts";
import { pack } from "../../../core/pack.ts";
import { runCli } from "../../support/cli.js";
import { siteBake } from "../../support/site-data.js";
import { tempFolder } from "../../support/temp.js";
import { biped, sheet } from "./tables.js";

const holds = (bytes, part) => Buffer.from(bytes).includes(Buffer.from(part));

test("measure follows the project's tuning and --set, names a bad table, and leaves other JSON alone", async () => {
  const folder = tempFolder({
    "mob.json": JSON.stringify(biped()),
    "mob.png": sheet(),
    "twin.json": JSON.stringify(biped()),
    "bad.json": JSON.stringify(biped(12, { format: 2 })),
    "package.json": '{ "name": "game", "parts": [] }',
    "broken.json": "{ nope",
    "gaitbench.json": JSON.stringify({ version: 1, characters: { twin: { tuning: { "creature.swing": 45 } } } }),
  });
  const { status, stdout, stderr } = await runCli(["measure", folder, "--format=json", "--set=creature.cadence=2"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: bad\.json: It is format 2[^\n]*\n$/)]);
  const walks = JSON.parse(stdout).filter(({ role }) => role === "walk");
  expect(walks.map(({ character, speed_mps }) => [character, speed_mps])).toEqual([
    ["mob", expect.closeTo(3, 2)],
    ["twin", expect.closeTo(4.243, 2)],
  ]);
});

test("art from a pack outside the project is shown, and is published only on request", async () => {
  const art = sheet({ red: 77 });
  const zip = join(tempFolder({ "pack.zip": zipSync({ "assets/test/textures/mob.png": art }) }), "pack.zip");
  const folder = tempFolder({ "mob.json": JSON.stringify(biped(12, { pack_texture: "mob" })) });
  const call = { location: locate(folder), set: {} };
  for (const publishPacks of [false, true]) {
    writeFileSync(
      join(folder, "gaitbench.json"),
      JSON.stringify({ version: 1, textures: { packs: [zip], publishPacks } }),
    );
    const out = tempFolder();
    const { status, stderr } = await runCli(["export", folder, "--to", "gltf", "--out", out]);
    const glb = readFileSync(join(out, "mob.glb"));
    expect([status, holds(glb, art), /publishPacks/.test(stderr)]).toEqual([0, publishPacks, !publishPacks]);
    expect((await validator.validateBytes(new Uint8Array(glb))).issues.numErrors).toBe(0);
    expect(holds(pack(await siteBake({ ...call, live: false })), art)).toBe(publishPacks);
    expect(holds(pack(await siteBake({ ...call, live: true })), art)).toBe(true);
  }
  writeFileSync(join(folder, "mob.png"), sheet({ red: 78 }));
  expect(holds(pack(await siteBake({ ...call, live: false })), sheet({ red: 78 }))).toBe(true);
  expect(holds(pack(await siteBake({ ...call, live: false, meshless: true })), sheet({ red: 78 }))).toBe(false);
});
