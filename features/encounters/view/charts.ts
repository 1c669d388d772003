import * as Plot from "@observablehq/plot";
import { ACCENT, GHOST, MUTED, SIDE_COLOURS } from "../../../components/colours.ts";
import { brief, percent, precise } from "../../../core/format.ts";
import { largest, mean, range, sum } from "../../../math/numbers.ts";
import { REASONS } from "../model/outcome.ts";
import { RULES } from "../model/parameters/parameter-list.ts";
import { REJECTS } from "../model/placing/search.ts";
import { chancesInSittings, gapsBetweenHits } from "../model/study/summary.ts";
import type { Result, Simulation } from "./simulation.ts";
import { END_WORDS, REASON_WORDS, REJECT_WORDS } from "./words.ts";

export interface StudyChart {
  /** What notes call it. */
  name: string;
  title: string;
  help: string;
  comparesRules?: true;
  /** Text stands for a chart with nothing to show. */
  draw(result: Result, width: number, rules: Simulation["rules"]): Element | string;
}

const HEIGHT = 176;
const HALO = { fill: "currentColor", stroke: "var(--theme-background-alt)" };

const runMinutes = ({ log }: Result): number => 60 * log.players[0].hours;

const histogram = (data: Plot.Data, options: Plot.BinXInputs<Plot.RectYOptions>): Plot.Markish[] => [
  Plot.rectY(data, Plot.binX<Plot.RectYOptions>({ y: "count" }, { ...options, tip: true })),
  Plot.ruleY([0], { strokeOpacity: 0.4 }),
];

/** `means` are labelled rules. */
function minutesChart(times: number[], width: number, counts: string, means: [string, number][]): Element {
  const longest = 30 * Math.ceil(largest([1, ...times]) / 30);
  const thresholds = range(31).map((i) => (i * longest) / 30);
  return Plot.plot({
    width,
    height: HEIGHT,
    marginTop: 30,
    marginBottom: 34,
    marginLeft: 34,
    x: { label: "minutes spent exploring", labelArrow: false, domain: [0, longest] },
    y: { label: counts, labelArrow: false, grid: true, ticks: 4, interval: 1 },
    marks: [
      histogram(times, { x: Plot.identity, thresholds, fill: ACCENT }),
      Plot.ruleX(means, { x: "1", strokeDasharray: "3 3" }),
      means.map(([label, at], i) =>
        Plot.text([`${label} ${brief(at)}`], {
          x: at,
          frameAnchor: "top",
          textAnchor: "start",
          dx: 4,
          dy: 13 * (i - means.length),
          ...HALO,
        }),
      ),
    ],
  });
}

/** A bar for each reason, with its fraction of them all. */
function reasonChart(counts: [reason: string, count: number][], width: number, fill: string): Element {
  const total = sum(counts.map(([, count]) => count));
  const fraction = (count: number): string => (count > 0 && count < total / 200 ? "<1%" : percent(count / total));
  return Plot.plot({
    width,
    height: HEIGHT,
    marginLeft: 88,
    marginRight: 92,
    x: { axis: null },
    y: { label: null, tickSize: 0, domain: counts.map(([reason]) => reason), padding: counts.length > 5 ? 0.2 : 0.45 },
    marks: [
      Plot.barX(counts, { y: "0", x: "1", fill, rx: 2 }),
      Plot.ruleX([0], { strokeOpacity: 0.4 }),
      Plot.text(counts, {
        y: "0",
        x: "1",
        text: ([, count]) => `${fraction(count)}  (${count.toLocaleString("en")})`,
        textAnchor: "start",
        dx: 5,
      }),
    ],
  });
}

export const CHARTS: StudyChart[] = [
  {
    name: "encounter-first",
    title: "Time to the first encounter",
    help: "Players who meet none in their run are left out.",
    draw(result, width) {
      const times = result.log.players.flatMap(({ first_hit_min }) => first_hit_min ?? []);
      const armed = result.summary.first_armed_min;
      if (times.length === 0) return "No player met one.";
      const means: [string, number][] = armed === null ? [] : [["due at", armed]];
      return minutesChart(times, width, "players", [...means, ["met at", mean(times)]]);
    },
  },
  {
    name: "encounter-gaps",
    title: "Time between encounters",
    help: "A gap that outlasts its run is not seen.",
    draw(result, width) {
      const gaps = gapsBetweenHits(result.log);
      if (gaps.length === 0) return "No player met two.";
      return minutesChart(gaps, width, "gaps", [["mean", mean(gaps)]]);
    },
  },
  {
    name: "encounter-chance",
    title: "Chance in one sitting",
    help: "Of meeting at least one, by the sitting's length.",
    draw(result, width) {
      const lengths = range(61).map((i) => (i * runMinutes(result)) / 60);
      const [first, any] = ["in a new world", "at any time"];
      const points = chancesInSittings(result.log, lengths).flatMap((each) => [
        { minutes: each.minutes, chance: each.first, when: first },
        { minutes: each.minutes, chance: each.any, when: any },
      ]);
      const title = ({ minutes, chance, when }: (typeof points)[number]): string =>
        `${percent(chance ?? 0)} in ${precise(minutes)} minutes, ${when}`;
      return Plot.plot({
        width,
        height: HEIGHT - 24,
        marginTop: 8,
        marginBottom: 34,
        x: { label: "minutes spent exploring", labelArrow: false },
        y: { label: null, domain: [0, 1], tickFormat: "%", grid: true, ticks: 4 },
        color: { domain: [first, any], range: [ACCENT, GHOST], legend: true },
        marks: [Plot.line(points, { x: "minutes", y: "chance", stroke: "when", strokeWidth: 2, title, tip: true })],
      });
    },
  },
  {
    name: "encounter-rules",
    title: "How often each rule's creatures are met",
    help: "On the same caves and walks, with its 95% interval.",
    comparesRules: true,
    draw({ study }, width, rules) {
      const rows = RULES.flatMap((rule) => (rules[rule]?.placements ? { rule, ...rules[rule] } : []));
      type Row = (typeof rows)[number];
      const colour = ({ rule }: Row): string => (rule === study.tuning["director.rule"] ? ACCENT : MUTED);
      const text = (row: Row): string => `${percent(row.hit_rate ?? 0)} · ${brief(row.hits_per_hour)} an hour`;
      const title = (row: Row): string =>
        `${row.hits} of ${row.placements} placements met: ${percent(row.hit_rate_low ?? 0)} to ${percent(row.hit_rate_high ?? 0)}`;
      const interval = { y: "rule", x1: "hit_rate_low", x2: "hit_rate_high" };
      const label = { y: "rule", x: "hit_rate", text, dy: -12, ...HALO };
      return Plot.plot({
        width,
        height: HEIGHT,
        marginTop: 8,
        marginLeft: 52,
        marginBottom: 34,
        x: { label: "placements met", labelArrow: false, domain: [0, 1], tickFormat: "%", grid: true, ticks: 4 },
        y: { label: null, tickSize: 0, domain: RULES },
        marks: [
          Plot.ruleY(rows, { ...interval, stroke: colour, strokeWidth: 2, marker: "tick" }),
          Plot.dot(rows, { y: "rule", x: "hit_rate", fill: colour, r: 3.5, title, tip: true }),
          Plot.text(rows, { ...label, filter: ({ hit_rate }) => hit_rate < 0.5, textAnchor: "start", dx: -4 }),
          Plot.text(rows, { ...label, filter: ({ hit_rate }) => hit_rate >= 0.5, textAnchor: "end", dx: 4 }),
        ],
      });
    },
  },
  {
    name: "encounter-misses",
    title: "Why creatures were missed",
    help: "How the placements that nobody met ended.",
    draw({ log, summary }, width) {
      if (summary.hits === summary.placements) return "Nothing was missed.";
      const counts = REASONS.slice(1).map((reason): [string, number] => [
        REASON_WORDS[reason],
        log.outcomes.filter((outcome) => outcome.reason === reason).length,
      ]);
      counts.sort((a, b) => b[1] - a[1]);
      return reasonChart(counts, width, SIDE_COLOURS.right);
    },
  },
  {
    name: "encounter-rejects",
    title: "Why places were turned down",
    help: "The first check that each candidate cell failed.",
    draw({ log }, width) {
      const counts = REJECTS.map((reason): [string, number] => [
        REJECT_WORDS[reason],
        sum(log.searches.map((search) => search[`rejected_${reason}`])),
      ]).filter(([, count]) => count > 0);
      if (counts.length > 0) return reasonChart(counts, width, SIDE_COLOURS.left);
      return log.searches.length > 0 ? "No cell was rejected." : "No search was run.";
    },
  },
  {
    name: "encounter-cost",
    title: "Cost of a search",
    help: "The cells that each search read, by what ended it.",
    draw({ log: { searches } }, width) {
      if (searches.length === 0) return "No search was run.";
      const ends = searches.some(({ ended_by }) => ended_by) ? Object.values(END_WORDS) : ["sampled"];
      const fill = ({ ended_by }: (typeof searches)[number]): string => (ended_by ? END_WORDS[ended_by] : ends[0]);
      const time = mean(searches.map(({ time_ms }) => time_ms ?? 0));
      return Plot.plot({
        width,
        height: HEIGHT - 24,
        marginTop: 22,
        marginBottom: 34,
        x: { label: `cells read (${precise(time)} ms a search here)`, labelArrow: false, zero: true, ticks: 5 },
        y: { label: "searches", labelArrow: false, grid: true, ticks: 3 },
        color: { domain: ends, range: [ACCENT, SIDE_COLOURS.right, GHOST], legend: true },
        marks: histogram(searches, { x: "examined", fill, thresholds: 30 }),
      });
    },
  },
];
