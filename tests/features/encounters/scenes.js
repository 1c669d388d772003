import { Director } from "../../../features/encounters/model/director.ts";
import { resolveEncounters, TICKS } from "../../../features/encounters/model/parameters/parameters.ts";
import { Flood } from "../../../features/encounters/model/placing/flood.ts";
import { CANDIDATE, REJECTS } from "../../../features/encounters/model/placing/search.ts";
import { Inhabited } from "../../../features/encounters/model/play/inhabited.ts";
import { Trail } from "../../../features/encounters/model/play/trail.ts";
import { AIR, Cave, STONE } from "../../../features/encounters/model/world/cave.ts";

/** The height at which players stand. */
export const Y = 20;

/** Stone up to y = 60, with boxes set in it in turn. A box is `[x, y, z, block]`, each axis a cell or `[from, to]`. */
export function caveWith(...boxes) {
  const cave = new Cave(8, 64);
  const column = new Uint8Array(60).fill(STONE);
  for (let at = 0; at < cave.blocks.length; at += cave.height) cave.blocks.set(column, at);
  for (const [xs, ys, zs, block = AIR] of boxes) {
    const [[x0, x1 = x0], [y0, y1 = y0], [z0, z1 = z0]] = [xs, ys, zs].map((span) => [span].flat());
    for (let x = x0; x <= x1; x++) for (let z = z0; z <= z1; z++) cave.setSpan(x, z, y0, y1, block);
  }
  return cave.findSurface();
}

/** One block wide and two high, along x. */
export const corridor = (from, to, z = 0) => [[from, to], [Y, Y + 1], z];

/** A player who is wherever `script(tick)` says. Their time counts at every tick in a cave. */
export class Scripted {
  trail = new Trail(4096);
  topSpeed = Infinity;
  counted = 0;
  tick = -1;

  constructor(script = () => ({})) {
    this.script = script;
    this.advanceTo(0);
  }

  advanceTo(tick) {
    while (this.tick < tick) {
      const { x = 0, y = Y, z = 0, place = "cave" } = this.script(++this.tick);
      if (this.place === "cave") this.counted++;
      if (x !== this.x || y !== this.y || z !== this.z) this.trail.add(x, y, z, this.tick);
      Object.assign(this, { x, y, z, place });
    }
  }
}

/** Settings of the director, without their prefix. */
export const tuningOf = (settings = {}) =>
  resolveEncounters(Object.fromEntries(Object.entries(settings).map(([key, value]) => [`director.${key}`, value])));

/** One search by the flood rule, for a player at the origin unless a script says otherwise. */
export function flood(cave, { script, tick = 0, inhabited = new Inhabited(0), ...settings } = {}) {
  const player = new Scripted(script);
  player.advanceTo(tick);
  return plain(new Flood(cave, inhabited, tuningOf(settings)).search(player.trail, tick));
}

/** A copy of a search, with verdicts by name. */
export function plain({ count, x, y, z, depth, verdict, score, site, end, examined, candidates, rejects }) {
  const cells = Array.from({ length: count }, (_, i) => ({
    x: x[i],
    y: y[i],
    z: z[i],
    depth: depth[i],
    verdict: verdict[i] === CANDIDATE ? "candidate" : (REJECTS[verdict[i]] ?? "unchecked"),
    score: verdict[i] === CANDIDATE ? score[i] : null,
  }));
  const at = (i, j, k) => cells.find((cell) => cell.x === i && cell.y === j && cell.z === k);
  return { cells, at, site: cells[site] ?? null, end, examined, candidates, rejects: [...rejects] };
}

/** The tick at which `stage` first arms its players. */
export const ARMED = 600 * TICKS;

/** A director over scripted players, with a threshold of ten minutes, and a record of what it does. */
export function stage(cave, scripts, settings = {}) {
  const tuning = tuningOf({ thresholdMin: 600, thresholdMax: 600, headStart: 0, ...settings });
  const players = scripts.map((script) => new Scripted(script));
  const [searches, placed, ended] = [[], [], []];
  const director = new Director({ cave, inhabited: new Inhabited(0), players }, tuning, 1, Infinity, {
    searching({ index }, search) {
      searches.push({ tick: director.tick, player: index });
      return search();
    },
    placed: ({ index }, creature) => placed.push({ tick: director.tick, player: index, creature }),
    ended: ({ index }, { state }, reason) => ended.push({ tick: director.tick, player: index, reason, state }),
  });
  const until = (tick) => {
    while (director.tick < tick) director.step(director.tick + 1);
  };
  return { director, searches, placed, ended, until };
}
