import type { Texture } from "@gltf-transform/core";
import * as avif from "@jsquash/avif/decode.js";
import * as webp from "@jsquash/webp/decode.js";
import { encode } from "fast-png";
import { WASM } from "#image-wasm";
import { InputError } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";

const ready = lazy(() => Promise.all([webp.init({ wasmBinary: WASM.webp }), avif.init({ wasmBinary: WASM.avif })]));

/** Turns a WebP or AVIF texture into a PNG. */
export async function toPng(texture: Texture): Promise<void> {
  const type = texture.getMimeType();
  try {
    await ready();
    const decode = type === "image/webp" ? webp.default : avif.default;
    const { width, height, data } = (await decode(new Uint8Array(texture.getImage() ?? []).buffer)) as ImageData;
    texture.setImage(encode({ width, height, data })).setMimeType("image/png").setURI("");
  } catch {
    const name = texture.getName() || texture.getURI();
    throw new InputError(`The texture "${name}" is a damaged ${type}. Save it again, or as PNG.`);
  }
}
