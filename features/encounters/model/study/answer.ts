import { brief, counted, percent } from "../../../../core/format.ts";
import type { Summary } from "./summary.ts";

/** What a study comes to, from the middle of a sentence on. The figures that matter most are passed through `stress`. */
export function studyAnswer<Stressed>(summary: Summary, stress: (text: string) => Stressed): (string | Stressed)[] {
  const { first_hit_min, between_hits_min, hit_rate, hit_rate_low, hit_rate_high, met_share, placements } = summary;
  if (hit_rate === null) return [stress("nothing was placed"), ` in ${counted(Math.round(summary.hours), "hour")}.`];
  const who = met_share > 0.995 ? "players" : `${percent(met_share)} of players`;
  const again = between_hits_min === null ? [] : [", and then every ", stress(`${brief(between_hits_min)} min`)];
  const pace =
    first_hit_min === null
      ? [stress("no player meets the creature")]
      : [`${who} first meet the creature after `, stress(`${brief(first_hit_min)} min`), ...again];
  const range = `${percent(hit_rate_low ?? 0)} to ${percent(hit_rate_high ?? 0)}`;
  return [
    ...pace,
    ". They meet ",
    stress(percent(hit_rate)),
    ` (${range}) of the ${placements.toLocaleString("en")} placed.`,
  ];
}
