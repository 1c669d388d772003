import { type EncounterTuning, ticksIn } from "../parameters/parameters.ts";
import type { Inhabited } from "../play/inhabited.ts";
import { type Trail, trailLengthOf } from "../play/trail.ts";
import { AIR, type Cave, STONE } from "../world/cave.ts";
import { Fill } from "./fill.ts";
import { CANDIDATE, FLOOR, INHABITED, OVERHEAD, Search, TRAIL } from "./search.ts";
import { siteVerdict } from "./site-rule.ts";
import { TrailGap } from "./trail-gap.ts";

/** Blocks beyond the wanted offset over which the side's score falls to nothing. */
const SIDE_FALL = 4;

/** The director's own rule: the best site among the cells that the player could reach. It allocates nothing. */
export class Flood {
  private readonly result: Search;
  private readonly fill: Fill;
  private readonly gap: TrailGap;

  constructor(
    private readonly cave: Cave,
    private readonly inhabited: Inhabited,
    private readonly tuning: EncounterTuning,
  ) {
    this.result = new Search(tuning["director.fillCells"]);
    this.fill = new Fill(cave, tuning);
    this.gap = new TrailGap(tuning["director.trailGap"], tuning["director.bandMax"], trailLengthOf(tuning));
  }

  search(trail: Trail, tick: number): Search {
    const { result, tuning } = this;
    const now = trail.indexAt(tick);
    const feet = trail.slotOf(now);
    result.reset();
    this.fill.run(result, trail.cells[feet], trail.cells[feet + 1], trail.cells[feet + 2]);
    this.gap.recall(trail, trail.indexAt(tick - ticksIn(tuning["director.trailTime"])), now);
    trail.smoothHeading(now, ticksIn(tuning["director.headingTime"]));
    const { x, y, z, depth, score, count } = result;
    let cell = 0;
    while (cell < count && depth[cell] < tuning["director.bandMin"]) cell++;
    for (; cell < count && depth[cell] <= tuning["director.bandMax"]; cell++) {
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
    if (this.inhabited.at(x, z) >= ticksIn(this.tuning["director.inhabitedMax"])) return INHABITED;
    if (this.cave.at(x, y + 1, z) !== AIR) return OVERHEAD;
    if (this.cave.at(x, y - 1, z) < STONE) return FLOOR;
    return siteVerdict(this.cave, this.tuning, x, y, z);
  }

  /** Each term is 1 at its best. Cell 0 is the player's. */
  private score(cell: number, heading: Float64Array): void {
    const { result, tuning } = this;
    const dx = result.x[cell] - result.x[0];
    const dz = result.z[cell] - result.z[0];
    const ahead = (dx * heading[0] + dz * heading[1]) / (Math.sqrt(dx * dx + dz * dz) || 1);
    const halfBand = Math.max(1, (tuning["director.bandMax"] - tuning["director.bandMin"]) / 2);
    const depth = 1 - Math.abs(result.depth[cell] - tuning["director.bestDepth"]) / halfBand;
    const level = 1 - Math.abs(result.y[cell] - result.y[0]) / tuning["director.gridHeight"];
    const aside = Math.abs(dx * heading[1] - dz * heading[0]);
    const beyond = Math.max(0, aside - tuning["director.sideMax"]);
    const least = tuning["director.sideMin"];
    const side = aside < least ? aside / least : Math.max(0, 1 - beyond / SIDE_FALL);
    result.score[cell] =
      tuning["director.headingWeight"] * ahead +
      tuning["director.depthWeight"] * depth +
      tuning["director.verticalWeight"] * level +
      tuning["director.sideWeight"] * side;
  }
}
