import type { Texture } from "@gltf-transform/core";
import { encode } from "fast-png";
import { InputError } from "../../core/errors.ts";
import { decodeImage } from "./decode-image.ts";

/** Turns a WebP or AVIF texture into a PNG. */
export async function toPng(texture: Texture): Promise<void> {
  const type = texture.getMimeType();
  try {
    const { width, height, data } = await decodeImage(texture.getImage() ?? new Uint8Array(), type);
    texture.setImage(encode({ width, height, data })).setMimeType("image/png").setURI("");
  } catch {
    const name = texture.getName() || texture.getURI();
    throw new InputError(`The texture "${name}" is a damaged ${type}. Save it again, or as PNG.`);
  }
}
