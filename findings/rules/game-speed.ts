import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { playbackOf } from "../../locomotion/speed-matching/playback.ts";
import { speedTable } from "../../locomotion/speed-matching/speed-table.ts";
import { best } from "../../math/numbers.ts";
import { type Draft, grade, placeOf, type Rule } from "../survey/rule.ts";
import { speed } from "../survey/words.ts";

/** Times too fast or too slow, slight and plain. Beyond these a gait looks sped up, or in slow motion. */
const RATE = [1.25, 1.45];
/** On the time clock nothing makes up the difference, and all of it is slide. */
const UNMATCHED = [1.05, 1.15];

export const gameSpeed: Rule = {
  id: "game-speed",
  topic: "The moveset",
  rank: 150,
  help: "`move.walkSpeed` or `move.runSpeed` needs a play rate 1.25 / 1.45 times too fast or too slow, after blending. On the `time` clock, 1.05 / 1.15.",
  check: ({ character, moveset, settings }) => {
    if (!moveset) return [];
    const tuning = resolveTuning(characterMetricsOf(moveset), settings);
    const untuned = tuning["blend.clock"] === "time";
    const rows = speedTable(moveset, tuning);
    const roles = character.roles();
    return playbackOf(moveset, tuning).flatMap(({ role, clipSpeed, gameSpeed, rate: alone }): Draft | [] => {
      // Between two gaits a blend carries the speed, which neither would alone.
      const rate = untuned ? alone : (best(rows, (row) => -Math.abs(row.speed_mps - gameSpeed))?.play_rate ?? alone);
      const severity = grade(Math.max(rate, 1 / rate), untuned ? UNMATCHED : RATE, true);
      if (!severity) return [];
      const asset = roles[role];
      const paced = `The game ${role}s at ${speed(gameSpeed)}, and the clip at ${speed(clipSpeed)}`;
      const own = Number((clipSpeed / tuning["move.speedScale"]).toPrecision(3));
      return {
        ...(asset ? placeOf(asset) : { stage: { settings: {} } }),
        severity,
        title: `The game's ${role} is too ${rate > 1 ? "fast" : "slow"} for the clips`,
        message: untuned
          ? `${paced}. It plays at its own rate, so the feet slide by the difference, ${speed(Math.abs(gameSpeed - clipSpeed))}.`
          : `${paced}. To keep its feet planted it must play at ${rate.toFixed(2)}×, which looks ${rate > 1 ? "frantic" : "like slow motion"}.`,
        fix: untuned
          ? `Set move.${role}Speed to ${own}, or play the clip at ${rate.toFixed(2)}× (set blend.clock to distance).`
          : `Bring move.${role}Speed nearer to ${own}, or add a ${rate > 1 ? "faster" : "slower"} clip.`,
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
