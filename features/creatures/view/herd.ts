import { Box3, Color, Group, Vector3 } from "three";
import { loadModel, release } from "../../../components/stage/model.ts";
import { range, sum } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";
import { hasModel } from "../../../project/site.ts";
import type { Lane } from "./lane.ts";
import { wearPackArt } from "./pack-art.ts";
import { Belt } from "./props.ts";
import { type Instance, Species } from "./species.ts";

export const HERD_SIZE = 1000;

interface Field {
  lane: Lane;
  species: Species;
  bounds: Box3;
  /** The few at its front corner, which is as much as can be seen well. */
  corner: Box3;
}

/** `HERD_SIZE` creatures, each species crossing a field of its own in time with its lane. */
export class Herd extends Group {
  /** By name. */
  readonly fields = new Map<string, Field>();

  /** The lanes must be ready. Those whose mesh was left out of a report get no field. */
  static async of(lanes: ReadonlyMap<string, Lane>): Promise<Herd> {
    const herd = new Herd();
    const drawn = [...lanes].filter(([, { body }]) => hasModel(body));
    let [edge, front] = [0, 0];
    for (const [i, [name, lane]] of drawn.entries()) {
      const { mesh, rig } = lane.body;
      const count = Math.floor((HERD_SIZE + drawn.length - 1 - i) / drawn.length);
      if (!mesh || count === 0) continue;
      const { instances, width, length } = scatter(lane, count, i + 1);
      const model = await loadModel(mesh);
      await wearPackArt(model, lane.body);
      const species = new Species(model, rig.skeleton, instances, length);
      species.position.set(edge + lane.unit + width / 2, 0, front - length / 2);
      edge = species.position.x + width / 2;
      herd.add(species.add(new Belt(width, length, 2 * lane.unit)));
      const within = (across: number, along: number): Box3 =>
        new Box3(new Vector3(edge - across, 0, front - along), new Vector3(edge, lane.bounds.max.y, front));
      const near = 3 * lane.bounds.getSize(new Vector3()).length();
      herd.fields.set(name, { lane, species, bounds: within(width, length), corner: within(near, near) });
      // The next field starts behind that corner, and so does not hide it from the side.
      front -= near;
    }
    return herd;
  }

  get tally(): { creatures: number; species: number; drawCalls: number } {
    const meshes = [...this.fields.values()].map(({ species }) => species.meshes);
    return {
      creatures: sum(meshes.map(([{ count }]) => count)),
      species: meshes.length,
      drawCalls: meshes.flat().length,
    };
  }

  show(): void {
    for (const { lane, species } of this.fields.values())
      species.show(lane.clock.clip, lane.clock.phase, lane.clock.covered[1]);
  }

  release(): void {
    for (const { species } of this.fields.values()) species.release();
    release(this);
  }
}

/** A loose grid, about twice as long as it is wide. */
function scatter(lane: Lane, count: number, seed: number): { instances: Instance[]; width: number; length: number } {
  const random = seededRandom(seed);
  const size = lane.bounds.getSize(new Vector3());
  const [across, along] = [1.3 * lane.width, 1.3 * size.z + 0.6 * size.y];
  const columns = Math.ceil(Math.sqrt((count * along) / (2 * across)));
  const [width, length] = [columns * across, Math.ceil(count / columns) * along];
  const instances = range(count).map((i) => ({
    x: ((i % columns) + 0.35 + 0.3 * random()) * across - width / 2,
    z: (Math.floor(i / columns) + 0.35 + 0.3 * random()) * along - length / 2,
    phase: random(),
    tint: new Color().setHSL(random(), 0.75, 0.7 + 0.22 * random()),
  }));
  return { instances, width, length };
}
