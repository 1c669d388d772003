import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { doubtfulRange, gamePlayback, rateText } from "../../locomotion/speed-matching/playback.ts";
import { clamp } from "../../math/numbers.ts";
import { type Draft, grade, placeOf, type Rule } from "../survey/rule.ts";
import { speed, speedWithin } from "../survey/words.ts";

/** Times too fast or too slow, slight and plain. Beyond these a gait looks sped up, or in slow motion. */
const RATE = [1.25, 1.45];

export const gameSpeed: Rule = {
  id: "game-speed",
  reader: "designer",
  topic: "The moveset",
  rank: 150,
  ofController: true,
  ofCharacter: true,
  help: "`move.walkSpeed` or `move.runSpeed` is 1.25 / 1.45 times too fast for the fastest gait, or too slow for the slowest, wherever in its range a doubtful speed lies. No other parameter bears on it.",
  check: ({ character, moveset, settings }) => {
    if (!moveset) return [];
    const paces = [moveset.walk, moveset.run, ...moveset.gaits.map(({ forward }) => forward)].flatMap((gait) => {
      const range = doubtfulRange(gait);
      return range ? [range.low, range.high] : gait.speed;
    });
    const roles = character.roles();
    return gamePlayback(moveset, settings).flatMap((playback): Draft | [] => {
      const { role, clipSpeed, gameSpeed, rate, range } = playback;
      // Between two gaits a blend carries the speed, which neither would alone.
      const beyond = gameSpeed / clamp(gameSpeed, Math.min(...paces), Math.max(...paces));
      const severity = grade(Math.max(beyond, 1 / beyond), RATE, true);
      if (!severity) return [];
      const [asset, key] = [roles[role], `move.${role}Speed` as const];
      return {
        ...(asset ? placeOf(asset) : { stage: { settings: {} } }),
        severity,
        about: `${role}-${rate > 1 ? "fast" : "slow"}`,
        title: `The game's ${role} is too ${rate > 1 ? "fast" : "slow"} for the clips`,
        message: `The game ${role}s at ${speed(gameSpeed)}, and the clip at ${speedWithin(clipSpeed, range)}. To keep its feet planted it must play at ${rateText(playback)}×, which looks ${rate > 1 ? "frantic" : "like slow motion"}.`,
        fix: `Bring your game's ${role} speed nearer to ${speedWithin(clipSpeed, range)}, or add a ${rate > 1 ? "faster" : "slower"} clip. To try it, set ${PARAMETERS[key].label} on the Tune page ("--set ${key}=${Number(clipSpeed.toPrecision(3))}").`,
        evidence: () => ({
          kind: "bars",
          x: "Speed (m/s)",
          bars: [
            ...moveset.gaits.map(({ forward }) => ({ name: forward.clip.name, value: forward.speed })),
            { name: `the game's ${role}`, value: gameSpeed, flagged: true },
          ],
        }),
      };
    });
  },
};
