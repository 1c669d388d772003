import { lerp, norm } from "../../../../math/numbers.ts";
import type { EncounterTuning } from "../parameters/parameters.ts";
import type { Trail } from "../play/trail.ts";
import { type Cave, STONE } from "../world/cave.ts";
import { canWitness } from "../world/ray.ts";
import { CANDIDATE, FLUID, Search, VIEW } from "./search.ts";
import { siteVerdict } from "./site-rule.ts";

/** The hidden and sight rules: the first sampled floor that is out of view, or in it. They test neither connection nor fluid. */
export class Sampler {
  private readonly result: Search;

  constructor(
    private readonly cave: Cave,
    private readonly tuning: EncounterTuning,
    private readonly random: () => number,
  ) {
    this.result = new Search(tuning["director.samples"]);
  }

  search(trail: Trail, tick: number): Search {
    const { cave, result, tuning, random } = this;
    const nearest = tuning["director.bandMin"];
    const furthest = tuning["director.bandMax"];
    const reach = tuning["director.gridHeight"];
    const wantsView = tuning["director.rule"] === "sight";
    const feet = trail.slotOf(trail.indexAt(tick));
    const player = { x: trail.cells[feet], y: trail.cells[feet + 1], z: trail.cells[feet + 2] };
    result.reset();
    for (let sample = 0; sample < tuning["director.samples"] && result.site < 0; sample++) {
      const angle = 2 * Math.PI * random();
      const away = lerp(nearest, furthest, random());
      const x = Math.round(player.x + away * Math.cos(angle)) | 0;
      const z = Math.round(player.z + away * Math.sin(angle)) | 0;
      const y = this.floorIn(x, player.y - reach, player.y + reach, z);
      const distance = norm(x - player.x, y - player.y, z - player.z);
      if (y < 0 || distance < nearest || distance > furthest) continue;
      const cell = result.add(x, y, z, Math.round(distance));
      const verdict = siteVerdict(cave, tuning, x, y, z);
      if (verdict !== CANDIDATE && verdict !== FLUID) result.judge(cell, verdict);
      else result.judge(cell, canWitness(cave, player, { x, y, z }) === wantsView ? CANDIDATE : VIEW);
      if (result.verdict[cell] === CANDIDATE) result.site = cell;
    }
    return result;
  }

  /** Any one of a column's floors, wet or dry; −1 if it has none. */
  private floorIn(x: number, low: number, high: number, z: number): number {
    const { cave } = this;
    const first = Math.max(1, low);
    let chosen = -1;
    let found = 0;
    let onSolid = cave.at(x, first - 1, z) >= STONE;
    for (let y = first; y <= high; y++) {
      const solid = cave.at(x, y, z) >= STONE;
      if (!solid && onSolid && cave.at(x, y + 1, z) < STONE && this.random() * ++found < 1) chosen = y;
      onSolid = solid;
    }
    this.result.examined += Math.max(0, high + 1 - first);
    return chosen;
  }
}
