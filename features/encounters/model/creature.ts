import { lerp, norm } from "../../../math/numbers.ts";
import { type EncounterTuning, TICKS } from "./parameters/parameters.ts";
import type { Player } from "./play/player.ts";
import { type Cave, WATER } from "./world/cave.ts";
import { WAYS } from "./world/floors.ts";
import { canWitness, distanceBetween, type Point } from "./world/ray.ts";

export type CreatureState = "dormant" | "emerging" | "fleeing" | "burrowing";

const STRAIGHT_WAYS = WAYS.slice(0, 4);

/** The rare creature. The point is its feet. While it is awake it must be stepped at every tick. */
export class Creature implements Point {
  x = 0;
  y = 0;
  z = 0;
  state: CreatureState = "dormant";
  /** The tick at which it entered that state. */
  since: number;
  /** Who first woke it, and how near they came while it then emerged. */
  witness?: Player;
  closest = Infinity;
  private wakings = 0;
  /** The tick from which it has been under water; Infinity while it is dry. */
  private submerged: number;
  private threat?: Player;
  private from: Point;
  private to: Point;
  private along = 1;

  constructor(
    private readonly cave: Cave,
    private readonly tuning: EncounterTuning,
    site: Point,
    readonly born: number,
  ) {
    ({ x: this.x, y: this.y, z: this.z } = site);
    [this.from, this.to, this.since] = [site, site, born];
    this.submerged = cave.at(site.x, site.y, site.z) === WATER ? born : Infinity;
  }

  isDead(tick: number): boolean {
    return tick - this.submerged >= this.tuning["director.drownTime"] * TICKS;
  }

  /** Ticks for which it is sure to stay as it is. */
  quietFor(players: readonly Player[]): number {
    if (this.state !== "dormant") return 1;
    let quiet = Infinity;
    for (const player of players)
      quiet = Math.min(quiet, (distanceBetween(this, player) - this.tuning["director.wakeRange"]) / player.topSpeed);
    return Math.max(1, Math.floor(quiet));
  }

  step(tick: number, players: readonly Player[]): void {
    if (this.isDead(tick)) return;
    const { tuning, state } = this;
    if (state === "dormant") this.watch(tick, players);
    else if (state === "emerging") this.after(tick, tuning["director.emergeTime"], "fleeing");
    else if (state === "burrowing") this.after(tick, tuning["director.emergeTime"], "dormant");
    else {
      this.flee();
      this.after(tick, tuning["director.fleeTime"], "burrowing");
    }
    if (this.state === "emerging" && this.wakings === 1 && this.witness)
      this.closest = Math.min(this.closest, distanceBetween(this, this.witness));
  }

  private after(tick: number, seconds: number, next: CreatureState): void {
    if (tick - this.since < seconds * TICKS) return;
    this.state = next;
    this.since = tick;
  }

  private watch(tick: number, players: readonly Player[]): void {
    const threat = players.find((player) => this.wakesFor(player));
    if (!threat) return;
    this.threat = threat;
    this.witness ??= threat;
    this.wakings++;
    this.after(tick, 0, "emerging");
  }

  private wakesFor(player: Player): boolean {
    const distance = distanceBetween(this, player);
    if (player.place !== "cave" || distance > this.tuning["director.wakeRange"]) return false;
    return distance <= this.tuning["director.wakeAlways"] || canWitness(this.cave, player, this);
  }

  /** From cell to cell over dry floor, each time to the one furthest from the threat. It never steps straight back. */
  private flee(): void {
    this.along += this.tuning["director.fleeSpeed"] / TICKS;
    if (this.along >= 1) {
      const { from: behind, to: here, threat = this } = this;
      let next = here;
      let furthest = -1;
      for (const { dx, dz } of STRAIGHT_WAYS) {
        const x = here.x + dx;
        const z = here.z + dz;
        const y = x === behind.x && z === behind.z ? -1 : this.cave.stepTo(here.x, here.y, here.z, dx, dz);
        const distance = norm(x - threat.x, y - threat.y, z - threat.z);
        if (y < 0 || distance <= furthest) continue;
        next = { x, y, z };
        furthest = distance;
      }
      this.from = here;
      this.to = next;
      this.along %= 1;
      if (next !== here) this.submerged = Infinity;
    }
    this.x = lerp(this.from.x, this.to.x, this.along);
    this.y = lerp(this.from.y, this.to.y, this.along);
    this.z = lerp(this.from.z, this.to.z, this.along);
  }
}
