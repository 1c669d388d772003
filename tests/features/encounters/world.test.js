import { describe, expect, test } from "vitest";
import { resolveEncounters, TICKS } from "../../../features/encounters/model/parameters/parameters.ts";
import { Explorer } from "../../../features/encounters/model/play/explorer.ts";
import { Inhabited } from "../../../features/encounters/model/play/inhabited.ts";
import { AIR, STONE, WATER } from "../../../features/encounters/model/world/cave.ts";
import { Floors } from "../../../features/encounters/model/world/floors.ts";
import { generateCave } from "../../../features/encounters/model/world/generate-cave.ts";
import { distanceBetween } from "../../../features/encounters/model/world/ray.ts";
import { Routes } from "../../../features/encounters/model/world/routes.ts";
import { mean, range } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";
import { caveWith, corridor, flood } from "./scenes.js";

const cave = generateCave(1, resolveEncounters());
const routes = new Routes(cave);
const HOUR = 3600 * TICKS;

describe("a cave", () => {
  const floors = new Floors(cave);
  const cells = range(floors.count).map((i) => [floors.x[i], floors.y[i], floors.z[i]]);
  const fillFrom = ([x, y, z]) => flood(cave, { script: () => ({ x, y, z }) });
  const some = (items) => range(60).map((i) => items[Math.floor((i * items.length) / 60)]);

  test("has tunnels and caverns, nearly all of which can be walked to", () => {
    const walked = cells.filter((cell) => routes.reaches(...cell));
    expect(walked.length / cells.length).toBeGreaterThan(0.7);
    expect(new Set(some(walked).map((cell) => fillFrom(cell).end))).toEqual(new Set(["cap", "depth"]));
  });

  test("has sealed pockets", () => {
    const apart = some(cells.filter((cell) => !routes.reaches(...cell)));
    expect(apart.filter((cell) => fillFrom(cell).end === "volume").length).toBeGreaterThan(20);
  });

  test("has lakes and flooded pockets, whose water cannot run out", () => {
    const tops = { lake: 0, pocket: 0, leaks: 0 };
    for (let at = cave.blocks.indexOf(WATER); at >= 0; at = cave.blocks.indexOf(WATER, at + 1)) {
      const column = Math.floor(at / cave.height);
      const [x, y, z] = [Math.floor(column / cave.size), at % cave.height, column % cave.size];
      if (cave.at(x, y + 1, z) === AIR) tops.lake++;
      if (cave.at(x, y + 1, z) >= STONE) tops.pocket++;
      const around = [cave.at(x + 1, y, z), cave.at(x - 1, y, z), cave.at(x, y, z + 1), cave.at(x, y, z - 1)];
      if ([...around, cave.at(x, y - 1, z)].includes(AIR)) tops.leaks++;
    }
    expect(tops.lake).toBeGreaterThan(200);
    expect(tops.pocket).toBeGreaterThan(1000);
    expect(tops.leaks).toBe(0);
  });

  test("has hills, and a way up to them from every waypoint", () => {
    const heights = range(256).map((x) => cave.surfaceAt(x, 0));
    expect(Math.abs(mean(heights) - 63)).toBeLessThan(2);
    expect(new Set(heights).size).toBeGreaterThan(5);
    expect(routes.waypoints.filter(({ out }) => out === undefined)).toEqual([]);
  });

  test("with nowhere to walk is refused", () => {
    expect(() => new Routes(caveWith(corridor(0, 2)))).toThrow("no tunnel to walk in");
  });
});

describe("the explorer", () => {
  const explorerOf = (settings, ground = routes, inhabited = new Inhabited(0)) =>
    new Explorer(ground, inhabited, resolveEncounters(settings), seededRandom(1), 0);
  const follow = (explorer, ticks, every = 1) =>
    range(ticks / every).map((i) => {
      explorer.advanceTo(i * every);
      const { x, y, z, place, counted } = explorer;
      return { x, y, z, place, counted };
    });

  test("walks, sprints and idles, and only time on the move counts", () => {
    const frames = follow(explorerOf({ "explorer.surfaceEvery": 1e7, "explorer.leaveEvery": 1e7 }), HOUR);
    const speeds = frames.slice(1).map((frame, i) => TICKS * distanceBetween(frame, frames[i]));
    const fractionAt = (speed) => mean(speeds.map((each) => Number(Math.abs(each - speed) < 0.01)));
    expect(speeds.filter((speed) => speed > 5.601)).toEqual([]);
    expect(fractionAt(0)).toBeCloseTo(15 / 75, 1);
    expect(fractionAt(5.6) / (fractionAt(4.3) + fractionAt(5.6))).toBeCloseTo(0.25, 1);
    expect(frames.at(-1).counted / HOUR).toBeCloseTo(1 - fractionAt(0), 2);
  });

  test("counts no walk that is slower than the least speed", () => {
    const explorer = explorerOf({ "director.countedSpeed": 5, "explorer.idleFor": 0, "explorer.awayFor": 0 });
    explorer.advanceTo(10 * HOUR);
    expect(explorer.counted / (10 * HOUR)).toBeCloseTo(0.25, 1);
  });

  test("surfaces at entrances and changes world, and neither counts", () => {
    const frames = follow(explorerOf({}), 10 * HOUR, TICKS);
    expect(new Set(frames.map(({ place }) => place))).toEqual(new Set(["cave", "surface", "elsewhere"]));
    const away = range(frames.length - 1).filter(
      (i) => frames[i].place !== "cave" && frames[i + 1].place === frames[i].place,
    );
    expect(away.filter((i) => frames[i + 1].counted !== frames[i].counted)).toEqual([]);
    expect(frames.filter(({ place, y }) => place === "surface" && y < 45)).toEqual([]);
  });

  test("prefers new ground", () => {
    const [curious, aimless] = [0.9, 0].map((curiosity) => {
      const frames = follow(explorerOf({ "explorer.curiosity": curiosity }), 3 * HOUR, TICKS);
      return new Set(frames.map(({ x, y, z }) => `${x >> 3},${y >> 3},${z >> 3}`)).size;
    });
    expect(curious).toBeGreaterThan(1.25 * aimless);
  });

  test("doubles back at dead ends, and nowhere else", () => {
    const along = follow(explorerOf({}, new Routes(caveWith(corridor(1, 100)))), 6000).map(({ x }) => x);
    const moves = along.filter((x, i) => x !== along[i - 1]);
    const turns = moves.filter((x, i) => (x - moves[i - 1]) * (moves[i + 1] - x) < 0);
    expect(turns.length).toBeGreaterThan(4);
    expect(turns.filter((x) => x > 9 && x < 92)).toEqual([]);
  });

  test("leaves an unbroken trail over floors, whether or not it was watched", () => {
    const [watched, left] = [explorerOf({}), explorerOf({})];
    const lately = ({ trail }, tick) => {
      const first = trail.indexAt(tick - 180 * TICKS);
      return range(trail.indexAt(tick) + 1 - first).map((i) => [
        ...trail.cells.slice(trail.slotOf(first + i), trail.slotOf(first + i) + 3),
      ]);
    };
    let cells = [];
    for (let tick = 0; tick <= 3 * HOUR; tick += 2000) {
      watched.advanceTo(tick);
      cells = lately(watched, tick);
      if (tick % (HOUR / 2) > 0) continue;
      left.advanceTo(tick);
      expect(lately(left, tick)).toEqual(cells);
    }
    expect(cells.length).toBeGreaterThan(100);
    expect(cells.filter((cell) => !cave.isFloor(...cell))).toEqual([]);
    expect(
      cells.slice(1).filter((cell, i) => cell.some((value, axis) => Math.abs(value - cells[i][axis]) > 1)),
    ).toEqual([]);
    const [x, y, z] = cells.at(-1);
    expect(distanceBetween(left, { x, y, z })).toBeLessThan(1.5);
  });

  test("inhabits the chunks that it is in", () => {
    const inhabited = new Inhabited(1);
    explorerOf({ "explorer.leaveEvery": 1e7 }, new Routes(caveWith(corridor(0, 15))), inhabited).advanceTo(HOUR);
    expect([-16, 0, 16, 32].map((x) => Math.round((10 * inhabited.at(x, 0)) / HOUR))).toEqual([10, 10, 10, 0]);
  });
});
