import { convertIndexedToRgb, decode, encode, hasPngSignature } from "fast-png";
import { checkLimit } from "../../../loaders/scene/limits.ts";
import type { LoadedSheet, Polygon } from "./box-model.ts";

export type Image = Pick<LoadedSheet, "png" | "pixels" | "alpha">;
type Size = LoadedSheet["size"];
type Colour = readonly number[];

/** A generated sheet has a pixel to a texel, up to this many across. */
const WIDEST = 1024;

/** null for bytes that are no PNG, or a damaged one. */
export function readPng(png: Uint8Array): Image | null {
  try {
    if (!hasPngSignature(png)) return null;
    const header = new DataView(png.buffer, png.byteOffset);
    checkLimit("unpackedBytes", 8 * header.getUint32(16) * header.getUint32(20));
    const image = decode(png);
    const { width, height, palette, transparency, depth } = image;
    const data = palette && image.channels === 1 ? convertIndexedToRgb(image) : image.data;
    const channels = data === image.data ? image.channels : data.length / (width * height);
    const keyed = (i: number): boolean =>
      !palette && !!transparency?.every((value, k) => data[i * channels + k] === value);
    const alpha = Uint8Array.from({ length: width * height }, (_, i) =>
      channels % 2 === 0 ? data[(i + 1) * channels - 1] >> (depth === 16 ? 8 : 0) : keyed(i) ? 0 : 255,
    );
    return { png, pixels: [width, height], alpha };
  } catch {
    return null;
  }
}

/** Magenta and black, as games show a missing texture. */
export const checker = (size: Size): Image =>
  painted(size, (u, v) => (((u >> 1) + (v >> 1)) % 2 === 0 ? [255, 0, 255] : [0, 0, 0]));

/** A mottled sheet in `tint`, with eyes and a mouth on each of `faces`, so that the front can be told from the back. */
export function placeholder(size: Size, tint: string, faces: readonly Polygon[]): Image {
  const base = [1, 3, 5].map((at) => Number.parseInt(tint.slice(at, at + 2), 16));
  const ink = base[0] + base[1] + base[2] < 200 ? [230, 230, 230] : base.map((value) => 0.2 * value);
  const rects = faces.map(rectOf);
  return painted(size, (u, v) => {
    const marked = rects.some(([x, y, width, height]) => {
      const [across, down] = [Math.abs((u + 0.5 - x) / width - 0.5), (v + 0.5 - y) / height];
      return (
        (across > 0.12 && across < 0.38 && down > 0.36 && down < 0.58) || (across < 0.2 && down > 0.75 && down < 0.88)
      );
    });
    return marked ? ink : base.map((value) => value * (1 - 0.025 * ((u * 7 + v * 13 + u * v * 3) % 5)));
  });
}

export function rectOf({ uv }: Polygon): [x: number, y: number, width: number, height: number] {
  const [us, vs] = [0, 1].map((axis) => uv.map((each) => each[axis]));
  const [x, y] = [Math.min(...us), Math.min(...vs)];
  return [x, y, Math.max(...us) - x, Math.max(...vs) - y];
}

function painted(size: Size, colourAt: (u: number, v: number) => Colour): Image {
  const [width, height] = size.map((texels) => Math.min(WIDEST, Math.ceil(texels)));
  const data = new Uint8Array(3 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      data.set(colourAt(Math.floor((x * size[0]) / width), Math.floor((y * size[1]) / height)), 3 * (y * width + x));
  return { png: encode({ width, height, data, channels: 3 }), pixels: [width, height], alpha: null };
}
