import { norm } from "../../../../math/numbers.ts";
import { type Cave, STONE } from "./cave.ts";

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A player's eye, in blocks over their feet. */
const EYE = 1.62;

export const distanceBetween = (a: Point, b: Point): number => norm(a.x - b.x, a.y - b.y, a.z - b.z);

/** Whether nothing with collision lies between a player's eye and the point one block over a creature's feet. */
export function canWitness(cave: Cave, player: Point, creature: Point): boolean {
  const fromX = creature.x + 0.5;
  const fromY = creature.y + 1;
  const fromZ = creature.z + 0.5;
  const dx = player.x - creature.x;
  const dy = player.y + EYE - fromY;
  const dz = player.z - creature.z;
  let x = Math.floor(fromX);
  let y = Math.floor(fromY);
  let z = Math.floor(fromZ);
  for (;;) {
    if (cave.at(x, y, z) >= STONE) return false;
    const byX = exitOf(x, fromX, dx);
    const byY = exitOf(y, fromY, dy);
    const byZ = exitOf(z, fromZ, dz);
    const first = Math.min(byX, byY, byZ);
    if (first >= 1) return true;
    if (first === byY) y += Math.sign(dy);
    else if (first === byX) x += Math.sign(dx);
    else z += Math.sign(dz);
  }
}

/** The fraction of a ray at which it leaves a cell along one axis. */
const exitOf = (cell: number, from: number, along: number): number =>
  along === 0 ? Infinity : (cell + (along > 0 ? 1 : 0) - from) / along;
