import { encode } from "fast-png";
import { Matrix4 } from "three";
import { worldOf } from "../../animation/pose.ts";
import { Raster } from "./raster.ts";
import type { Shot, View } from "./shot.ts";
import { skinVertices } from "./skin.ts";
import type { Surface } from "./surfaces.ts";
import { decodeTextures, GAMMA } from "./textures.ts";

/** Pixels to a CSS pixel, for paper and dense screens, and samples to a pixel. Both are along one side. */
const [DENSITY, SAMPLES] = [1.5, 2];
const GHOST_OPACITY = 0.3;

/** Gives a PNG with a clear background, as a data URL. */
export type Painter = (shot: Shot) => string;

/**
 * Draws a character without a browser or a GPU. `parents` are its skeleton's.
 *
 * @example
 * const paint = await painterOf(await surfacesOf(body, {}), body.rig.skeleton.parents);
 */
export async function painterOf(surfaces: readonly Surface[], parents: readonly number[]): Promise<Painter> {
  const textures = await decodeTextures(surfaces);
  return ({ poses, view }) => {
    const [width, height] = [view.width, view.height].map((size) => Math.round(size * DENSITY));
    const [layers, toSamples] = [new Float32Array(4 * width * height), matrixOf(view)];
    for (const [i, pose] of poses.entries()) {
      const [raster, world] = [new Raster(SAMPLES * width, SAMPLES * height), worldOf(pose, parents)];
      for (const surface of surfaces)
        raster.draw(
          surface,
          skinVertices(surface, world, toSamples),
          surface.texture && textures.get(surface.texture.image),
        );
      layOver(layers, raster, i === poses.length - 1 ? 1 : GHOST_OPACITY);
    }
    const png = encode({ width, height, data: bytesOf(layers) });
    return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""))}`;
  };
}

/** From the world to samples: right, down and towards the viewer. */
function matrixOf({ heading, left, bottom, metresPerPixel, height }: View): Matrix4 {
  const scale = (DENSITY * SAMPLES) / metresPerPixel;
  const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
  const top = bottom + height * metresPerPixel;
  return new Matrix4()
    .set(sine, 0, cosine, -left, 0, -1, 0, top, -cosine, 0, sine, 0, 0, 0, 0, 1)
    .premultiply(new Matrix4().makeScale(scale, scale, scale));
}

/** `layers` is linear RGBA, with its colours multiplied by its alpha. */
function layOver(layers: Float32Array, { colours, depths, width }: Raster, opacity: number): void {
  const [across, weight] = [width / SAMPLES, opacity / SAMPLES ** 2];
  const added = new Float32Array(layers.length);
  for (let at = 0; at < depths.length; at++) {
    if (depths[at] === -Infinity) continue;
    const pixel = 4 * (Math.floor(at / width / SAMPLES) * across + Math.floor((at % width) / SAMPLES));
    for (let k = 0; k < 3; k++) added[pixel + k] += weight * colours[3 * at + k];
    added[pixel + 3] += weight;
  }
  for (let i = 0; i < layers.length; i++) layers[i] = added[i] + (1 - added[i | 3]) * layers[i];
}

function bytesOf(layers: Float32Array): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(layers.length);
  for (let at = 0; at < layers.length; at += 4) {
    const alpha = layers[at + 3];
    if (alpha === 0) continue;
    for (let k = 0; k < 3; k++) bytes[at + k] = 255 * (layers[at + k] / alpha) ** (1 / GAMMA);
    bytes[at + 3] = 255 * alpha;
  }
  return bytes;
}
