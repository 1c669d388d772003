import { moveName } from "../../locomotion/course/course.ts";
import { CAUSES, type Cause } from "../../locomotion/probe/causes.ts";
import { best } from "../../math/numbers.ts";
import type { Rule } from "../survey/rule.ts";
import { speed } from "../survey/words.ts";

/** The segments that begin with a change. `sprint-jump` is left out, since it forces a clip that would not be chosen. */
const TRANSITIONS = ["walk", "sprint", "stop", "jump", "pivot", "running-jump"];
/** Mean slide as a fraction of the game's top speed. Some transition is always the worst, so it is never a warning. */
const SLIGHT = 0.03;

/** Which values help depends on the clips, so these point to what measures each change before it is kept. */
const SEARCH = 'Auto-tune on the Tune page, or "gaitbench tune", searches for better';
const FIXES: Record<Cause, string> = {
  clip: "Most of it is in the clips themselves, which no tuning changes.",
  speed: `Most of it comes from speeds that do not match. ${SEARCH} speeds and play rates.`,
  blend: `Most of it comes from blending the walk with the run. ${SEARCH} blend thresholds.`,
  turn: "Most of it comes from turning on a planted foot. On the Tune page, the curve under Turn time shows whether another value slides less.",
  transition: `Most of it comes from the change of pose. ${SEARCH} crossfades and braking.`,
  slope: "Most of it comes from the slope.",
};

/** Always without the foot lock, which most engines lack, and which would hide what the tuning does. */
export const worstTransition: Rule = {
  id: "worst-transition",
  reader: "programmer",
  topic: "The moveset",
  rank: 290,
  ofController: true,
  help: "`info` on the start, stop, jump or pivot of the standard course that slides most without the foot lock, if that is over 3% of the top speed.",
  check: ({ course, settings }) => {
    if (!course) return [];
    const results = course.unlocked;
    const segments = results.filter(({ segment }) => TRANSITIONS.includes(segment));
    const worst = best(segments, ({ slide_mps }) => slide_mps ?? -Infinity);
    const top = Math.max(...results.map(({ travel_m, duration_s }) => travel_m / duration_s));
    if (!worst?.slide_mps || worst.slide_mps < SLIGHT * top) return [];
    const locked = settings["feet.lock"];
    const cause = best(CAUSES, (each) => worst[`from_${each}_mps`] ?? 0) ?? "clip";
    const left = locked ? (course.tuned.find(({ segment }) => segment === worst.segment)?.slide_mps ?? Infinity) : null;
    const lock =
      left === null
        ? ' Turn on Foot lock on the Tune page ("--set feet.lock=true") to see what foot IK leaves.'
        : left < worst.slide_mps
          ? ` Foot IK, with the foot lock, leaves ${speed(left)}.`
          : "";
    return {
      severity: "info",
      about: worst.segment,
      time_s: worst.worst_s,
      stage: { settings: { "feet.lock": false } },
      title: `The worst transition is the ${moveName(worst.segment)}`,
      message: `${locked ? "Without the foot lock, planted" : "Planted"} feet slide most in the test course's ${moveName(worst.segment)}: ${speed(worst.slide_mps)} on average, and ${speed(worst.slide_max_mps ?? 0)} at worst. ${worst.cause}`,
      fix: FIXES[cause] + lock,
      evidence: () => ({
        kind: "bars",
        x: "Mean slide (m/s)",
        bars: segments.map((each) => ({
          name: moveName(each.segment),
          value: each.slide_mps ?? 0,
          flagged: each === worst,
        })),
      }),
    };
  },
};
