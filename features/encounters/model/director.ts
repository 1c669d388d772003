import { seededRandom } from "../../../math/random.ts";
import { Budget, type Opening } from "./budget.ts";
import { Creature } from "./creature.ts";
import { isAlone, outcomeOf, type Reason } from "./outcome.ts";
import { type EncounterTuning, TICKS, ticksIn } from "./parameters/parameters.ts";
import { Flood } from "./placing/flood.ts";
import { Natural } from "./placing/natural.ts";
import { Sampler } from "./placing/sampler.ts";
import type { Search } from "./placing/search.ts";
import type { Inhabited } from "./play/inhabited.ts";
import type { Player } from "./play/player.ts";
import type { Cave } from "./world/cave.ts";
import { distanceBetween, type Point } from "./world/ray.ts";

/** What the director keeps for each player. */
export interface Seat {
  index: number;
  player: Player;
  budget: Budget;
  /** The first tick of their next search, or of the next natural spawn near them. */
  due: number;
  /** Their creatures that await an outcome. Only natural spawning gives more than one. */
  pending: Creature[];
  /** Set once their time is up. What is pending still gets its outcome. */
  retired: boolean;
}

/** Hears of what the director does. */
export interface Listener {
  /** It wraps each search, so that it can time it. */
  searching?(seat: Seat, search: () => Search): Search;
  placed?(seat: Seat, creature: Creature, search: Search | null): void;
  ended?(seat: Seat, creature: Creature, reason: Reason): void;
  ticked?(director: Director): void;
}

export interface World {
  cave: Cave;
  inhabited: Inhabited;
  players: Player[];
  /** By player. Without them, they are drawn at random. */
  openings?: Opening[];
}

/** Arms players, places creatures for them and judges the outcome, until each has played `quota` counted ticks. */
export class Director {
  tick = -1;
  readonly seats: Seat[];
  creatures: Creature[] = [];
  /** Those who are still playing. */
  private players: Player[];
  private readonly cave: Cave;
  private readonly placer: Flood | Sampler | Natural;

  constructor(
    { cave, inhabited, players, openings }: World,
    private readonly tuning: EncounterTuning,
    seed: number,
    private readonly quota: number,
    private readonly listener: Listener = {},
  ) {
    // Each budget has its own stream, so that every rule meets the same thresholds.
    const seeds = seededRandom(seed);
    const stream = (): (() => number) => seededRandom(seeds() * 2 ** 32);
    const [rule, random] = [tuning["director.rule"], stream()];
    const placer =
      rule === "flood"
        ? new Flood(cave, inhabited, tuning)
        : new (rule === "natural" ? Natural : Sampler)(cave, tuning, random);
    [this.cave, this.players, this.placer] = [cave, players, placer];
    this.seats = players.map((player, index) => ({
      index,
      player,
      budget: new Budget(tuning, stream(), openings?.[index]),
      due: placer instanceof Natural ? placer.wait() : 0,
      pending: [],
      retired: false,
    }));
  }

  get finished(): boolean {
    return this.players.length === 0;
  }

  /** The next tick at which anything can happen. Stepping through those before it changes nothing. */
  nextTick(): number {
    const { tick } = this;
    let wait = this.creatures.length > 0 ? TICKS - (tick % TICKS) : Infinity;
    for (const creature of this.creatures) wait = Math.min(wait, creature.quietFor(this.players));
    for (const { player, budget, due, pending, retired } of this.seats) {
      if (retired) continue;
      wait = Math.min(wait, this.quota - player.counted);
      if (this.placer instanceof Natural) wait = Math.min(wait, due - tick);
      else if (pending.length === 0) wait = Math.min(wait, Math.max(budget.armedAt - player.counted, due - tick));
    }
    return tick < 0 ? 0 : tick + Math.max(1, Math.ceil(wait));
  }

  step(tick: number): void {
    this.tick = tick;
    for (const player of this.players) player.advanceTo(tick);
    for (const creature of this.creatures) creature.step(tick, this.players);
    if (tick % TICKS === 0) this.sample();
    for (const seat of this.seats) seat.retired ||= seat.player.counted >= this.quota;
    const { placer } = this;
    if (placer instanceof Natural) this.spawn(placer);
    else this.search(placer);
    this.listener.ticked?.(this);
    for (const { player, retired, pending } of this.seats)
      if (retired && pending.length === 0) this.players = without(this.players, player);
  }

  private sample(): void {
    const { tick, tuning, players } = this;
    for (const creature of this.creatures) {
      const seat = this.seats.find(({ pending }) => pending.includes(creature));
      const reason = seat && outcomeOf(creature, seat.player, players, tick, tuning);
      if (seat && reason) {
        seat.pending = without(seat.pending, creature);
        if (reason === "hit") seat.budget.spend(seat.player.counted);
        else seat.budget.refund(seat.player.counted);
        this.listener.ended?.(seat, creature, reason);
      }
      const leftover = !seat && creature.state === "dormant" && isAlone(creature, players, tuning["director.spacing"]);
      if (leftover || creature.isDead(tick) || (reason && reason !== "hit"))
        this.creatures = without(this.creatures, creature);
    }
  }

  /** One search at most, for whoever has been due longest. */
  private search(placer: Flood | Sampler): void {
    const { tick } = this;
    let seat: Seat | undefined;
    for (const each of this.seats) {
      const { player, budget, due, pending, retired } = each;
      if (retired || pending.length > 0 || player.counted < budget.armedAt || due > tick) continue;
      // One who cannot be served now is looked at again in a second.
      if (player.place !== "cave" || this.isCrowded(player)) each.due = tick + TICKS;
      else if (!seat || due < seat.due) seat = each;
    }
    if (seat) this.searchFor(seat, placer);
  }

  private isCrowded(player: Player): boolean {
    return this.creatures.some((creature) => distanceBetween(creature, player) < this.tuning["director.spacing"]);
  }

  private searchFor(seat: Seat, placer: Flood | Sampler): void {
    const { tick, tuning } = this;
    seat.due = tick + ticksIn(tuning["director.searchEvery"]);
    const { trail } = seat.player;
    const search = this.listener.searching?.(seat, () => placer.search(trail, tick)) ?? placer.search(trail, tick);
    const { site, x, y, z } = search;
    if (site >= 0) this.place(seat, { x: x[site], y: y[site], z: z[site] }, search);
  }

  private spawn(natural: Natural): void {
    for (const seat of this.seats) {
      if (seat.retired || seat.due > this.tick) continue;
      seat.due = this.tick + natural.wait();
      const site = seat.player.place !== "elsewhere" && natural.siteNear(seat.player, this.creatures.length);
      if (site) this.place(seat, site, null);
    }
  }

  private place(seat: Seat, site: Point, search: Search | null): void {
    const creature = new Creature(this.cave, this.tuning, site, this.tick);
    this.creatures.push(creature);
    seat.pending.push(creature);
    this.listener.placed?.(seat, creature, search);
  }
}

const without = <Item>(items: readonly Item[], item: Item): Item[] => items.filter((each) => each !== item);
