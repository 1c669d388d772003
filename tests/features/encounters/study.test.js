import { describe, expect, test } from "vitest";
import { InputError } from "../../../core/errors.ts";
import { ENCOUNTER_PARAMETERS, RULES } from "../../../features/encounters/model/parameters/parameter-list.ts";
import {
  checkEncounterSettings,
  resolveEncounters,
  TICKS,
} from "../../../features/encounters/model/parameters/parameters.ts";
import { CANDIDATE } from "../../../features/encounters/model/placing/search.ts";
import { joinLogs } from "../../../features/encounters/model/study/log.ts";
import { replayOf } from "../../../features/encounters/model/study/replay.ts";
import { runStudy } from "../../../features/encounters/model/study/run.ts";
import { directorOf } from "../../../features/encounters/model/study/study.ts";
import {
  chancesInSittings,
  gapsBetweenHits,
  summarize,
  wilsonInterval,
} from "../../../features/encounters/model/study/summary.ts";
import { AIR, WATER } from "../../../features/encounters/model/world/cave.ts";
import { distanceBetween } from "../../../features/encounters/model/world/ray.ts";
import { range } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";

/** In one cave, which is made once. */
const studyOf = (hours, settings = {}, seed = 1) => ({
  tuning: resolveEncounters({ "cave.count": 1, ...settings }),
  hours,
  seed,
});
const CASES = RULES.flatMap((rule) => [1, 3].map((players) => [rule, players]));

describe("a study", () => {
  test("first arms a player after 30 ± 1 counted minutes", () => {
    // Runs of an hour are enough, since no threshold is longer.
    const { players, searches } = runStudy(
      studyOf(1200, { "run.length": 3600, "run.players": 4, "director.fillCells": 200, "director.searchEvery": 3600 }),
    );
    const summary = summarize({ players, searches, placements: [], outcomes: [] });
    expect(summary.hours).toBe(1200);
    expect(Math.abs(summary.first_armed_min - 30)).toBeLessThan(1);
    const armed = (row) => players[4 * row.run + row.player].first_armed_min;
    expect(searches.length).toBeGreaterThan(1100);
    expect(searches.filter((row) => row.at_min < armed(row))).toEqual([]);
  });

  test("ranks the rules, and only the simpler ones place under water or in sealed rock", () => {
    const logs = RULES.map((rule) => runStudy(studyOf(60, { "director.rule": rule })));
    const [flood, hidden, sight, natural] = logs.map((log) => summarize(log));
    expect(flood.hit_rate_low).toBeGreaterThan(Math.max(hidden.hit_rate_high, sight.hit_rate_high));
    expect(natural.hit_rate_high).toBeLessThan(hidden.hit_rate_low);
    expect(sight.placements / sight.searches).toBeLessThan(0.2);
    expect(new Set([flood, hidden, sight].map((each) => each.first_armed_min)).size).toBe(1);
    const fractionOf = ({ placements }, test) => placements.filter(test).length / placements.length;
    expect(fractionOf(logs[0], ({ flooded }) => flooded)).toBe(0);
    // The fill goes through air, so now and then it finds a ledge that cannot be climbed.
    const [ledges, pockets] = logs.map((log) => fractionOf(log, ({ reachable }) => !reachable));
    expect(ledges).toBeLessThan(0.1);
    expect(pockets).toBeGreaterThan(2 * ledges);
    expect(logs[1].outcomes.some(({ reason }) => reason === "dead")).toBe(true);
  });

  test("gives the same log however its runs are split", () => {
    const study = studyOf(25, { "cave.count": 2, "run.players": 2 });
    const whole = runStudy(study);
    expect(whole.players.map(({ hours }) => hours)).toEqual([...Array(8).fill(3), 0.5, 0.5]);
    expect(joinLogs([[4, 1], [2], [3, 0]].map((runs) => runStudy(study, runs)))).toEqual(whole);
  });

  test.each(CASES)("skips only ticks at which nothing happens: %s, %d playing", (rule, players) => {
    const study = studyOf(players, {
      "director.rule": rule,
      "run.players": players,
      "director.thresholdMin": 60,
      "director.thresholdMax": 300,
      "explorer.leaveEvery": 600,
    });
    const eventsOf = (next) => {
      const events = [];
      const note = (kind, { index, player }, more) =>
        events.push([kind, director.tick, index, player.counted, player.x, more]);
      const director = directorOf(study, 0, {
        searching(seat, search) {
          note("search", seat);
          return search();
        },
        placed: (seat, { x, y, z }) => note("placed", seat, [x, y, z]),
        ended: (seat, { x, state, since }, reason) => note("ended", seat, [x, state, since, reason]),
      });
      while (!director.finished) director.step(next(director));
      return [...events, director.tick];
    };
    const skipped = eventsOf((director) => director.nextTick());
    expect(skipped.length).toBeGreaterThan(8);
    expect(skipped).toEqual(eventsOf(({ tick }) => tick + 1));
  });

  test.each(CASES)("replays what its log says: %s, %d playing", (rule, players) => {
    const study = studyOf(30 * players, { "director.rule": rule, "run.players": players });
    const { placements, outcomes } = runStudy(study);
    const reasons = new Set(outcomes.map(({ reason }) => reason));
    expect(reasons).toContain("hit");
    for (const reason of reasons) {
      const index = outcomes.findLastIndex((each) => each.reason === reason);
      const [{ run, placement, x, y, z, ...placed }, ended] = [placements[index], outcomes[index]];
      const { site, cells, trail, frames, outcome, rock } = replayOf(study, run, placement);
      expect([site, outcome]).toEqual([
        { x, y, z },
        { reason, frame: Math.round(ended.age_s * TICKS) },
      ]);
      expect(distanceBetween(frames[0].player, site)).toBe(placed.distance_m);
      expect(distanceBetween(frames[0].player, trail.at(-1))).toBeLessThan(1.5);
      const { player, creature } = frames[outcome.frame];
      expect([creature.state, distanceBetween(player, creature)]).toEqual([
        reason === "dead" ? "dead" : ended.state,
        ended.distance_m,
      ]);
      if (reason === "hit") expect(frames.at(-1).creature.state).toBe("dormant");
      const { origin, size, blocks } = rock;
      expect(blocks[((x - origin.x) * size.z + z - origin.z) * size.y + y - origin.y]).toBe(
        placed.flooded ? WATER : AIR,
      );
      const candidates = cells.filter(({ verdict }) => verdict === CANDIDATE);
      expect(candidates.some((cell) => distanceBetween(cell, site) === 0)).toBe(rule !== "natural");
      if (rule === "flood") expect(Math.max(...candidates.map(({ score }) => score))).toBe(placed.score);
      expect(cells.filter(({ verdict, score }) => verdict !== CANDIDATE && score !== 0)).toEqual([]);
    }
  });

  test("has no replay of a placement that was never made", () => {
    expect(() => replayOf(studyOf(3), 0, 999)).toThrow("Run 0 has no placement 999.");
  });

  test("stops, by name, where searches would fill the memory", () => {
    const study = studyOf(1, {
      "director.rule": "sight",
      "director.samples": 1,
      "director.belowY": 1,
      "director.searchEvery": 0.05,
      "director.thresholdMin": 1,
      "director.thresholdMax": 1,
    });
    expect(() => runStudy(study)).toThrow("Raise director.searchEvery (0.05)");
  });

  test("ends, or is refused, at the limits of its parameters", () => {
    const random = seededRandom(9);
    const keys = Object.keys(ENCOUNTER_PARAMETERS).filter(
      (key) => ENCOUNTER_PARAMETERS[key].limits && !key.startsWith("cave."),
    );
    let [ran, placed] = [0, 0];
    for (const trial of range(200)) {
      const settings = { "director.rule": RULES[trial % 4], "director.thresholdMin": 1, "director.thresholdMax": 60 };
      for (const key of keys)
        if (random() < 0.12) settings[key] = ENCOUNTER_PARAMETERS[key].limits[Math.round(random())];
      try {
        const log = runStudy(studyOf(0.05, checkEncounterSettings(settings)));
        const values = [summarize(log), ...Object.values(log).flat()].flatMap(Object.values);
        expect(values.filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual([]);
        expect(log.outcomes.filter(Boolean)).toHaveLength(log.placements.length);
        ran++;
        placed += log.placements.length;
      } catch (error) {
        if (!(error instanceof InputError)) throw new Error(JSON.stringify(settings), { cause: error });
      }
    }
    expect(Math.min(ran, placed)).toBeGreaterThan(50);
  });

  test.each([0, 1])("runs in caves at end %d of all their limits", (end) => {
    const keys = Object.keys(ENCOUNTER_PARAMETERS).filter((key) => key.startsWith("cave."));
    const settings = Object.fromEntries(keys.map((key) => [key, ENCOUNTER_PARAMETERS[key].limits[end]]));
    expect(summarize(runStudy(studyOf(3, settings))).searches).toBeGreaterThan(0);
  });

  test("gives the same tables for the same seed, and others for another", () => {
    const [first, other, again] = [1, 2, 1].map((seed) => runStudy(studyOf(12, {}, seed)));
    expect(again).toEqual(first);
    for (const table of Object.keys(first)) expect(other[table]).not.toEqual(first[table]);
  });
});

describe("the summary", () => {
  test("has Wilson's interval", () => {
    expect(wilsonInterval(50, 100).map((end) => end.toFixed(4))).toEqual(["0.4038", "0.5962"]);
    expect(wilsonInterval(0, 10).map((end) => end.toFixed(4))).toEqual(["0.0000", "0.2775"]);
  });

  test("has the gaps between hits, and the chance of one in a sitting", () => {
    const outcomes = [40, 60, 100].map((at_min) => ({ run: 0, player: 0, at_min, hit: at_min !== 60 }));
    const log = { players: [{ run: 0, player: 0, hours: 2 }], outcomes };
    expect(gapsBetweenHits(log)).toEqual([60]);
    // Of the 90 minutes in which half an hour can start, 10 are before the first hit and 30 between the two.
    expect(chancesInSittings(log, [30, 120, 121])).toEqual([
      { minutes: 30, first: 0, any: 1 - 40 / 90 },
      { minutes: 120, first: 1, any: 1 },
      { minutes: 121, first: null, any: null },
    ]);
  });
});

describe("the parameters", () => {
  test.each([
    [{ "director.thresholdMin": 4000 }, "director.thresholdMax"],
    [{ "director.bandMax": 40 }, "director.fillDepth"],
    [{ "director.bandMin": 33 }, "director.bandMax"],
    [{ "director.fillCells": 10 }, "director.bandMin"],
    [{ "director.sideMin": 5 }, "director.sideMax"],
    [{ "director.wakeAlways": 6 }, "director.wakeRange"],
    [{ "director.abandonRange": 10 }, "director.bandMin"],
    [{ "director.trailGap": 32 }, "director.bandMax"],
    [{ "director.countedSpeed": 6 }, "explorer.sprintSpeed"],
    [{ "explorer.walkSpeed": 6 }, "explorer.sprintSpeed"],
    [{ "explorer.idleFor": 3600 }, "explorer.idleEvery"],
    [{ "natural.attempts": 10_000, "director.rule": "natural" }, "natural.success"],
    [{ "explorer.speeds": "tuned" }, "no character"],
  ])("%j are refused by name, with %s", (settings, other) => {
    for (const expected of [InputError, Object.keys(settings)[0], other])
      expect(() => resolveEncounters(settings)).toThrow(expected);
  });

  test("take a character's tuned speeds on request", () => {
    const speedsFor = (speeds) => {
      const tuning = resolveEncounters({ "explorer.speeds": speeds }, { walk: 1.4, run: 3.5 });
      return [tuning["explorer.walkSpeed"], tuning["explorer.sprintSpeed"]];
    };
    expect([speedsFor("stock"), speedsFor("tuned")]).toEqual([
      [4.3, 5.6],
      [1.4, 3.5],
    ]);
  });
});
