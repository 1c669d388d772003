import type { Example } from "../state/query-tables.ts";

// The examples start from `character_clips`, so the same text follows the chosen character.

/** The clip that the examples on frames look at: the walk, or failing that the slowest clip that travels. */
const ONE_CLIP = `WITH chosen AS (
  SELECT file, clip FROM character_clips ORDER BY role = 'walk' DESC NULLS LAST, gait IS NULL, speed_mps LIMIT 1)`;

export const EXAMPLES: Example[] = [
  {
    title: "Clip speeds",
    sql: `-- The speed at which the feet of each clip slide least, on the chosen character.
SELECT clip, speed_mps * travel_scale AS speed_mps, gait, stride_m * travel_scale AS stride_m, cadence_spm, file
FROM character_clips
WHERE gait IS NOT NULL
ORDER BY 2 DESC`,
  },
  {
    title: "Play rates",
    sql: `-- The rate at which to play each clip. Put your game's speed in place of 2.0 m/s.
SELECT clip, 2.0 / (speed_mps * travel_scale) AS play_rate, gait, speed_mps * travel_scale AS speed_mps
FROM character_clips
WHERE gait IS NOT NULL AND speed_mps > 0
ORDER BY abs(ln(play_rate))`,
  },
  {
    title: "What slides most",
    sql: `-- The speed of planted feet in each move of the test course.
SELECT segment, slide_mps, slide_max_mps, planted_s, cause
FROM segments
ORDER BY slide_mps DESC NULLS LAST`,
  },
  {
    title: "Best of the sweep",
    sql: `-- Empty until you run one on the Sweep page. A parameter's column needs quotes, as in "turn.time".
SELECT * FROM sweep
ORDER BY unlocked_mps NULLS LAST LIMIT 20`,
  },
  {
    title: "Limp check",
    sql: `-- Time on the ground per step. Feet that differ make a limp.
SELECT clip, avg(to_s - from_s) AS stance_s, foot, count(*) AS steps, file
FROM contacts JOIN character_clips USING (file, clip)
WHERE cadence_spm IS NOT NULL
GROUP BY ALL ORDER BY clip, foot`,
  },
  {
    title: "Air time",
    sql: `-- Every span with no foot on the ground, and how far the body rises in it.
SELECT to_s - from_s AS air_s, rise_m, clip, from_s, to_s
FROM air SEMI JOIN character_clips USING (file, clip)
ORDER BY air_s DESC`,
  },
  {
    title: "Foot height",
    sql: `${ONE_CLIP}
SELECT time_s, height_m, foot, contact, speed_mps, clip
FROM frames JOIN chosen USING (file, clip)
ORDER BY time_s, foot`,
  },
  {
    title: "Knee against hip",
    sql: `${ONE_CLIP}
SELECT hip_deg, knee_deg, foot, ankle_deg, clip
FROM frames JOIN chosen USING (file, clip)
ORDER BY foot, frame`,
  },
];
