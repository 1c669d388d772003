import { type EncounterTuning, TICKS } from "../parameters/parameters.ts";
import type { Inhabited } from "../play/inhabited.ts";
import { type Trail, trailLengthOf } from "../play/trail.ts";
import { AIR, type Cave, STONE } from "../world/cave.ts";
import { Fill } from "./fill.ts";
import { CANDIDATE, FLOOR, INHABITED, OVERHEAD, Search, TRAIL } from "./search.ts";
import { SiteRule } from "./site-rule.ts";
import { TrailGap } from "./trail-gap.ts";

/** Blocks beyond the wanted offset over which the side's score falls to nothing. */
const SIDE_FALL = 4;

/** The values that every search reads. A tuning has too many keys for a look-up in it to be quick. */
const wantedBy = (tuning: EncounterTuning) => ({
  bandMin: tuning["director.bandMin"],
  bandMax: tuning["director.bandMax"],
  bestDepth: tuning["director.bestDepth"],
  gridHeight: tuning["director.gridHeight"],
  sideMin: tuning["director.sideMin"],
  sideMax: tuning["director.sideMax"],
  headingWeight: tuning["director.headingWeight"],
  depthWeight: tuning["director.depthWeight"],
  verticalWeight: tuning["director.verticalWeight"],
  sideWeight: tuning["director.sideWeight"],
});

/** The director's own rule: the best site among the cells that the player could reach. It allocates nothing. */
export class Flood {
  private readonly result: Search;
  private readonly fill: Fill;
  private readonly rule: SiteRule;
  private readonly gap: TrailGap;
  private readonly inhabitedMax: number;
  private readonly memory: number;
  private readonly smoothing: number;
  private readonly wanted: ReturnType<typeof wantedBy>;

  constructor(
    private readonly cave: Cave,
    private readonly inhabited: Inhabited,
    tuning: EncounterTuning,
  ) {
    this.result = new Search(tuning["director.fillCells"]);
    this.fill = new Fill(cave, tuning);
    this.wanted = wantedBy(tuning);
    this.rule = new SiteRule(cave, tuning);
    this.gap = new TrailGap(tuning["director.trailGap"], tuning["director.bandMax"], trailLengthOf(tuning));
    [this.inhabitedMax, this.memory, this.smoothing] = (["inhabitedMax", "trailTime", "headingTime"] as const).map(
      (key) => Math.round(tuning[`director.${key}`] * TICKS),
    );
  }

  search(trail: Trail, tick: number): Search {
    const { result, wanted } = this;
    const now = trail.indexAt(tick);
    const feet = trail.slotOf(now);
    result.reset();
    this.fill.run(result, trail.cells[feet], trail.cells[feet + 1], trail.cells[feet + 2]);
    this.gap.recall(trail, trail.indexAt(tick - this.memory), now);
    trail.smoothHeading(now, this.smoothing);
    const { x, y, z, depth, score, count } = result;
    const { bandMin, bandMax } = wanted;
    let cell = 0;
    while (cell < count && depth[cell] < bandMin) cell++;
    for (; cell < count && depth[cell] <= bandMax; cell++) {
      const verdict = this.verdictOn(x[cell], y[cell], z[cell]);
      result.judge(cell, verdict);
      if (verdict !== CANDIDATE) continue;
      this.score(cell, trail.heading);
      if (result.site < 0 || score[cell] > score[result.site]) result.site = cell;
    }
    return result;
  }

  private verdictOn(x: number, y: number, z: number): number {
    if (this.gap.isNear(x, y, z)) return TRAIL;
    if (this.inhabited.at(x, z) >= this.inhabitedMax) return INHABITED;
    if (this.cave.at(x, y + 1, z) !== AIR) return OVERHEAD;
    if (this.cave.at(x, y - 1, z) < STONE) return FLOOR;
    return this.rule.verdictOn(x, y, z);
  }

  /** Each term is 1 at its best. Cell 0 is the player's. */
  private score(cell: number, heading: Float64Array): void {
    const { result, wanted } = this;
    const dx = result.x[cell] - result.x[0];
    const dz = result.z[cell] - result.z[0];
    const ahead = (dx * heading[0] + dz * heading[1]) / (Math.sqrt(dx * dx + dz * dz) || 1);
    const halfBand = Math.max(1, (wanted.bandMax - wanted.bandMin) / 2);
    const depth = 1 - Math.abs(result.depth[cell] - wanted.bestDepth) / halfBand;
    const level = 1 - Math.abs(result.y[cell] - result.y[0]) / wanted.gridHeight;
    const aside = Math.abs(dx * heading[1] - dz * heading[0]);
    const side =
      aside < wanted.sideMin
        ? aside / wanted.sideMin
        : Math.max(0, 1 - Math.max(0, aside - wanted.sideMax) / SIDE_FALL);
    result.score[cell] =
      wanted.headingWeight * ahead +
      wanted.depthWeight * depth +
      wanted.verticalWeight * level +
      wanted.sideWeight * side;
  }
}
