import { describe, expect, test } from "vitest";
import { Fill } from "../../../features/encounters/model/placing/fill.ts";
import { chanceOfFull, Natural } from "../../../features/encounters/model/placing/natural.ts";
import { Sampler } from "../../../features/encounters/model/placing/sampler.ts";
import { REJECTS, Search } from "../../../features/encounters/model/placing/search.ts";
import { siteVerdict } from "../../../features/encounters/model/placing/site-rule.ts";
import { TrailGap } from "../../../features/encounters/model/placing/trail-gap.ts";
import { Inhabited } from "../../../features/encounters/model/play/inhabited.ts";
import { Trail } from "../../../features/encounters/model/play/trail.ts";
import { LOOSE, STONE, UNLOADED, WATER } from "../../../features/encounters/model/world/cave.ts";
import { range, sum } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";
import { caveWith, corridor, flood, plain, Scripted, tuningOf, Y } from "./scenes.js";

const HALL = [
  [-40, 40],
  [Y, Y + 1],
  [-40, 40],
];
const hall = caveWith(HALL);
const cavern = caveWith([
  [-40, 40],
  [Y, Y + 20],
  [-40, 40],
]);
const tunnel = caveWith(corridor(-60, 60));

describe("the fill", () => {
  test("finds the floor at the best depth down an open corridor", () => {
    expect(flood(caveWith(corridor(0, 60))).site).toMatchObject({ x: 24, y: Y, z: 0, depth: 24 });
  });

  test.each([
    ["a wall", [10, [Y, Y + 1], 0, STONE]],
    ["water", [10, [Y, Y + 1], 0, WATER]],
    ["an unloaded column", [10, [0, 63], 0, UNLOADED]],
  ])("finds no site through %s", (_, barrier) => {
    const { site, cells, end } = flood(caveWith(corridor(0, 60), barrier));
    expect([site, cells.length, end]).toEqual([null, 20, "volume"]);
  });

  test("does not pass where two corridors touch only at an edge", () => {
    expect(flood(caveWith(corridor(0, 9), corridor(10, 60, 1))).cells).toHaveLength(20);
  });

  test("counts depth along the way, not through the rock", () => {
    const hairpin = caveWith(corridor(0, 10), [10, [Y, Y + 1], 1], corridor(0, 10, 2));
    expect(flood(hairpin).at(0, Y, 2).depth).toBe(22);
  });

  test("ends at the cap in a cavern, though it has candidates long before", () => {
    const { cells, end, candidates } = flood(hall);
    expect([end, cells.length]).toEqual(["cap", 2048]);
    expect(candidates).toBeGreaterThan(400);
    expect(cells.map(({ depth }) => depth)).toEqual(cells.map(({ x, y, z }) => Math.abs(x) + y - Y + Math.abs(z)));
  });

  test("can meet the cap before it reaches the band", () => {
    expect(flood(cavern)).toMatchObject({ end: "cap", site: null, candidates: 0 });
  });

  test("ends at its depth in a tunnel", () => {
    const { cells, end } = flood(tunnel);
    expect([end, cells.at(-1).depth, cells.length]).toEqual(["depth", 32, 65 + 63]);
  });

  test("keeps to its grid", () => {
    const heights = flood(caveWith([0, [1, 55], 0])).cells.map(({ y }) => y - Y);
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([-16, 16]);
    const along = flood(tunnel, { fillDepth: 50 }).cells.map(({ x }) => x);
    expect([Math.min(...along), Math.max(...along)]).toEqual([-32, 32]);
  });

  test("admits nothing for a player under water", () => {
    expect(flood(caveWith(corridor(0, 60), [0, Y, 0, WATER]))).toMatchObject({ cells: [], site: null, end: "volume" });
  });

  test.each([0, 0.3, 0.55])("reads each cell once, and at most 1 + 6 × 2,048, in rock %d full", (fraction) => {
    const [random, search, reads] = [seededRandom(1), new Search(2048), []];
    const sponge = { at: (x, y, z) => (reads.push(`${x},${y},${z}`) > 7 && random() < fraction ? STONE : 0) };
    new Fill(sponge, tuningOf()).run(search, 0, Y, 0);
    expect(search.count).toBe(2048);
    expect([reads.length, new Set(reads).size]).toEqual([search.examined, search.examined]);
    expect(search.examined).toBeLessThanOrEqual(1 + 6 * 2048);
  });

  test("is the same after hundreds of others, when its marks have run out", () => {
    const [fill, search] = [new Fill(tunnel, tuningOf()), new Search(2048)];
    const counts = range(600).map((i) => {
      search.reset();
      fill.run(search, i % 254 === 0 ? 0 : 100, Y, 0);
      return search.count;
    });
    expect(counts).toEqual(range(600).map((i) => (i % 254 === 0 ? 128 : 0)));
  });
});

describe("the checks", () => {
  test("are made only from depth 16 to 32, and each is tallied", () => {
    const { cells, candidates, rejects } = flood(tunnel, { fillDepth: 40, gridReach: 40 });
    const checked = cells.filter(({ verdict }) => verdict !== "unchecked");
    expect(checked).toEqual(cells.filter(({ depth }) => depth >= 16 && depth <= 32));
    expect([candidates, rejects[REJECTS.indexOf("overhead")], sum(rejects)]).toEqual([34, 34, 34]);
  });

  test("come in order: a cell with every later fault is rejected for the first", () => {
    const faults = ["trail", "inhabited", "overhead", "floor", "high", "shallow", "ground"];
    const verdicts = range(faults.length + 1).map((mended) => {
      const has = (fault) => faults.indexOf(fault) >= mended;
      const inhabited = new Inhabited(0);
      inhabited.add(20, 0, has("inhabited") ? 12_000 : 11_999);
      const cave = caveWith(
        corridor(0, 60),
        [20, Y + 1, 0, has("overhead") ? WATER : 0],
        [20, Y - 1, 0, has("floor") ? WATER : has("ground") ? LOOSE : STONE],
        [20, [has("shallow") ? Y + 7 : Y + 8, 63], 0],
      );
      const settings = { trailGap: has("trail") ? 20 : 19.9, belowY: has("high") ? Y : Y + 1, inhabited };
      return flood(cave, settings).at(20, Y, 0).verdict;
    });
    expect(verdicts).toEqual([...faults, "candidate"]);
  });

  test("the site rule refuses fluid", () => {
    const cave = caveWith([0, [Y, Y + 1], 0, WATER]);
    expect(REJECTS[siteVerdict(cave, tuningOf(), 0, Y, 0)]).toBe("fluid");
  });

  test("keep 12 blocks from where the player stood, until that is forgotten", () => {
    const script = (tick) => ({ x: Math.max(0, 10 - tick) });
    const verdicts = (tick) => [22, 23].map((x) => flood(tunnel, { script, tick }).at(x, Y, 0).verdict);
    expect(verdicts(3600)).toEqual(["trail", "candidate"]);
    expect(verdicts(3601)).toEqual(["candidate", "candidate"]);
  });

  test("the gap from a long trail agrees with a look at every cell of it", () => {
    const [random, trail, cells] = [seededRandom(2), new Trail(512), [[0, 0, 0]]];
    while (cells.length < 500) cells.unshift(cells[0].map((value) => value + Math.floor(3 * random()) - 1));
    for (const [tick, cell] of cells.entries()) trail.add(...cell, tick);
    const gap = new TrailGap(6.5, 32, 500);
    gap.recall(trail, 0, 499);
    const asked = range(2000).map(() => range(3).map(() => Math.round(36 * random() - 18)));
    const near = asked.map(([x, y, z]) => cells.some(([i, j, k]) => Math.hypot(x - i, y - j, z - k) <= 6.5));
    expect(new Set(near).size).toBe(2);
    expect(asked.map((cell) => gap.isNear(...cell))).toEqual(near);
  });
});

describe("the score", () => {
  const arriving = (dx, dz) => ({ script: (tick) => ({ x: dx * (tick - 3), z: dz * (tick - 3) }), tick: 3 });

  test.each([1, -1])("prefers the way that the player is going, %d along x", (dx) => {
    expect(flood(tunnel, arriving(dx, 0)).site.x).toBe(24 * dx);
  });

  test("prefers 2 to 4 blocks to the side of the path to head-on", () => {
    const { site } = flood(hall, { ...arriving(0, 1), fillCells: 8192 });
    expect([Math.abs(site.x), site.z, site.depth]).toEqual([2, 22, 24]);
    expect(flood(hall, { ...arriving(0, 1), fillCells: 8192, sideWeight: 0 }).site).toMatchObject({ x: 0, z: 24 });
  });

  test("is the weighted sum of its four terms", () => {
    const { at } = flood(caveWith(HALL, [[10, 40], Y - 1, [3, 9]]), { ...arriving(1, 0), fillCells: 8192 });
    expect(at(16, Y - 1, 3).score).toBeCloseTo(16 / Math.hypot(16, 3) + 0.5 * (1 - 4 / 8) + 0.5 * (15 / 16) + 0.3, 5);
    expect(at(18, Y, -6).score).toBeCloseTo(18 / Math.hypot(18, 6) + 0.5 + 0.5 + 0.3 * 0.5, 5);
  });

  test("smooths the heading over a step back, and keeps it through a halt", () => {
    const script = (tick) => ({ x: tick <= 40 ? Math.floor(tick / 4) - 9 : 0 });
    expect(flood(tunnel, { script, tick: 2000 }).site.x).toBe(24);
  });
});

describe("the simpler rules", () => {
  const sample = (cave, rule) =>
    plain(new Sampler(cave, tuningOf({ rule, samples: 2000 }), seededRandom(1)).search(new Scripted().trail, 0));

  test("out of sight takes a sealed, flooded pocket, and in sight does not", () => {
    const cave = caveWith(corridor(0, 3), [[20, 26], [Y, Y + 2], [-3, 3], WATER]);
    const { x, y, z } = sample(cave, "hidden").site;
    expect(cave.at(x, y, z)).toBe(WATER);
    expect(sample(cave, "sight").site).toBeNull();
  });

  test("in an open hall it is the other way round", () => {
    const { cells, site } = sample(hall, "hidden");
    expect([site, ...new Set(cells.map(({ verdict }) => verdict))]).toEqual([null, "view"]);
    const distances = cells.map(({ x, z }) => Math.hypot(x, z));
    expect([Math.min(...distances), Math.max(...distances)].map(Math.round)).toEqual([16, 32]);
    expect(sample(hall, "sight").site).toMatchObject({ y: Y });
  });

  test("natural spawning succeeds 43 times in 400,000 attempts, anywhere in 17 × 17 chunks that has a slot", () => {
    const tuning = { ...tuningOf({ rule: "natural" }), "natural.others": 0 };
    const natural = new Natural(
      caveWith([
        [0, 255],
        [Y, Y + 1],
        [0, 255],
      ]),
      tuning,
      seededRandom(1),
    );
    expect(sum(range(10_000).map(() => natural.wait())) / 10_000 / (400_000 / 43)).toBeCloseTo(1, 1);
    const along = range(3000).map(() => natural.siteNear({ x: 5, y: Y, z: 5 }, 14).x);
    expect([Math.min(...along), Math.max(...along)]).toEqual([-128, 143]);
    expect(natural.siteNear({ x: 5, y: Y, z: 5 }, 15)).toBeNull();
    expect(chanceOfFull(2, 2)).toBeCloseTo(2 / (1 + 2 + 2), 12);
  });
});
