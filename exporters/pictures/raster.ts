import { norm, wrap } from "../../math/numbers.ts";
import type { Surface } from "./surfaces.ts";
import type { Texels } from "./textures.ts";

/** Towards the light, where x is right, y is down and z is towards the viewer. */
const SUN = [0.35, -0.62, 0.7];
const [AMBIENT, DIRECT] = [0.42, 0.78];

/** A depth buffer, and the lit colour of the nearest triangle at each sample. */
export class Raster {
  /** Linear RGB. */
  readonly colours: Float32Array;
  /** −Infinity where nothing is drawn. */
  readonly depths: Float32Array;
  private readonly colour = new Float32Array(4);

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.colours = new Float32Array(3 * width * height);
    this.depths = new Float32Array(width * height).fill(-Infinity);
  }

  /** `vertices` are in samples, as `skinVertices` gives them. Both sides of a triangle are drawn. */
  draw(surface: Surface, vertices: Float32Array, texels: Texels | undefined): void {
    const { width, height, depths, colour, colours } = this;
    const { corners } = surface;
    for (let i = 0; i + 2 < corners.length; i += 3) {
      const a = corners[i];
      const b = corners[i + 1];
      const c = corners[i + 2];
      const ax = vertices[6 * a];
      const ay = vertices[6 * a + 1];
      const bx = vertices[6 * b] - ax;
      const by = vertices[6 * b + 1] - ay;
      const cx = vertices[6 * c] - ax;
      const cy = vertices[6 * c + 1] - ay;
      const area = bx * cy - by * cx;
      const right = Math.min(width - 1, ax + Math.max(0, bx, cx));
      const bottom = Math.min(height - 1, ay + Math.max(0, by, cy));
      for (let y = Math.max(0, Math.ceil(ay + Math.min(0, by, cy))); y <= bottom; y++)
        for (let x = Math.max(0, Math.ceil(ax + Math.min(0, bx, cx))); x <= right; x++) {
          const u = ((x - ax) * cy - (y - ay) * cx) / area;
          const v = ((y - ay) * bx - (x - ax) * by) / area;
          if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
          const at = y * width + x;
          const depth = across(vertices, 6, 2, a, b, c, u, v);
          if (depth <= depths[at]) continue;
          colourAt(colour, surface, texels, a, b, c, u, v);
          if (surface.cutOut && colour[3] < 0.5) continue;
          const light = surface.normals ? smoothLight(vertices, a, b, c, u, v) : flatLight(vertices, a, b, c);
          depths[at] = depth;
          for (let k = 0; k < 3; k++) colours[3 * at + k] = light * colour[k];
        }
    }
  }
}

/** Item `k` of the vertices' `size`, at the point that is `u` of the way from `a` to `b` and `v` of the way to `c`. */
const across = (
  values: Float32Array,
  size: number,
  k: number,
  a: number,
  b: number,
  c: number,
  u: number,
  v: number,
): number => (1 - u - v) * values[size * a + k] + u * values[size * b + k] + v * values[size * c + k];

function colourAt(
  out: Float32Array,
  surface: Surface,
  texels: Texels | undefined,
  a: number,
  b: number,
  c: number,
  u: number,
  v: number,
): void {
  const { colour, colours, texture, positions } = surface;
  const size = colours ? (3 * colours.length) / positions.length : 0;
  for (let k = 0; k < 4; k++) out[k] = colour[k] * (colours && k < size ? across(colours, size, k, a, b, c, u, v) : 1);
  if (!texels || !texture) return;
  const { width, height, data } = texels;
  const x = Math.floor(width * across(texture.uvs, 2, 0, a, b, c, u, v));
  const y = Math.floor(height * across(texture.uvs, 2, 1, a, b, c, u, v));
  for (let k = 0; k < 4; k++) out[k] *= data[4 * (wrap(y, height) * width + wrap(x, width)) + k];
}

function smoothLight(vertices: Float32Array, a: number, b: number, c: number, u: number, v: number): number {
  return lightOn(
    across(vertices, 6, 3, a, b, c, u, v),
    across(vertices, 6, 4, a, b, c, u, v),
    across(vertices, 6, 5, a, b, c, u, v),
  );
}

function flatLight(vertices: Float32Array, a: number, b: number, c: number): number {
  const [[bx, by, bz], [cx, cy, cz]] = [b, c].map((to) =>
    [0, 1, 2].map((k) => vertices[6 * to + k] - vertices[6 * a + k]),
  );
  return lightOn(by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx);
}

/** A normal that points away is the back of a face that is seen from the other side. */
function lightOn(x: number, y: number, z: number): number {
  const facing = (SUN[0] * x + SUN[1] * y + SUN[2] * z) / (norm(x, y, z) || 1);
  return AMBIENT + DIRECT * Math.max(0, z < 0 ? -facing : facing);
}
