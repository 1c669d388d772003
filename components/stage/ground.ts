import { cross } from "d3";
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  RepeatWrapping,
  RingGeometry,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { Block, Island, World } from "../../locomotion/motor/world.ts";
import { ramp, smooth } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";

const CELLS = 112;
export const [GRASS, DEEP_GRASS, SAND] = ["#8cc269", "#74b463", "#ecdcae"].map((color) => new Color(color));

/** The side of the ground's squares: a round length near half the character's height, so that they read as a ruler. */
export function tileSize(height: number): number {
  return [0.1, 0.25, 0.5, 1, 2, 5].find((size) => size > 0.4 * height) ?? 10;
}

/** A level chequered floor that runs into the fog. Move it only by pairs of tiles. */
export function createFloor(height: number): Mesh {
  const geometry = new PlaneGeometry(200 * height, 200 * height).rotateX(-Math.PI / 2);
  return new Mesh(withTiles(geometry, height), new MeshLambertMaterial({ color: GRASS, map: chequer() }));
}

/** The island as the controller feels it, with a beach, a sea and landmarks sized to a character `height` tall. */
export function createIslandView(island: Island, height: number): Object3D {
  const { radius } = island;
  const geometry = new RingGeometry(0, 1.06 * radius, 144, 53).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const color = new Color();
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    const out = Math.hypot(x, z) / radius;
    position.setY(i, island.hills(x, z) - 0.4 * height * ramp(out, 1, 1.06));
    color.lerpColors(GRASS, DEEP_GRASS, 0.5 + 0.5 * Math.sin((17 * x) / radius) * Math.sin((13 * z) / radius + 1));
    color
      .lerp(SAND, smooth(ramp(out + 0.012 * Math.sin(9 * Math.atan2(x, z)), 0.88, 0.93)))
      .toArray(colors.array, 3 * i);
  }
  geometry.setAttribute("color", colors).computeVertexNormals();
  const land = new Mesh(withTiles(geometry, height), new MeshLambertMaterial({ vertexColors: true, map: chequer() }));
  const sea = new Mesh(
    new RingGeometry(radius, radius + 200 * height, 48).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: "#5db6d6" }),
  );
  sea.position.y = -0.12 * height;
  const blocks = island.blocks.map((block, i) => blockView(block, island, i));
  return new Group().add(land, sea, ...blocks, ...landmarks(island, height));
}

/** Endless hills, drawn as a fine patch that keeps up with the character. */
export class RollingHills extends Mesh {
  private readonly cell: number;

  /** The patch reaches a little beyond `reach` metres each way. */
  constructor(
    private readonly ground: World,
    reach: number,
    private readonly height: number,
  ) {
    super(new PlaneGeometry(1, 1, CELLS, CELLS), new MeshLambertMaterial({ color: GRASS, map: chequer() }));
    this.cell = (2.4 * reach) / CELLS;
    this.frustumCulled = false;
  }

  centreOn(x: number, z: number): void {
    // It moves by whole cells, so that its surface does not shimmer.
    const [i, k] = [x, z].map((value) => 8 * Math.round(value / this.cell / 8) - CELLS / 2);
    if (this.userData.corner === `${i} ${k}`) return;
    this.userData.corner = `${i} ${k}`;
    const { position, uv } = this.geometry.attributes;
    for (let n = 0; n < position.count; n++) {
      const [px, pz] = [(i + (n % (CELLS + 1))) * this.cell, (k + Math.floor(n / (CELLS + 1))) * this.cell];
      position.setXYZ(n, px, this.ground.groundHeight(px, pz), pz);
    }
    withTiles(this.geometry, this.height).computeVertexNormals();
    position.needsUpdate = uv.needsUpdate = true;
  }
}

function blockView({ x, z, height }: Block, island: Island, index: number): Mesh {
  const geometry = new BoxGeometry(x[1] - x[0], 1, z[1] - z[0], 4, 1, 8);
  geometry.translate((x[0] + x[1]) / 2, 0, (z[0] + z[1]) / 2);
  const { position } = geometry.attributes;
  // Each is a layer on the one before, so that their sides do not share a plane.
  const below = island.blocks[index - 1]?.height ?? -height;
  for (let i = 0; i < position.count; i++)
    position.setY(i, island.hills(position.getX(i), position.getZ(i)) + (position.getY(i) > 0 ? height : below));
  return new Mesh(geometry, new MeshLambertMaterial({ color: "#d6c9b0" }));
}

/** Nothing collides with these, so the tall ones keep to the shore, out of the way. */
function landmarks(island: Island, height: number): InstancedMesh[] {
  const scatter = (
    geometry: BufferGeometry,
    colors: string[],
    seed: number,
    count: number,
    from: number,
  ): InstancedMesh => {
    const random = seededRandom(seed);
    const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ flatShading: true }), count);
    const place = new Object3D();
    for (let i = 0; i < count; i++) {
      const angle = 2 * Math.PI * random();
      const out = island.radius * Math.sqrt(from ** 2 + (0.77 - from ** 2) * random());
      const [x, z] = [out * Math.sin(angle), out * Math.cos(angle)];
      place.position.set(x, island.groundHeight(x, z), z);
      place.rotation.y = 7 * random();
      // Nothing grows on the terrace.
      place.scale.setScalar(height * (0.7 + 0.6 * random()) * Number(place.position.y === island.hills(x, z)));
      place.updateMatrix();
      mesh.setMatrixAt(i, place.matrix);
      mesh.setColorAt(i, new Color(colors[i % colors.length]));
    }
    return mesh;
  };
  const crown = new IcosahedronGeometry(0.72, 1).scale(1, 1.1, 1).translate(0, 1.45, 0);
  // Meshes with one seed land in the same places, which puts the crowns on the trunks.
  return [
    scatter(new CylinderGeometry(0.09, 0.13, 1, 6).translate(0, 0.45, 0), ["#8a6a4f"], 1, 40, 0.78),
    scatter(crown, ["#4f9d5d", "#69b05a", "#e9a9b8", "#5aa565"], 1, 40, 0.78),
    scatter(new CylinderGeometry(0.08, 0.1, 0.6, 6).translate(0, 0.25, 0), ["#7a5c45"], 2, 24, 0.8),
    scatter(new ConeGeometry(0.62, 2, 7).translate(0, 1.45, 0), ["#3d8563", "#4a9470"], 2, 24, 0.8),
    scatter(new IcosahedronGeometry(0.24, 0).scale(1.3, 0.75, 1), ["#a9adb3", "#c2c2bd"], 3, 30, 0.76),
    scatter(new ConeGeometry(0.022, 0.09, 4).translate(0, 0.04, 0), ["#5aa352", "#68ad55"], 4, 700, 0),
    scatter(new IcosahedronGeometry(0.017, 0).translate(0, 0.02, 0), ["#fff7e0", "#ffd9e4", "#cfe3ff"], 5, 400, 0),
  ];
}

function withTiles(geometry: BufferGeometry, height: number): BufferGeometry {
  const { position, uv } = geometry.attributes;
  const pair = 2 * tileSize(height);
  for (let i = 0; i < position.count; i++) uv.setXY(i, position.getX(i) / pair, position.getZ(i) / pair);
  return geometry;
}

/** Two squares by two, white and `shade`, to be repeated. */
export function chequer(shade = "#efefef"): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const [x, y] of cross([0, 64], [0, 64])) {
    context.fillStyle = x === y ? "#ffffff" : shade;
    context.fillRect(x, y, 64, 64);
  }
  return Object.assign(new CanvasTexture(canvas), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
  });
}
