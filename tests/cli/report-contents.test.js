import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import { beforeAll, expect, test } from "vitest";
import { locate } from "../../cli/files/locate.ts";
import { sortNotes } from "../../cli/notes/marks.ts";
import { exportJson } from "../../exporters/json.ts";
import { exportParquet } from "../../exporters/parquet.ts";
import { catalogueOf } from "../../features/wardrobe/fitting/catalogue.ts";
import { findingsOf } from "../../findings/character-findings.ts";
import { jsonOfGlb } from "../../loaders/formats/gltf/container.ts";
import { comparePlaybacks } from "../../locomotion/course/simulate.ts";
import { parseProject } from "../../project/file/parse.ts";
import { buildLibrary, settingsOf } from "../../project/library/library.ts";
import { openBake } from "../../project/library/stored.ts";
import { subjectFor } from "../../project/library/subject.ts";
import { bakedTable } from "../../tables/tables.ts";
import { castProject, secretsIn } from "../support/cast-project.js";
import { runCli } from "../support/cli.js";
import { glb } from "../support/rigs/files.js";
import { idle, run, walk } from "../support/rigs/moves.js";
import { dataFile, openCall, siteBake, siteOf } from "../support/site-data.js";
import { tempFolder } from "../support/temp.js";

let root;
beforeAll(async () => {
  root = await castProject();
});

const callOf = (path, only, more) => ({ location: locate(path), only, set: {}, live: false, ...more });

async function secretsOf(call) {
  const names = ["bake.bin", "tables.zip", "project.json", "inputs.json", "findings.html", "findings.md"];
  const secrets = [];
  for (const name of names) secrets.push(...secretsIn(name, await dataFile(name, call)));
  return [...new Set(secrets)];
}

/** As a page makes them, from nothing but the site's data. */
async function subjectsOnPage(call) {
  const [{ bake, blobs }, { text, folder }] = [await siteBake(call), await siteOf(call)];
  const { project, warnings } = parseProject(text);
  const library = buildLibrary(
    openBake(bake, (id) => new Map(blobs).get(id)),
    project,
    folder,
  );
  if (!call.live) expect([...warnings, ...library.warnings]).toEqual([]);
  return library.characters.map((each) => ({ ...subjectFor(each, settingsOf(project, each.name)), project }));
}

const onPage = async (call, name) => (await subjectsOnPage(call)).find(({ character }) => character.name === name);

function metricsOf(subject) {
  const { character, settings, project } = subject;
  return {
    clips: bakedTable("clips", [subject]).rows.map(({ file, clip, ...row }) => row),
    course: comparePlaybacks(character.moveset(settings), settings).segments.map(({ cause, ...row }) => row),
    findings: findingsOf(subject, project).map(({ id, severity, muted }) => [id, severity, muted !== null]),
  };
}

test("the search sees every kind of secret in what `open` is given", async () => {
  const kinds = "comment key ignored pack lair roar mob broken helmet torn user extras folder mute".split(" ");
  const found = await secretsOf(callOf(root, undefined, { live: true }));
  expect(found).toEqual(expect.arrayContaining(kinds.map((kind) => `zq${kind}secret`)));
});

test.each([false, true])("one character's report holds nothing of the rest (meshless: %s)", async (meshless) => {
  expect(await secretsOf(callOf(root, ["Player"], { meshless }))).toEqual([]);
});

test("a report on one file holds nothing of its neighbours", async () => {
  const body = readFileSync(join(root, "hero", "Player.glb"));
  const call = callOf(join(await castProject({ "Player.glb": body }), "Player.glb"));
  expect(await secretsOf(call)).toEqual([]);
  expect((await openCall(call)).inputs).toEqual(["Player.glb", "wardrobe/hat.glb"]);
});

test("a whole report has every character, and still no comment, glob, pack or stray setting", async () => {
  const { text } = await siteOf(callOf(root));
  expect(text).not.toMatch(/zq(comment|key|ignored|pack|skins|tuning|role|gone)secret/);
  const subjects = await subjectsOnPage(callOf(root));
  expect(subjects.map(({ character }) => character.name)).toEqual(["Player", "Zqogre", "zqmobsecret"]);
});

test("a character has its own figures, roles, findings and settings, with the clips that it borrows", async () => {
  const alone = await onPage(callOf(root, ["player"]), "Player");
  expect(metricsOf(alone)).toEqual(metricsOf(await onPage(callOf(root, undefined, { live: true }), "Player")));
  expect(alone.character.assets.map(({ name }) => name)).toEqual(["Walk", "Idle", "Jump", "Run", "step"]);
  expect(alone.project.characters.Player).toEqual({
    file: "hero/Player.glb",
    fingerprint: expect.any(String),
    tuning: { "turn.time": 0.31 },
    presets: { heavy: { "move.accel": 6 } },
    roles: { run: "borrowed/1/Run.glb#Run" },
    outfit: { wear: { hat: "hat" } },
    budgets: { clips: { walk: { speed_mps: 0.1 } } },
  });
  expect(alone.project.mute["slow-wind-up"]).toEqual({ Jump: "Player's own reason" });
  const { body } = alone.character;
  expect(catalogueOf(body).slots.flatMap(({ choices }) => choices.map(({ name }) => name))).toEqual(["hat"]);
  expect(jsonOfGlb(body.mesh.glb).asset.copyright).toBe("CC0");
});

test("a character without clips plays another's, without that one's mesh", async () => {
  const folder = tempFolder({
    "A.glb": await glb({ mesh: "skin", takes: {} }),
    "B.glb": await glb({ mesh: "skin", detail: 2, takes: {} }),
    "Zqogre.glb": await glb({ mesh: "skin", detail: 3, takes: { Walk: walk(), Run: run() } }),
  });
  const call = callOf(folder, ["A", "B"]);
  expect(await secretsOf(call)).toEqual([]);
  const subjects = await subjectsOnPage(call);
  expect(bakedTable("clips", subjects).rows.map(({ clip }) => clip)).toEqual(["Walk", "Run"]);
  expect(metricsOf(subjects[1])).toEqual(metricsOf(await onPage(callOf(folder), "B")));
  const { bake, blobs } = await siteBake(call);
  expect(bake.files.map(({ mesh }) => mesh !== null)).toEqual([true, true, false]);
  expect(blobs.filter(([, bytes]) => Buffer.from(bytes.subarray(0, 4)).toString() === "glTF")).toHaveLength(2);
});

test("a character keeps its height, its given and borrowed clips and its own mutes, and names no lender", async () => {
  const fault = (file) => ({ [`${file}#Run: run-fast`]: "Arcade" });
  const folder = tempFolder({
    "hero/Player.glb": await glb({ mesh: "skin", takes: { Idle: idle() } }),
    "Zqogre.glb": await glb({ mesh: "skin", detail: 2, takes: { Run: run() } }),
    "walk.glb": await glb(),
    "gaitbench.json": JSON.stringify({
      characters: {
        Player: {
          height: 0.9,
          clips: ["walk.glb", "zqgonesecret"],
          borrow: ["Zqogre"],
          tuning: { "move.runSpeed": 9 },
        },
      },
      mute: {
        "game-speed": { Player: { ...fault("Zqogre.glb"), ...fault("zqgonesecret.glb") }, Zqogre: fault("Zqogre.glb") },
        "unused-mute": { "*": { zqtyposecret: "Later" } },
      },
    }),
  });
  const live = await onPage(callOf(folder, undefined, { live: true }), "Player");
  expect(await secretsOf(callOf(folder, ["Player"]))).toEqual([]);
  for (const only of [["Player"], undefined]) {
    const shown = await onPage(callOf(folder, only), "Player");
    expect(metricsOf(shown)).toEqual(metricsOf(live));
    expect(shown.character.rig.height).toBeCloseTo(0.9);
    expect(shown.character.assets.map(({ name }) => name)).toEqual(["Idle", "Walk", "Run"]);
    expect(findingsOf(shown, shown.project).find(({ id }) => id === "game-speed").muted).toBe("Arcade");
  }
});

test("a role that a lender's name hinted at stays when the name goes", async () => {
  const folder = tempFolder({
    "Player.glb": await glb({ mesh: "skin", takes: { Walk: walk(), Idle: idle() } }),
    "Fall Guy.glb": await glb({ mesh: "skin", detail: 2 }),
    "Fall Guy@Flail.glb": await glb({ takes: { "mixamo.com": idle({ lift: 0.3 }) } }),
    "gaitbench.json": JSON.stringify({ characters: { Player: { borrow: ["Fall Guy"] } } }),
  });
  const fallOf = async (only) => (await onPage(callOf(folder, only), "Player")).character.roles().fall?.name;
  expect([await fallOf(), await fallOf(["Player"])]).toEqual(["Fall Guy@Flail", "Flail"]);
});

test("a numbered name stays, and so does its tuning, without the character that it was numbered after", async () => {
  const takes = { Walk: walk() };
  const folder = tempFolder({
    "a/hero.glb": await glb({ mesh: "skin", takes }),
    "b/hero.glb": await glb({ mesh: "skin", detail: 2, takes }),
    "gaitbench.json": JSON.stringify({ version: 1, characters: { "hero 2": { tuning: { "turn.time": 0.4 } } } }),
  });
  const subjects = await subjectsOnPage(callOf(folder, ["hero 2"]));
  expect(subjects.map(({ character, settings }) => [character.name, character.body.file, settings])).toEqual([
    ["hero 2", "b/hero.glb", { "turn.time": 0.4 }],
  ]);
});

test("what a report's pages export as JSON and Parquet holds nothing of the rest", async () => {
  const subject = await onPage(callOf(root, ["Player"]), "Player");
  const tables = Object.values(exportParquet(subject, [subject], subject.project));
  const rows = await Promise.all(tables.map((bytes) => parquetReadObjects({ file: bytes.slice().buffer })));
  expect(rows.flat().length).toBeGreaterThan(100);
  expect(secretsIn("rows", JSON.stringify(rows))).toEqual([]);
  expect(Object.entries(await exportJson(subject)).flatMap(([name, bytes]) => secretsIn(name, bytes))).toEqual([]);
});

test("export --character names nothing of the rest but the files of the clips that it borrows", async () => {
  const out = tempFolder();
  await runCli(["export", root, "--character", "Player", "--to", "parquet", "--out", out]);
  const tables = readdirSync(out).filter((name) => name.endsWith(".parquet"));
  const rows = await Promise.all(
    tables.map((name) => parquetReadObjects({ file: new Uint8Array(readFileSync(join(out, name))).buffer })),
  );
  expect(JSON.stringify(rows)).toContain("Player's own reason");
  expect(secretsIn("rows", JSON.stringify(rows).replace(/(zqlairsecret\/)?Zqogre@Run/g, ""))).toEqual([]);
});

test.each([
  [["Player"], false, ["Player's gait.md"]],
  [["Zqogre"], false, []],
  [["Player", "Zqogre"], false, ["Player's gait.md", "zqpairsecret.md"]],
  [["Player", "Zqogre"], true, ["Player's gait.md", "zqgeneralsecret.md", "zqpairsecret.md"]],
])("a report of %j (whole: %s) takes the notes %j", async (characters, whole, published) => {
  expect((await sortNotes(root, characters, whole)).published).toEqual(published);
});
