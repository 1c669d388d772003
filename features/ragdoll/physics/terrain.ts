import RAPIER, { type Collider, type World } from "@dimforge/rapier3d-compat";
import type { World as Surroundings } from "../../../locomotion/motor/world.ts";
import { subtract, type Vec3, ZERO } from "../../../math/vector.ts";
import { GROUPS } from "./rapier.ts";

/** Along a tile's side. */
const CELLS = 16;

/** The controller's own ground, which is endless, as height fields that exist only under the balls. */
export class Terrain {
  private readonly tiles = new Map<string, Collider>();
  private readonly size: number;
  private origin = ZERO;

  /** `cell` is the metres between two samples. */
  constructor(
    private readonly world: World,
    private readonly ground: Surroundings,
    cell: number,
  ) {
    this.size = CELLS * cell;
  }

  /** Rapier's origin has moved to this point of the world. */
  recentre(origin: Vec3): void {
    this.origin = origin;
    this.cover([]);
  }

  cover(points: readonly Vec3[]): void {
    const { tiles, size } = this;
    const wanted = new Set<string>();
    for (const [x, , z] of points)
      for (const across of [-0.3, 0.3])
        for (const along of [-0.3, 0.3]) {
          const [i, k] = [Math.round(x / size + across), Math.round(z / size + along)];
          const key = `${i} ${k}`;
          wanted.add(key);
          if (!tiles.has(key)) tiles.set(key, this.tile(i * size, k * size));
        }
    for (const [key, tile] of tiles) {
      if (wanted.has(key)) continue;
      this.world.removeCollider(tile, false);
      tiles.delete(key);
    }
  }

  private tile(x: number, z: number): Collider {
    const { size } = this;
    const heights = Float32Array.from({ length: (CELLS + 1) ** 2 }, (_, i) =>
      this.ground.groundHeight(
        x + (Math.floor(i / (CELLS + 1)) / CELLS - 0.5) * size,
        z + ((i % (CELLS + 1)) / CELLS - 0.5) * size,
      ),
    );
    const flags = RAPIER.HeightFieldFlags.FIX_INTERNAL_EDGES;
    const shape = RAPIER.ColliderDesc.heightfield(CELLS, CELLS, heights, { x: size, y: 1, z: size }, flags)
      .setTranslation(...subtract([x, 0, z], this.origin))
      .setRestitution(0.5)
      .setCollisionGroups(GROUPS.ground);
    return this.world.createCollider(shape);
  }
}
