// Gaitbench's own controller on the standard course, under the values that it had and those that it has.

import { DOUBTS } from "../../analysis/measure/doubt.ts";
import { brief, capitalized, counted, listed, precise, shortName, titled, withUnit } from "../../core/format.ts";
import { moveName, STANDARD } from "../../locomotion/course/course.ts";
import { CourseRun } from "../../locomotion/course/course-run.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { characterMetricsOf, type Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import { CAUSES, type Cause } from "../../locomotion/probe/causes.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";
import { gamePlayback, rateText } from "../../locomotion/speed-matching/playback.ts";
import { assess, meanSlide } from "../../locomotion/tuner/assess.ts";
import type { Metrics } from "../../locomotion/tuner/metrics.ts";
import { best } from "../../math/numbers.ts";
import { type Difference, differences } from "../../tables/tuning.ts";
import type { Baseline } from "./against.ts";
import { type BeforeAfter, type Both, NO_WORK, type Task, valueListing, type Work } from "./before-after.ts";
import { type Film, film } from "./film.ts";
import { nothingToCompare } from "./nothing-to-compare.ts";
import { code, fromTo, joined, mps, relative, say, strong, type Text } from "./text.ts";

/** Each ends "mostly from". */
const CAUSE_WORDS: Record<Cause, string> = {
  clip: "the clips themselves",
  speed: "moving at another speed than its clips step",
  blend: "blending two gaits",
  turn: "turning on a planted foot",
  transition: "the change from one clip to the next",
  slope: "the slope",
};
/** A fraction by which the feel must change for the summary to tell of it. */
const FELT = 0.1;
const FILMED_S = 2;

interface Version {
  settings: Settings;
  moveset: Moveset;
  results: SegmentResult[];
  metrics: Metrics;
}

/** A parameter that differs, with the m/s of slide and the m/s² of pop that putting it back would add. */
type Changed = Difference & { slide: number; pop: number };

export interface TunedQuestion {
  name: string;
  baseline: Baseline;
  settings: Settings;
}

export function tunedBeforeAfter(
  { name, baseline, settings }: TunedQuestion,
  movesetAt: (settings: Settings) => Moveset | null,
): BeforeAfter {
  const versionOf = (each: Settings): Version | null => {
    const moveset = movesetAt(each);
    if (!moveset) return null;
    const { played, metrics } = assess(moveset, each);
    return { settings: each, moveset, results: played, metrics };
  };
  const before = versionOf(baseline.settings);
  const after = JSON.stringify(baseline.settings) === JSON.stringify(settings) ? before : versionOf(settings);
  if (!before || !after)
    return nothingToCompare(
      name,
      "it has no clip that walks or runs forward",
      say`Add such a clip, or choose the one that is its walk on the Overview.`,
    );
  const all = differences(characterMetricsOf(after.moveset), before, after);
  const changed = all
    // A default may follow another value, and is then no change of its own.
    .filter(({ kind, name }) => kind === "parameter" && (name in settings || name in baseline.settings))
    .map((row): Changed => {
      const { [row.name as Key]: _, ...rest } = settings;
      const without =
        row.name in baseline.settings ? { ...rest, [row.name]: baseline.settings[row.name as Key] } : rest;
      const { metrics } = assess(movesetAt(without) ?? after.moveset, without);
      const added = (key: "slide_mps" | "pop_mps2"): number => (metrics[key] ?? 0) - (after.metrics[key] ?? 0);
      return { ...row, slide: added("slide_mps"), pop: added("pop_mps2") };
    })
    .sort((a, b) => b.slide - a.slide || b.pop - a.pop);
  const feel = all.filter(({ kind, before, after }) => kind === "feel" && (before ?? after) !== null);
  // A segment with values of its own shows what the character would never choose to do.
  const worst = best(
    [...before.results.keys()].filter((i) => !STANDARD.segments[i].set && before.results[i].slide_mps !== null),
    (i) => before.results[i].slide_mps ?? 0,
  );
  const was = baseline.preset === null ? "the default values" : `the preset "${baseline.preset}"`;
  return {
    name,
    titles: [baseline.preset === null ? "On the defaults" : `On "${baseline.preset}"`, "As tuned"],
    differs: changed.length > 0,
    summary: [
      wrongIn(name, was, before, worst),
      changesIn(changed, was),
      gainOf([before, after], changed, feel, worst),
    ],
    paces: [],
    segments: before.results.map((row, i) => ({
      name: row.segment,
      slides: [row.slide_mps, after.results[i].slide_mps],
    })),
    scene:
      worst === undefined
        ? null
        : {
            name: theSegment(before, worst),
            part: before.results[worst].segment,
            films: [filmOf(before, worst), filmOf(after, worst)],
          },
    values: valueListing(changed.map((row) => [[titled(row)], [precise(row.before)], [precise(row.after)]])),
    work: {
      programmer: programmerWork(changed, after),
      animator: NO_WORK,
      designer: designerWork(feel, all, changed.length > 0),
    },
  };
}

const theSegment = ({ results }: Version, segment: number): string => `the ${moveName(results[segment].segment)}`;

const fromAndTo = ({ label, before, after, unit }: Difference): string =>
  `the ${label.charAt(0).toLowerCase()}${label.slice(1)} from ${precise(before)} to ${withUnit(precise(after), unit)}`;

const sizeOf = ({ before, after }: Difference): number => Math.abs(Math.log(Number(after) / Number(before))) || 0;

const mostChanged = (rows: readonly Difference[]): Difference[] => rows.toSorted((a, b) => sizeOf(b) - sizeOf(a));

function filmOf({ moveset, settings, results }: Version, segment: number): Film {
  const run = new CourseRun(moveset, settings, STANDARD);
  const { start_s, duration_s } = results[segment];
  return film(run.controller.poser, () => run.step(), start_s, Math.min(FILMED_S, duration_s));
}

function wrongIn(name: string, was: string, before: Version, worst?: number): Text {
  if (worst === undefined)
    return say`No foot of ${name} is ever planted on the test course, so it has no slide to measure.`;
  const row = before.results[worst];
  const cause = best(CAUSES, (each) => row[`from_${each}_mps`] ?? 0) ?? "clip";
  return say`On ${was}, ${name}'s feet slide at ${strong(mps(before.metrics.slide_mps))} over the test course, and at ${mps(row.slide_mps)} in ${theSegment(before, worst)}, mostly from ${CAUSE_WORDS[cause]}.`;
}

function changesIn(changed: readonly Changed[], was: string): Text {
  if (changed.length === 0) return say`Nothing is changed yet: it is still on ${was}.`;
  const named = changed
    .slice(0, changed.length > 3 ? 2 : 3)
    .map(
      ({ label, before, after, unit }) =>
        say`${strong(label)} from ${precise(before)} to ${withUnit(precise(after), unit)}`,
    );
  const more = changed.length - named.length;
  return say`The tuning changes ${counted(changed.length, "value")}: it takes ${joined(named)}${more > 0 && `, and the other ${more} remove less slide`}.`;
}

function gainOf(
  [before, after]: Both<Version>,
  changed: readonly Changed[],
  feel: readonly Difference[],
  worst?: number,
): Text {
  const [was, is] = [before.metrics.slide_mps, after.metrics.slide_mps];
  if (changed.length === 0) {
    const locked = meanSlide(simulate(after.moveset, after.settings, STANDARD, undefined, { "feet.lock": true }));
    return was && locked !== null && locked < was
      ? say`A foot lock would leave ${strong(mps(locked))}, and the Tune page finds values that slide less without one.`
      : say`Change values on the Tune page, and this says what they gain.`;
  }
  const felt = mostChanged(feel).filter((row) => sizeOf(row) > FELT);
  const handling =
    felt.length > 0
      ? `it also takes ${listed(felt.slice(0, 2).map(fromAndTo))}`
      : "speed, response and jump stay within 10%";
  if (was === null || is === null || worst === undefined) return say`Its slide cannot be compared, and ${handling}.`;
  return say`The feet now slide at ${strong(mps(is))}, which is ${strong(relative(was, is))}, and at ${mps(after.results[worst].slide_mps)} in ${theSegment(after, worst)}; ${handling}.`;
}

function programmerWork(changed: readonly Changed[], after: Version): Work {
  const values: Task = {
    title: say`Set ${counted(changed.length, "value")}`,
    lines: [say`The last two columns say what each removes, given the others. A minus sign means that it adds.`],
    listing: {
      columns: ["Value", "Key in gaitbench.json", "Before", "After", "Slide removed (m/s)", "Pop removed (m/s²)"],
      firstNumber: 2,
      rows: changed.map((row) => [
        [titled(row)],
        [code(row.name)],
        ...[precise(row.before), precise(row.after), brief(row.slide), brief(row.pop)].map((cell) => [cell]),
      ]),
    },
  };
  const carried = say`${code("gaitbench export")} carries these values to Godot, Unity, Unreal or three.js.`;
  return {
    lead: changed.length > 0 ? carried : [],
    tasks: [...(changed.length > 0 ? [values] : []), speedTask(after)],
  };
}

/** It depends on the clips and the game's speeds alone, and on no tuning. */
export function speedTask({ moveset, settings }: Pick<Version, "moveset" | "settings">): Task {
  const playbacks = gamePlayback(moveset, settings).filter(({ role }) => role !== moveset.lacks);
  const doubts = playbacks.flatMap(({ role, range }) =>
    range?.doubt ? [say`No one speed fits ${shortName(moveset[role].clip.name)}, since ${DOUBTS[range.doubt]}.`] : [],
  );
  const rows = playbacks.map((playback) => {
    const { role, clipSpeed, gameSpeed, range } = playback;
    const own = fromTo(range ? [range.low, range.high] : [clipSpeed]);
    return [
      [capitalized(role)],
      [shortName(moveset[role].clip.name)],
      [strong(own)],
      [brief(gameSpeed)],
      [rateText(playback)],
    ];
  });
  return {
    title: say`Match each gait's speed to its clip`,
    lines: [
      say`Feet stay put when the character moves as fast as its clip steps. Move it at that speed, or keep the game's speed and play the clip at the rate beside it.`,
      ...doubts,
    ],
    listing: {
      columns: ["Gait", "Clip", "Move it at (m/s)", "The game's speed (m/s)", "Play rate for that"],
      firstNumber: 2,
      rows,
    },
  };
}

function designerWork(feel: readonly Difference[], all: readonly Difference[], differs: boolean): Work {
  const moved = (row: Difference): boolean => precise(row.before) !== precise(row.after);
  const changes = mostChanged(feel.filter(moved));
  const cost = all.filter((row) => row.name === "pop_mps2" || row.name.startsWith("lock_"));
  const rows = [...changes, ...feel.filter((row) => !moved(row)), ...cost].map((row) => {
    const after = precise(row.after);
    return [[titled(row)], [precise(row.before)], ...(differs ? [[moved(row) ? strong(after) : after]] : [])];
  });
  const listing = { columns: differs ? ["", "Before", "After"] : ["", "Now"], firstNumber: 1, rows };
  return {
    lead:
      changes.length > 0
        ? say`The tuning takes ${listed(changes.slice(0, 3).map(fromAndTo))}.${changes.length > 3 && " The smaller changes are below."}`
        : say`Speed, responsiveness and jump do not change.`,
    tasks: [{ title: say`Speed, responsiveness and jump`, lines: [], listing }],
  };
}
