// Gaitbench's model of a game, and its fix, against recordings of that game in Godot.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { RUN } from "../../tools/demo/rig/answers.ts";
import { figures } from "../support/accuracy.js";
import { runCli } from "../support/cli.js";
import { GODOT, PROJECT, runGodot } from "../support/godot.js";
import { tempFolder } from "../support/temp.js";
import { clipsAlone, GAMES } from "./godot/games.js";
import { modelledSlides, recordedSlides } from "./godot/truth.js";

const PLAYER = { scene: "res://player.tscn", actions: { walk: ["move_back"], run: ["move_back", "sprint"] } };
const PACES = ["walk", "run"];
/** The games' speeds over the clips'. What a clip slides by itself grows with the speed that it is played at. */
const FASTER = 2.7 / RUN.speed;

/** Slides by their headings, each as walk / run. */
const slides = (columns) =>
  figures(
    Object.fromEntries(Object.entries(columns).map(([name, of]) => [name, PACES.map((pace) => of[pace].toFixed(3))])),
  );

describe.skipIf(!GODOT)("in Godot", () => {
  let demo, alone;

  /** The demo with other files, and with every warning of GDScript's an error. */
  async function gameOf(files) {
    const game = tempFolder();
    cpSync(demo, game, { recursive: true, preserveTimestamps: true });
    for (const [path, content] of Object.entries(files)) writeFileSync(join(game, path), content);
    if (Object.keys(files).some((path) => path.startsWith("pip.glb"))) await runGodot(game, ["--import"]);
    return game;
  }

  function expectAlike(modelled, recorded) {
    for (const pace of PACES)
      expect(Math.abs(modelled[pace] - recorded[pace]), pace).toBeLessThan(Math.max(0.15 * recorded[pace], 0.03));
  }

  beforeAll(async () => {
    demo = join(tempFolder(), "demo");
    expect((await runCli(["sample", demo, "--game"])).status).toBe(0);
    expect((await runCli(["recorder", demo])).status).toBe(0);
    appendFileSync(join(demo, "project.godot"), PROJECT.replace("config_version=5", ""));
    await runGodot(demo, ["--import"]);
    await runGodot(demo, ["--quit-after", "10"]);
    alone = await recordedSlides(await gameOf(clipsAlone()), PLAYER);
  });

  test.for(Object.keys(GAMES))(
    "%s slides as game_mps says, and fix mends it if a number can",
    async (name, { annotate }) => {
      const game = await gameOf(await GAMES[name]());
      const [before, modelled] = [await recordedSlides(game, PLAYER), await modelledSlides(game)];
      expect(before.run).toBeGreaterThan(0.2);
      expectAlike(modelled, before);
      expect((await runCli(["fix", game, "--write"])).status).toBe(0);
      const after = await recordedSlides(game, PLAYER);
      await annotate(slides({ game_mps: modelled, probe: before, "after fix": after }));
      expectAlike(await modelledSlides(game), after);
      // Under root motion no number is changed.
      if (name === "root motion") expect(after).toEqual(before);
      else for (const pace of PACES) expect(after[pace], pace).toBeLessThan(1.2 * FASTER * alone[pace]);
    },
  );

  test("the keys that the import drops make a run slide, as game_mps says", async ({ annotate }) => {
    const settings = readFileSync(join(demo, "pip.glb.import"), "utf8").replace("fps=60", "fps=30");
    const game = await gameOf({ ...clipsAlone(), "pip.glb.import": settings });
    const [recorded, modelled] = [await recordedSlides(game, PLAYER), await modelledSlides(game)];
    await annotate(slides({ game_mps: modelled, probe: recorded, "at 60 keys a second": alone }));
    expect(recorded.run).toBeGreaterThan(2 * alone.run);
    expect(modelled.run).toBeCloseTo(recorded.run, 2);
  });

  test("the recorder does not take a body's stutter between physics ticks for slide", async () => {
    const recorded = await recordedSlides(await gameOf(clipsAlone()), { ...PLAYER, fps: 110, ticks: 50 });
    expectAlike(recorded, alone);
  });

  test("the recorder reads the pose that a modifier leaves", async () => {
    const files = clipsAlone();
    const game = await gameOf({
      ...files,
      "drift.gd": `extends SkeletonModifier3D

var drift: float = 0.0


func _process_modification_with_delta(delta: float) -> void:
	drift += 0.5 * delta
	get_skeleton().set_bone_pose_position(0, get_skeleton().get_bone_pose_position(0) + drift * Vector3.RIGHT)
`,
      "player.gd": `${files["player.gd"]}

func _ready() -> void:
	var modifier: Node = preload("drift.gd").new()
	$Pip/Skeleton3D.add_child(modifier)
`,
    });
    expect((await recordedSlides(game, PLAYER)).run).toBeCloseTo(0.5, 1);
  });
});
