import { lerp } from "../../../../math/numbers.ts";
import { type EncounterTuning, TICKS } from "../parameters/parameters.ts";
import type { Routes, Stretch } from "../world/routes.ts";
import type { Inhabited } from "./inhabited.ts";
import { Path } from "./path.ts";
import type { Player } from "./player.ts";
import { type Trail, trailLengthOf } from "./trail.ts";

/** The memory of where it has been wraps at this many tiles. */
const TILES = 16;
/** The chance, at each waypoint, of choosing its pace afresh. */
const CHANGE_OF_PACE = 0.2;
/** No stay away is so short that a sample of the outcome could miss it. */
const SHORTEST_STAY = 2 * TICKS;

/**
 * A model of a player. It walks from waypoint to waypoint, and now and then rests. Each of those is a leg, worked out
 * whole as it starts, so that hours pass in a few thousand steps.
 */
export class Explorer implements Player {
  // A field that starts as a number is kept unboxed. One that starts undefined allocates at every store of a fraction.
  x = 0;
  y = 0;
  z = 0;
  counted = 0;
  place: Player["place"] = "cave";
  readonly topSpeed: number;

  private readonly path: Path;
  /** The waypoint that the leg ends at, and where this copy of it lies. */
  private at: number;
  private endX: number;
  private endZ: number;
  private from = -1;
  private last?: Stretch;
  private start = 0;
  private end = 0;
  private counts = false;
  private countedBefore = 0;
  private sprinting = false;
  /** Ticks on the move until it next idles, surfaces and leaves. */
  private toIdle = 0;
  private toSurface = 0;
  private toLeave = 0;
  /** For each tile that it has come to, and each waypoint there, the number of the leg that last left it. */
  private readonly visits = new Array<Int32Array | undefined>(TILES * TILES);
  private legs = 0;

  constructor(
    private readonly routes: Routes,
    private readonly inhabited: Inhabited,
    private readonly tuning: EncounterTuning,
    private readonly random: () => number,
    start: number,
  ) {
    ({ x: this.x, y: this.y, z: this.z } = routes.waypoints[start]);
    [this.at, this.endX, this.endZ] = [start, this.x, this.z];
    this.path = new Path(routes.steps, trailLengthOf(tuning), this);
    this.topSpeed = tuning["explorer.sprintSpeed"] / TICKS;
    this.sprinting = random() < tuning["explorer.sprintShare"];
    this.toIdle = this.draw(tuning["explorer.idleEvery"]);
    this.toSurface = this.draw(tuning["explorer.surfaceEvery"]);
    this.toLeave = this.draw(tuning["explorer.leaveEvery"]);
  }

  get trail(): Trail {
    return this.path.trail();
  }

  advanceTo(tick: number): void {
    while (this.end <= tick) this.nextLeg();
    this.counted = this.countedBefore + (this.counts ? tick - this.start : 0);
    this.path.locate(tick, this);
  }

  private nextLeg(): void {
    const { tuning } = this;
    const ticks = this.end - this.start;
    if (this.counts) this.countedBefore += ticks;
    if (this.place === "cave") this.inhabited.add(this.endX, this.endZ, Math.round(ticks));
    this.start = this.end;
    const { out } = this.routes.waypoints[this.at];
    if (this.toLeave <= 0) {
      this.toLeave = this.draw(tuning["explorer.leaveEvery"]);
      this.rest("elsewhere", SHORTEST_STAY + this.draw(tuning["explorer.awayFor"]));
    } else if (this.toSurface <= 0 && out === null) {
      this.toSurface = this.draw(tuning["explorer.surfaceEvery"]);
      this.rest("surface", SHORTEST_STAY + this.draw(tuning["explorer.awayFor"]));
    } else if (this.toIdle <= 0) {
      this.toIdle = this.draw(tuning["explorer.idleEvery"]);
      this.rest("cave", this.draw(tuning["explorer.idleFor"]));
    } else this.walk((this.toSurface <= 0 && out) || this.choose());
  }

  private rest(place: Player["place"], ticks: number): void {
    this.place = place;
    this.counts = false;
    this.end += ticks;
  }

  private walk(stretch: Stretch): void {
    const { tuning, random, start, endX, endZ } = this;
    if (random() < CHANGE_OF_PACE) this.sprinting = random() < tuning["explorer.sprintShare"];
    const speed = this.sprinting ? tuning["explorer.sprintSpeed"] : tuning["explorer.walkSpeed"];
    const { y } = this.routes.waypoints[this.at];
    const pace = TICKS / speed;
    this.path.add(stretch, endX, y, endZ, start, pace);
    const ticks = stretch.length * pace;
    this.end = start + ticks;
    this.toIdle -= ticks;
    this.toSurface -= ticks;
    this.toLeave -= ticks;
    this.place = "cave";
    this.counts = speed >= tuning["director.countedSpeed"];
    this.visitsAround(endX, endZ)[this.at] = ++this.legs;
    this.from = this.at;
    this.at = stretch.to;
    this.last = stretch;
    this.endX += stretch.dx;
    this.endZ += stretch.dz;
  }

  /** The way left alone longest, or now and then any. It turns back only at a dead end. */
  private choose(): Stretch {
    const { tuning, random, last } = this;
    const { stretches } = this.routes.waypoints[this.at];
    const curious = random() < tuning["explorer.curiosity"];
    let chosen = stretches[0];
    let top = -Infinity;
    for (const stretch of stretches) {
      if (stretch.to === this.from) continue;
      const { to, dx, dz } = stretch;
      const visited = curious ? this.visitsAround(this.endX + dx, this.endZ + dz)[to] : 0;
      const ahead = last ? (dx * last.dx + dz * last.dz) / (stretch.span * last.span || 1) : 0;
      // Taste stays under 1, so that it only breaks ties.
      const score = lerp(random(), (1 + ahead) / 2, curious ? tuning["explorer.straightness"] : 0) - visited;
      if (score <= top) continue;
      top = score;
      chosen = stretch;
    }
    return chosen;
  }

  private visitsAround(x: number, z: number): Int32Array {
    const { size } = this.routes.cave;
    const tile = (Math.floor(x / size) & (TILES - 1)) * TILES + (Math.floor(z / size) & (TILES - 1));
    this.visits[tile] ??= new Int32Array(this.routes.waypoints.length);
    return this.visits[tile];
  }

  /** Ticks until something that happens at random, every so many seconds on average. */
  private draw(seconds: number): number {
    return -Math.log(1 - this.random()) * seconds * TICKS;
  }
}
