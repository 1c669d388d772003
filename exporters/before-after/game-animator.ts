import { brief } from "../../core/format.ts";
import { clipLabel } from "../../locomotion/game/clip-uses.ts";
import { type Match, mainGait } from "../../locomotion/game/fix/matches.ts";
import { feetOf } from "../../locomotion/game/play/game-clips.ts";
import type { Task, Work } from "./before-after.ts";
import { type GamePlan, looksUnnatural } from "./game-plan.ts";
import { code, say, strong } from "./text.ts";

/** The clips that would spare the game an unnatural play rate, or a change of speed that was `forced` on it. */
export function animatorWork({ paces, set }: GamePlan, forced: boolean): Work {
  const wanting: Match[] = paces
    .filter((pace) => (forced ? pace.before.fault === "speed" : looksUnnatural(pace)))
    .map(({ before, after }) => (forced ? before : after));
  const gaits = wanting.flatMap((match) => {
    const clip = mainGait(match)?.node.clip;
    const own = clip && feetOf(set, clip)?.measure.travel?.speed;
    return clip && own ? { clip, own, needed: match.ground.speed } : [];
  });
  const rows = gaits
    .sort((a, b) => Math.abs(Math.log(b.needed / b.own)) - Math.abs(Math.log(a.needed / a.own)))
    .map(({ clip, own, needed }) => [
      [clipLabel(set.character, clip)],
      [code(clip.file ?? "")],
      [brief(own)],
      [strong(brief(needed))],
    ]);
  const gain = forced
    ? "let the game keep its speed"
    : "look natural, where the changes can only play this one at another rate";
  const task: Task = {
    title: say`Make ${rows.length === 1 ? "a clip" : "clips"} for the game's speed`,
    lines: [say`A clip that is animated for the speed that the game needs would ${gain}.`],
    listing: { columns: ["Clip", "File", "Its own speed (m/s)", "The game needs (m/s)"], firstNumber: 2, rows },
  };
  return { lead: [], tasks: rows.length > 0 ? [task] : [] };
}
