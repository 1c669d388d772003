import { DOUBTS } from "../../analysis/measure/doubt.ts";
import { toeSpeedsInPlace } from "../evidence/foot-lines.ts";
import { eachClip, type Rule } from "../survey/rule.ts";
import { speed, speedWithin } from "../survey/words.ts";

/** Not a fault: the metric that a game needs, and that the file does not state. */
export const inPlace: Rule = {
  id: "in-place",
  reader: "programmer",
  topic: "Feet and travel",
  rank: 280,
  ofController: true,
  help: "A gait has no root motion. It is `info`, and gives the speed to move it at, or the range where that is [in doubt](measurements.md#doubt).",
  check: eachClip(({ asset, clip, measure: { travel, gait, speedError, speedRange }, played }, { character }) => {
    if (clip.travels || !travel || !gait || (character.puppet && !played)) return null;
    const own = travel.speed * asset.scale;
    const doubt = speedRange?.doubt;
    const within = speedWithin(travel.speed, speedRange, asset.scale);
    return {
      severity: "info",
      title: `In place: move it at ${within}`,
      message: doubt
        ? `It has no root motion, and looks right somewhere from ${within}. No one speed fits it, since ${DOUBTS[doubt]}.`
        : `It has no root motion. Its planted feet move at ${speed(own)}, give or take ${speed((speedError ?? 0) * asset.scale)}.`,
      fix: doubt
        ? `Move the character at ${within}, whichever looks best, or give the clip root motion.`
        : `Move the character at ${speed(own)} while it plays, or set its play rate to your game's speed divided by ${own.toFixed(2)}.`,
      evidence: () => ({
        ...toeSpeedsInPlace(asset),
        levels: [{ y: travel.speed, label: "while planted" }],
      }),
    };
  }),
};
