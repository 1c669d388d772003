import type { EncodedImage, Surface } from "./surfaces.ts";

/** Linear RGBA. */
export interface Texels {
  width: number;
  height: number;
  data: Float32Array;
}

/** Texels across. A picture is smaller than this, so more would only sparkle. */
const WIDEST = 512;

export const GAMMA = 2.2;

/** Each image once. One that is damaged is left out, and its surface keeps its plain colour. */
export async function decodeTextures(surfaces: readonly Surface[]): Promise<Map<EncodedImage, Texels>> {
  const decoded = new Map<EncodedImage, Texels>();
  for (const image of new Set(surfaces.flatMap(({ texture }) => texture?.image ?? []))) {
    const { decodeImage } = await import("../gltf/decode-image.ts");
    const pixels = await decodeImage(image.bytes, image.mimeType).catch(() => null);
    if (pixels) decoded.set(image, reduce(pixels));
  }
  return decoded;
}

function reduce(image: ImageData): Texels {
  const linear = Float32Array.from({ length: 256 }, (_, level) => (level / 255) ** GAMMA);
  const [width, height] = [Math.min(WIDEST, image.width), Math.min(WIDEST, image.height)];
  const data = new Float32Array(4 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const row = Math.floor(((y + 0.5) * image.height) / height);
      const from = 4 * (row * image.width + Math.floor(((x + 0.5) * image.width) / width));
      const to = 4 * (y * width + x);
      for (let k = 0; k < 3; k++) data[to + k] = linear[image.data[from + k]];
      data[to + 3] = image.data[from + 3] / 255;
    }
  return { width, height, data };
}
