import { expect, it } from "vitest";
import { speedTask } from "../../exporters/before-after/tuned-versions.ts";
import { gameSpeed } from "../../findings/rules/game-speed.ts";
import { KEYS } from "../../locomotion/parameters/parameters.ts";
import { gamePlayback } from "../../locomotion/speed-matching/playback.ts";
import { otherValues } from "../support/other-values.js";
import { glb } from "../support/rigs/files.js";
import { idle, run, walk } from "../support/rigs/moves.js";
import { near, openCharacter } from "../support/rigs/open.js";

const { character } = await openCharacter({ "hero.glb": glb({ takes: { Idle: idle(), Walk: walk(), Run: run() } }) });
const GAME = { "move.walkSpeed": 2, "move.runSpeed": 6 };
const OURS = KEYS.filter((key) => !key.startsWith("measure.") && !(key in GAME));

function answersUnder(settings) {
  const moveset = character.moveset(settings);
  const findings = gameSpeed
    .check({ character, moveset, settings })
    .map(({ severity, message, fix }) => [severity, message, fix]);
  return { playback: gamePlayback(moveset, settings), findings };
}

const printed = (settings) => JSON.stringify(speedTask({ moveset: character.moveset(settings), settings }));

it("gives the game's speed over the clip's as the play rate", () => {
  const { playback, findings } = answersUnder({ ...GAME, "move.speedScale": 1.5 });
  expect(playback.map(({ rate }) => rate)).toEqual([near(2 / 1.118), near(6 / character.moveset().run.speed)]);
  expect(findings).toEqual([
    ["warning", expect.stringContaining(`${playback[1].rate.toFixed(2)}×`), expect.any(String)],
  ]);
});

it.each([GAME, {}])("is changed by no parameter of the controller, for a game at %j", (game) => {
  for (const key of OURS)
    for (const value of otherValues(character, key))
      expect(answersUnder({ ...game, [key]: value }), `${key} = ${value}`).toEqual(answersUnder(game));
});

it.each([0, -1])("is the same in a report with every such parameter moved (%i)", (end) => {
  const moved = Object.fromEntries(OURS.map((key) => [key, otherValues(character, key).at(end)]));
  expect(printed(GAME)).toContain("1.79");
  expect(printed({ ...GAME, ...moved })).toBe(printed(GAME));
});
