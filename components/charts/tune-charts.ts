import * as Plot from "@observablehq/plot";
import { greatest } from "d3";
import { brief, shortName } from "../../core/format.ts";
import { planJump } from "../../locomotion/air/jump-plan.ts";
import { movingWeight, paceOf } from "../../locomotion/blend/blend-space.ts";
import { hipHeightAt } from "../../locomotion/moveset/clip-feet.ts";
import { playbackOf } from "../../locomotion/speed-matching/playback.ts";
import { range } from "../../math/numbers.ts";
import { ACCENT, AIR, MUTED } from "../colours.ts";
import type { Charted, Moment } from "../jobs/run-course.ts";
import type { Outcome } from "../state/outcome.ts";
import type { Playhead } from "../state/playhead.ts";
import { type Chart, withPlayhead } from "./with-playhead.ts";

const FRAME = { height: 150, marginLeft: 36, marginRight: 12, marginTop: 20, marginBottom: 30 };
const PACE_COLOURS = [ACCENT, AIR, "#efb118", "#ff8ab7", "#6cc5b0"];

/** The hips through the standing jump as tuned, against the clip as it was keyed. */
export function jumpChart(outcome: Outcome, playhead: Playhead, width: number): Chart {
  const { moveset, standard, tuning } = outcome;
  const played = planJump(moveset, tuning, "standing").move;
  const row = standard.segments.find(({ segment }) => segment === "jump");
  const [from, to] = [row?.delay_s ?? 0, (row?.delay_s ?? 0) + (row?.air_s ?? 0)];
  const seconds = Math.max(played.to, to) + 0.4;
  const { start, moments } = during(outcome, "jump", seconds);
  const x = ({ time }: Moment): number => time - start;
  const apex = greatest(moments, ({ hips }) => hips);
  const times = range(100).map((i) => (i / 99) * Math.min(seconds, played.clip.duration));
  const own = times.map((time) => [time, hipHeightAt(played, time)]);
  const chart = Plot.plot({
    ...FRAME,
    width,
    x: { label: "after the press (s)", labelArrow: false, ticks: 4 },
    y: { label: "Hip height (m); dashed: clip", labelArrow: false, grid: true, ticks: 3, nice: true, insetTop: 12 },
    marks: [
      Plot.rectX([{ from, to: Math.min(to, seconds) }], { x1: "from", x2: "to", fill: AIR, fillOpacity: 0.1 }),
      Plot.line(own, { stroke: MUTED, strokeDasharray: "3 3" }),
      Plot.lineY(moments, { x, y: "hips", stroke: ACCENT, strokeWidth: 2 }),
      Plot.text([apex], { x, y: "hips", text: () => `rise ${brief(row?.rise_m)} m`, dy: -8, fontWeight: 600 }),
    ],
  });
  return standard.shown ? withPlayhead(chart, playhead, start) : chart;
}

/** The facing through the pivot, from the moment that the input reverses. */
export function turnChart(outcome: Outcome, playhead: Playhead, width: number): Chart {
  const { start, moments } = during(outcome, "pivot", 1);
  const turned = [
    { time: 0, degrees: 0 },
    ...moments.map(({ time, toTurn }) => ({ time: time - start, degrees: 180 - toTurn })),
  ];
  const most = turned.filter(({ degrees }) => degrees >= 0.9 * 180).slice(0, 1);
  const place = { x: "time", y: "degrees" };
  const late = most[0]?.time > 0.55;
  const chart = Plot.plot({
    ...FRAME,
    width,
    x: { label: "after reversing (s)", labelArrow: false, ticks: 4 },
    y: { label: "Facing in the pivot (°)", labelArrow: false, grid: true, domain: [0, 190], ticks: [0, 90, 180] },
    marks: [
      Plot.lineY(turned, { ...place, stroke: ACCENT, strokeWidth: 2 }),
      Plot.dot(most, { ...place, fill: ACCENT }),
      Plot.text(most, {
        ...place,
        text: ({ time }) => `90% in ${brief(time)} s`,
        dy: 16,
        dx: late ? -4 : 6,
        textAnchor: late ? "middle" : "start",
        fontWeight: 600,
      }),
    ],
  });
  return outcome.standard.shown ? withPlayhead(chart, playhead, start) : chart;
}

/** The weights of the idle and of each gait at every speed, with the game's two speeds marked. */
export function blendChart({ moveset, tuning }: Outcome, width: number): Chart {
  const speeds = playbackOf(moveset, tuning);
  const { gaits, run } = moveset;
  const fastest =
    (tuning["blend.runAt"] * tuning["move.speedScale"] * gaits[gaits.length - 1].forward.speed) / run.speed;
  const top = 1.15 * Math.max(fastest, ...speeds.map(({ gameSpeed }) => gameSpeed));
  const weights = range(81).flatMap((i) => {
    const speed = (top * i) / 80;
    const [moving, pace] = [movingWeight(speed, tuning), paceOf(moveset, tuning, speed)];
    const shares = [1 - moving, ...gaits.map((_, k) => moving * Math.max(0, 1 - Math.abs(pace - k)))];
    return shares.map((weight, k) => ({ speed, gait: k - 1, weight }));
  });
  const middles = gaits.flatMap((_, gait) => {
    const leading = weights.filter((each) => each.gait === gait && each.weight > 0.6);
    return leading.length > 5 ? leading[leading.length >> 1] : [];
  });
  return Plot.plot({
    ...FRAME,
    width,
    x: { label: "speed (m/s)", labelArrow: false, ticks: 4 },
    y: { label: "Blend weight by speed (%)", labelArrow: false, percent: true, ticks: 2 },
    color: { type: "ordinal", domain: [-1, ...gaits.keys()], range: [MUTED, ...PACE_COLOURS] },
    marks: [
      Plot.areaY(weights, { x: "speed", y: "weight", fill: "gait", fillOpacity: 0.45 }),
      Plot.ruleX(speeds, { x: "gameSpeed", strokeDasharray: "2 2" }),
      Plot.text(middles, {
        x: "speed",
        y: ({ gait }) => (gait % 2 ? 0.7 : 0.3),
        text: ({ gait }) => shortName(gaits[gait].forward.clip.name),
        lineWidth: 6,
        textOverflow: "ellipsis",
        fontWeight: 600,
        stroke: "var(--theme-background-alt)",
        fill: "currentColor",
      }),
    ],
  });
}

/** The first `seconds` of one of the standard segments. */
function during({ standard }: Outcome, name: Charted, seconds: number): { start: number; moments: Moment[] } {
  const start = standard.segments.find(({ segment }) => segment === name)?.start_s ?? 0;
  const moments = standard.moments.filter(({ segment, time }) => segment === name && time - start <= seconds);
  return { start, moments };
}
