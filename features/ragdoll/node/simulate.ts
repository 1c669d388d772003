import type { PosePass } from "../../../cli/commands/simulate.ts";
import { printable } from "../../../cli/output/printable.ts";
import { tableOf } from "../../../tables/table.ts";
import { HIT_COLUMNS, type HitLog } from "../physics/hit-log.ts";
import { loadPhysics } from "../physics/load.ts";
import { hasThrows, isPhysical, needsPhysics } from "../physics/throws.ts";

/** The ragdoll and the throws, in `simulate`. */
export const ragdollPass: PosePass = async ({ character, settings }, course, table) => {
  const physics = needsPhysics(settings, course) ? await loadPhysics(character.body) : null;
  let log: HitLog | undefined;
  return {
    drive(observe) {
      const struck = physics?.simulate(character.requireMoveset(settings), settings, course, observe);
      log = struck?.log;
      return struck?.segments;
    },
    report() {
      if (physics?.lack) console.error(printable(`warning: ${character.name}: ${physics.lack}`));
      if (log) console.error(`note: ${log.summary()}`);
      if (hasThrows(course) && !isPhysical(settings, course))
        console.error("note: hits.physicality is 0, so the balls move nothing; try --set hits.physicality=1");
      if (table !== "hits") return;
      if (!hasThrows(course)) console.error(printable(`note: "${course.name}" has no throws; try --course barrage`));
      return tableOf(HIT_COLUMNS, log?.throws ?? []);
    },
  };
};
