import { BoxGeometry, CircleGeometry, Group, Mesh, MeshLambertMaterial, PlaneGeometry } from "three";
import { chequer, GRASS, SAND } from "../../../components/stage/ground.ts";
import { range } from "../../../math/numbers.ts";

/** A round length in metres of which a few make up `size`. */
export const unitFor = (size: number): number => [0.05, 0.1, 0.25, 0.5, 1, 2, 5].find((it) => it > size / 5) ?? 10;

/**
 * Grass of radius 1. Like the belts it is painted first and leaves no depth, since no gap between the two would
 * suit both a lizard and a giant.
 */
export function createLawn(): Mesh {
  const material = new MeshLambertMaterial({ color: GRASS, depthWrite: false });
  return Object.assign(new Mesh(new CircleGeometry(1, 48).rotateX(-Math.PI / 2), material), { renderOrder: -2 });
}

/** A chequered strip of ground, with squares of `unit` metres. */
export class Belt extends Mesh<PlaneGeometry, MeshLambertMaterial> {
  constructor(
    width: number,
    length: number,
    private readonly unit: number,
  ) {
    const map = chequer("#e4e1db");
    map.repeat.set(width / (2 * unit), length / (2 * unit));
    map.anisotropy = 4;
    super(
      new PlaneGeometry(width, length).rotateX(-Math.PI / 2),
      new MeshLambertMaterial({ color: SAND, map, depthWrite: false }),
    );
    this.renderOrder = -1;
  }

  /** Shows the ground under one who has covered so many metres. */
  roll(x: number, z: number): void {
    this.material.map?.offset.set((x / (2 * this.unit)) % 1, (-z / (2 * this.unit)) % 1);
  }
}

/** A surveyor's pole in bands of `unit` metres, at least `height` tall. */
export function createPole(height: number, unit: number): Group {
  const geometry = new BoxGeometry(unit / 14, unit, unit / 14);
  const paints = ["#39424e", "#ffffff"].map((color) => new MeshLambertMaterial({ color }));
  const bands = range(Math.max(1, Math.ceil(height / unit - 0.01)));
  return new Group().add(...bands.map((i) => new Mesh(geometry, paints[i % 2]).translateY((i + 0.5) * unit)));
}
