import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../../cli/baking/open-project.ts";
import { locate } from "../../../cli/files/locate.ts";
import { takeSnapshot } from "../../../cli/live/snapshot.ts";
import { cruising } from "../../../locomotion/game/clip-uses.ts";
import { gameSubjects } from "../../../project/game/game-subject.ts";
import { setupTable } from "../../../tables/setup.ts";
import { DEMO } from "../../support/cli.js";
import { matchesOf } from "../../support/games/steady.js";
import { clip, clipPath, MOVE_SCRIPT, PATHS, unityGame } from "../../support/games/unity-game.js";
import { tempFolder } from "../../support/temp.js";

const SPARE = { "Assets/Spare/jump.glb": readFileSync(join(DEMO, "clips/jump.glb")) };
const UNREADABLE = "public class PlayerMove : UnityEngine.MonoBehaviour { void Update() { Elsewhere.Drive(this); } }";

async function open(options, settings) {
  const files = { ...unityGame(options), ...(settings && { "gaitbench.json": JSON.stringify(settings) }) };
  const opened = await openProject(locate(tempFolder(files)));
  const subjects = gameSubjects(opened.library, opened.project);
  const rows = Object.fromEntries(setupTable(subjects, () => ({})).rows.map((row) => [row.clip, row]));
  return { ...opened, subject: subjects[0], rows };
}

test("setup gives what each clip carries, with its time scale and the model's scales", async () => {
  const { rows, library, subject } = await open({ timeScales: [1, 1.5, 1], scale: 2, model: { scale: 0.25 } });
  expect(rows.Walk).toMatchObject({ engine: "unity", file: PATHS.controller, state: "Locomotion", x: 1, y: null });
  expect(rows.Walk).toMatchObject({ clip_file: clipPath("walk"), time_scale: 1.5, blend: "Speed = 1" });
  expect(rows.Walk.speed_mps).toBeCloseTo(0.62 * 1.5 * 0.5, 2);
  expect(rows.Run.speed_mps).toBeCloseTo(2.1 * 0.5, 1);
  // The other pages show the character at that size too.
  const [{ rig, body }] = library.characters;
  expect(body.resized.factor).toBeCloseTo(0.5);
  expect(subject.set({}).rig).toBe(rig);
});

test("a clip that the import cuts from a take is a clip of the library", async () => {
  const { subject } = await open({ clips: { idle: { name: "Breath", firstFrame: 30, lastFrame: 90 } } });
  const cut = subject.assets.find(({ name }) => name === "Breath");
  expect([cut.cutFrom, cut.clip().duration]).toEqual(["idle", 1]);
});

test("only the files in use are baked, unless the project file has settings for another", async () => {
  const used = [...["idle", "run", "walk"].map(clipPath), PATHS.model];
  expect((await open({ files: SPARE })).files).toEqual(used);
  const settings = { version: 1, files: { "Assets/Spare/jump.glb": { clips: { jump: { loop: false } } } } };
  expect((await open({ files: SPARE }, settings)).files).toEqual([...used, ...Object.keys(SPARE)]);
});

test("without its model a character plays on its clips' skeleton, and a missing clip has a row and a cause", async () => {
  const { rows, subject } = await open({ files: { [PATHS.model]: null, [clipPath("run")]: null } });
  expect(rows.Walk.speed_mps).toBeCloseTo(0.62, 2);
  expect(rows.Run).toMatchObject({ x: 3, speed_mps: null });
  expect(subject.unplayable).toMatchObject([{ clip: { name: "Run" }, cause: expect.stringContaining("missing") }]);
});

test("what the scripts do not show is asked, and the project file answers", async () => {
  const { subject } = await open({ script: UNREADABLE });
  expect(subject.questions).toMatchObject([{ kind: "speeds" }, { kind: "feed", parameter: "Speed" }]);
  const game = { Player: { speeds: { walk: 1, run: 4 }, feeds: { Speed: "fraction" } } };
  const told = (await open({ script: UNREADABLE }, { game })).subject;
  expect(told.questions).toEqual([]);
  expect(cruising(told.character, "walk").parameters.Speed).toBe(0.25);
});

test("open follows the files that the set-up is read from", async () => {
  const [watched] = JSON.parse((await takeSnapshot(locate(tempFolder(unityGame())))).bake);
  expect(watched).toEqual(expect.arrayContaining([...Object.values(PATHS), `${PATHS.model}.meta`]));
});

test("states that no script steers are taken by their names and marked so, or else asked for", async () => {
  const withStates = (...names) => ({
    script: MOVE_SCRIPT.replace(/animator\.SetFloat.*/, ""),
    machine: {
      states: Object.fromEntries(names.map((name, i) => [name, { motion: clip(["idle", "walk", "run", "run"][i]) }])),
    },
  });
  const played = ({ subject }) =>
    matchesOf(subject.set({})).map(({ label, clips, gaps }) => [label, gaps.length ? null : clips[0].node.clip.name]);
  const right = [
    ["walk", "Walk"],
    ["run", "Run"],
  ];

  const named = await open(withStates("Idling", "Walking", "Running", "RunningJump"));
  expect([played(named), named.subject.questions]).toEqual([right, []]);
  expect(named.subject.character.movement.states[2]).toMatchObject({ state: "Running", certainty: "likely" });

  const unnamed = await open(withStates("A", "B", "C"));
  expect(unnamed.subject.questions).toMatchObject([{ kind: "states" }]);
  expect(played(unnamed)).toEqual([
    ["walk", null],
    ["run", null],
  ]);
  const told = await open(withStates("A", "B", "C"), {
    version: 2,
    game: { Player: { states: { walk: "B", run: "C" } } },
  });
  expect([played(told), told.subject.questions]).toEqual([right, []]);
});
