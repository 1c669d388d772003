import { describe, expect, test } from "vitest";
import { applyEdits } from "../../project/file/edit.ts";
import { parseProject } from "../../project/file/parse.ts";
import { pinEdits } from "../../project/library/identity.ts";
import { pickCharacter, settingsOf } from "../../project/library/library.ts";
import { unmatchedSettings } from "../../project/library/unmatched.ts";
import { glb } from "../support/rigs/files.js";
import { run, walk } from "../support/rigs/moves.js";
import { openFiles } from "../support/rigs/open.js";
import { KINDS } from "../support/rigs/skeletons.js";

const model = (detail, options) => glb({ mesh: "skin", takes: { Walk: walk(), Run: run() }, detail, ...options });
const [hero, enemy, edit] = [model(1), model(2), model(3)];
const TUNING = { "turn.time": 0.3 };

/** What a save makes of a version 1 project. */
async function saved(files, stored) {
  const text = JSON.stringify({ version: 1, ...stored });
  const { project } = parseProject(text);
  return parseProject(applyEdits(text, pinEdits((await openFiles(files, project)).characters, project))).project;
}

const tunedAs = (name, files) => saved(files, { characters: { [name]: { tuning: TUNING } } });

/** The files of the characters that have some tuning. */
async function tuned(files, project) {
  const { characters } = await openFiles(files, project);
  return characters.filter(({ name }) => "turn.time" in settingsOf(project, name)).map(({ body }) => body.file);
}

describe("a tuned model", () => {
  const project = tunedAs("character", { "hero/character.glb": hero });

  test("is pinned by a save, which makes the file version 2", async () => {
    const character = { file: "hero/character.glb", fingerprint: "c8975791", tuning: TUNING };
    expect(await project).toEqual({ version: 2, characters: { character } });
  });

  test.each([
    ["a namesake is added", { "enemy/character.glb": enemy, "hero/character.glb": hero }, "hero/character.glb"],
    ["it is moved", { "enemy/character.glb": enemy, "heroes/knight.glb": hero }, "heroes/knight.glb"],
    ["it is edited", { "enemy/character.glb": enemy, "hero/character.glb": edit }, "hero/character.glb"],
    [
      "it is edited, and a copy kept",
      { "backup/character.glb": hero, "hero/character.glb": edit },
      "hero/character.glb",
    ],
  ])("keeps its tuning when %s", async (_, files, file) => {
    expect(await tuned(files, await project)).toEqual([file]);
  });

  test("does not leave its tuning to a namesake, and the settings are named", async () => {
    const files = { "enemy/character.glb": enemy };
    expect(await tuned(files, await project)).toEqual([]);
    expect(unmatchedSettings(await project, await openFiles(files, await project))).toEqual([
      expect.stringMatching(/"character" of hero\/character.glb, which is not here. They are kept/),
    ]);
  });

  test("has settings for a clip that is gone named once", async () => {
    const project = { version: 1, files: { "hero.glb": { clips: { Gone: { loop: true } } } } };
    const library = await openFiles({ "hero.glb": hero }, project);
    expect([...library.warnings, ...unmatchedSettings(project, library)]).toEqual([expect.stringContaining('"Gone"')]);
  });

  test("can be asked for by its file", async () => {
    const library = await openFiles({ "enemy/character.glb": enemy, "heroes/knight.glb": hero }, await project);
    const picked = async (name) => pickCharacter(library, await project, name).body.file;
    expect(await picked("enemy\\character.glb")).toBe("enemy/character.glb");
    expect(await picked("knight")).toBe("heroes/knight.glb");
  });
});

test("two models that trade places keep their own settings", async () => {
  const characters = { a: { tuning: TUNING }, b: { blend: [] } };
  const project = await saved({ "a.glb": hero, "b.glb": enemy }, { characters });
  expect(await tuned({ "a.glb": enemy, "b.glb": hero }, project)).toEqual(["b.glb"]);
});

describe("version 1", () => {
  const files = { "enemy/character.glb": enemy, "hero/character.glb": hero };

  test.each([
    ["character", "enemy/character.glb"],
    ["character 2", "hero/character.glb"],
  ])("gives %s to the model that it had, and says that there is a doubt", async (name, file) => {
    const project = { version: 1, characters: { [name]: { tuning: TUNING } } };
    expect(await tuned(files, project)).toEqual([file]);
    expect((await openFiles(files, project)).warnings).toEqual([expect.stringContaining(`is taken for ${file}`)]);
  });

  test("is settled by a save, so that removing the first namesake moves nothing", async () => {
    const project = await tunedAs("character 2", files);
    expect((await openFiles(files, project)).warnings).toEqual([]);
    expect(await tuned({ "hero/character.glb": hero }, project)).toEqual(["hero/character.glb"]);
  });

  test("pins the default character and the muted ones, and keeps what matches nothing", async () => {
    const gone = { tuning: TUNING };
    const stored = { character: "character", characters: { gone }, mute: { limp: { "character 2": "Wounded." } } };
    expect((await saved(files, stored)).characters).toMatchObject({
      gone,
      character: { file: "enemy/character.glb" },
      "character 2": { file: "hero/character.glb" },
    });
  });
});

describe("clips that were tuned without a mesh", () => {
  const clips = { "a.glb": glb(), "b.glb": glb({ takes: { Run: run() } }) };
  const project = tunedAs("pack", clips);

  test.each([
    ["the first is removed", { "b.glb": clips["b.glb"] }, ["b.glb"]],
    ["one is added that names an owner", { ...clips, "Knight@Walk.glb": glb() }, ["a.glb"]],
    ["their model is added", { ...clips, "Knight.glb": model(1, { takes: {} }) }, ["Knight.glb"]],
    ["a stranger's model is added", { ...clips, "Ogre.glb": model(1, { takes: {}, kind: KINDS.unreal }) }, []],
  ])("when %s", async (_, files, expected) => {
    expect(await tuned(files, await project)).toEqual(expected);
  });
});

describe("a chosen role", () => {
  const withRole = (walk, files) => openFiles(files, { characters: { pack: { roles: { walk } } } });

  test.each([
    ["a clip of the same name is added", { "a.glb": glb(), "b.glb": glb() }, "b.glb"],
    ["its file is renamed", { "c.glb": glb() }, "c.glb"],
  ])("stays when %s", async (_, files, file) => {
    const { characters, warnings } = await withRole("b.glb#Walk", files);
    expect([characters[0].roles().walk.file, warnings]).toEqual([file, []]);
  });

  test("by a name that repeats is said to be in doubt", async () => {
    const { warnings } = await withRole("Walk", { "a.glb": glb(), "b.glb": glb() });
    expect(warnings).toEqual([expect.stringContaining('plays "a.glb#Walk"')]);
  });
});
