import { interpolateCool, interpolateYlOrRd } from "d3";
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RingGeometry,
} from "three";
import { largest, ramp, smallest } from "../../../../math/numbers.ts";
import { CANDIDATE } from "../../model/placing/search.ts";
import type { Replay } from "../../model/study/replay.ts";
import type { Point } from "../../model/world/ray.ts";

export const depthColour = (fraction: number): string => interpolateCool(0.05 + 0.8 * fraction);
export const scoreColour = (fraction: number): string => interpolateYlOrRd(0.85 - 0.8 * fraction);

const flat = (geometry: BufferGeometry, lift: number): BufferGeometry =>
  geometry.rotateX(-Math.PI / 2).translate(0, lift, 0);
const paint = (color = "#fff", opacity = 1): MeshBasicMaterial =>
  new MeshBasicMaterial({ color, opacity, transparent: opacity < 1, depthWrite: opacity === 1, fog: false });

function scatter<Item extends Point>(
  geometry: BufferGeometry,
  items: readonly Item[],
  colourOf: (item: Item) => string,
): InstancedMesh {
  const [mesh, matrix, colour] = [new InstancedMesh(geometry, paint(), items.length), new Matrix4(), new Color()];
  for (const [i, item] of items.entries()) {
    mesh.setMatrixAt(i, matrix.makeTranslation(item.x, item.y, item.z));
    mesh.setColorAt(i, colour.set(colourOf(item)));
  }
  // Its count changes, and bounds would be kept from the first.
  mesh.frustumCulled = false;
  return mesh;
}

/** What a search saw: its cells by depth, its candidates by score, the trail that it kept away from, and the site. */
export class SearchView extends Group {
  readonly deepest: number;
  /** The least and the greatest; null where nothing was scored. */
  readonly scores: [number, number] | null;
  private readonly fill: InstancedMesh;
  private readonly candidates: InstancedMesh;
  private readonly site: Group;

  constructor({ cells, trail, site }: Replay, wakeRange: number) {
    super();
    const candidates = cells.filter(({ verdict }) => verdict === CANDIDATE).sort((a, b) => a.score - b.score);
    const scores = candidates.map(({ score }) => score);
    const [low, high] = [smallest(scores), largest(scores)];
    [this.deepest, this.scores] = [largest(cells.map(({ depth }) => depth)), high > low ? [low, high] : null];
    this.fill = scatter(new BoxGeometry(0.26, 0.26, 0.26).translate(0, 0.5, 0), cells, ({ depth }) =>
      depthColour(depth / this.deepest),
    );
    this.candidates = scatter(flat(new PlaneGeometry(0.86, 0.86), 0.03), candidates, ({ score }) =>
      scoreColour(ramp(score, low, high)),
    );
    const beam = new Mesh(new CylinderGeometry(0.07, 0.07, 9, 8).translate(0, 6, 0), paint("#fff", 0.8));
    const [ring, range] = [0.62, wakeRange].map(
      (radius, i) => new Mesh(flat(new RingGeometry(radius, radius + 0.1, 64), 0.06), paint("#fff", i ? 0.5 : 0.99)),
    );
    // The ring of its waking shows through the rock.
    range.material.depthTest = false;
    this.site = new Group().add(beam, ring, range);
    this.site.position.set(site.x, site.y, site.z);
    const steps = scatter(flat(new PlaneGeometry(0.3, 0.3), 0.02), trail, () => "#2a2f3b");
    this.add(this.fill, this.candidates, this.site, steps);
  }

  /** `filled` and `scored` are the fractions of the cells and of the candidates that have appeared. */
  show(filled: number, scored: number, withFill: boolean): void {
    this.fill.count = Math.ceil(filled * this.fill.instanceMatrix.count);
    this.fill.visible = withFill;
    this.candidates.count = Math.ceil(scored * this.candidates.instanceMatrix.count);
    this.site.visible = scored === 1;
  }
}
