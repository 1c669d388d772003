import { eachClip, type Rule, warnIf } from "../survey/rule.ts";
import { seconds } from "../survey/words.ts";

/** Seconds from press to lift-off. Players feel lag from about the first, and the second reads as a missed press. */
const [FELT, SLOW] = [0.25, 0.4];

export const slowWindUp: Rule = {
  id: "slow-wind-up",
  reader: "designer",
  topic: "The moveset",
  rank: 260,
  ofController: true,
  ofCharacter: true,
  help: "A jump leaves the ground 0.25 / 0.4 s after the press, with `jump.windUp` applied.",
  check: eachClip(({ role, measure: { jump } }, { settings }) => {
    if (!jump || (role !== "jump" && role !== "running-jump")) return null;
    const delay = Math.min(jump.windUp, settings["jump.windUp"] ?? Infinity);
    if (delay <= FELT) return null;
    return {
      severity: warnIf(delay > SLOW),
      time_s: jump.windUp,
      title: "The jump is slow to leave the ground",
      message: `The feet leave the ground ${seconds(delay)} after the press. Over ${seconds(FELT)} feels like lag.`,
      fix: 'Start the clip later in your engine, or hurry through its crouch. To try that, set Wind-up to about 0.15 s on the Tune page ("--set jump.windUp=0.15").',
      evidence: () => ({
        kind: "bars",
        x: "Time (s)",
        bars: [
          { name: "wind-up", value: delay, flagged: true },
          { name: "air", value: jump.air },
          { name: "recovery", value: jump.recovery },
        ],
        limit: { x: FELT, label: "feels like lag" },
      }),
    };
  }),
};
