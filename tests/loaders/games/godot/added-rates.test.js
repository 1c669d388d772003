// A play rate that no file holds yet is written, and then read back as the game's own.

import { expect, test } from "vitest";
import { cruising } from "../../../../locomotion/game/clip-uses.ts";
import { atRest, evaluate, isWritable, literalsOf } from "../../../../locomotion/game/formula.ts";
import { withAlong } from "../../../../project/game/game-fix.ts";
import { reversed, spliced, splicesFor } from "../../../../project/game/rewrite-numbers.ts";
import { LENGTHS, moveScript, PATHS } from "../../../support/games/godot-game.js";
import { nodes, read, value } from "./read.js";

const clipNode = (character, name) => nodes(character, "clip").find(({ clip }) => clip.name === name);
const addedTo = (character, name) => literalsOf(clipNode(character, name).addedScale ?? 1)[0];

/** The game with a number written into it, and that file's new text. */
async function written({ files }, literal, to) {
  const before = Buffer.from(files[literal.file]);
  const splices = splicesFor(before, withAlong([{ literal, to, reason: "" }]));
  const after = Buffer.from(spliced(before, splices));
  expect(Buffer.from(spliced(after, reversed(before, splices)))).toEqual(before);
  return { ...(await read({ files: { ...files, [literal.file]: after } })), text: String(after) };
}

const rateAt = (character, pace) =>
  nodes(character, "timeScale").reduce((rate, { scale }) => rate * evaluate(scale, cruising(character, pace)), 1);

test.each(["\n", "\r\n"])("an Animation node is given a stretched timeline, with %j", async (newline) => {
  const game = await read({ newline });
  const literal = addedTo(game.first, "walk");
  expect(literal).toMatchObject({ field: "timeline_length", value: LENGTHS.walk });
  expect(game.files[PATHS.player].split(newline)[literal.line - 1]).toContain('type="AnimationNodeAnimation"');
  const { first, text } = await written(game, literal, 0.5);
  expect(text).toContain(`loop_mode = 1${newline}timeline_length = 0.5${newline}`);
  expect(value(clipNode(first, "walk").length)).toBe(0.5);
  expect(clipNode(first, "walk")).toMatchObject({ clip: { loop: true } });
  expect(addedTo(first, "walk")).toBeUndefined();
});

test("a timeline is foreseen to stretch the clip's true length, and not the rounded one that is shown", async () => {
  const { first } = await read();
  const [{ addedScale }, { id, value }] = [clipNode(first, "run"), addedTo(first, "run")];
  expect([value, evaluate(addedScale, atRest())]).toEqual([0.533, 1]);
  expect(evaluate(addedScale, atRest({ [id]: 0.4 }))).toBeCloseTo(LENGTHS.run / 0.4, 5);
});

test("before Godot 4.3 it is a TimeScale node to add by hand, and a clip that does not loop has none", async () => {
  const project = 'config_version=5\n[application]\nconfig/features=PackedStringArray("4.2")\n';
  const literal = addedTo((await read({ files: { "project.godot": project } })).first, "walk");
  expect([isWritable(literal), literal.value, literal.line > 0]).toEqual([false, 1, true]);
  expect(addedTo((await read({ settings: {} })).first, "walk")).toBeUndefined();
});

test("a TimeScale's scale that the scene does not hold is added under the tree, by its quoted name", async () => {
  const root = (text) => text.tree({ Walk: "walk", "Time é": ["TimeScale", ["Walk"]] });
  const game = await read({ root, script: moveScript("pass") });
  const { first, text } = await written(game, game.first.parameters["parameters/Time é/scale"].literal, 2);
  expect(text).toContain('\n"parameters/Time é/scale" = 2.0');
  expect(rateAt(first, "walk")).toBe(2);
});

const playing = (...lines) => ({
  root: null,
  script: moveScript(["var anim: AnimationPlayer = $Pip/AnimationPlayer", ...lines].join("\n")),
});
const PLAYS = ["if stick == Vector2.ZERO:", '\tanim.play("idle")', "elif is_on_floor():"];

test("each call of play for a clip is given a speed, which multiplies the script's speed_scale", async () => {
  const walks = ['\tanim.play(&"walk", 0.1) # (é) anim.play("walk")', "else:", '\tanim.play("walk")'];
  const game = await read(playing(...PLAYS, ...walks, "anim.speed_scale = 1.5"));
  const { first, text } = await written(game, addedTo(game.first, "walk"), 2);
  expect(text).toContain('anim.play(&"walk", 0.1, 2.0) # (é) anim.play("walk")\n');
  expect(text).toContain('anim.play("walk", -1, 2.0)\n');
  expect(rateAt(first, "walk")).toBe(3);
  expect(addedTo(first, "walk")).toBeUndefined();
});

test("a call that may play other clips too is given none", async () => {
  const { first } = await read(playing('anim.play("idle" if stick == Vector2.ZERO else "walk")'));
  expect(addedTo(first, "walk")).toBeUndefined();
});

test("speed_scale is added to a player that the scene has a section for, and never to its model's", async () => {
  const options = playing(...PLAYS, '\tanim.play("walk")');
  expect(isWritable((await read(options)).first.graph.scale.literal)).toBe(false);
  const more = (text) => text.node("Pip/AnimationPlayer", null, { autoplay: '"idle"' });
  const game = await read({ ...options, more });
  const { first, text } = await written(game, game.first.graph.scale.literal, 1.2);
  expect(text).toContain('autoplay = "idle"\nspeed_scale = 1.2');
  expect(rateAt(first, "walk")).toBe(1.2);
});
