import * as avif from "@jsquash/avif/decode.js";
import * as webp from "@jsquash/webp/decode.js";
import { encode } from "fast-png";
import { WASM } from "#image-wasm";
import { lazy } from "../../core/memo.ts";

const ready = lazy(() => Promise.all([webp.init({ wasmBinary: WASM.webp }), avif.init({ wasmBinary: WASM.avif })]));

/** A WebP or AVIF image's pixels, as a PNG. */
export async function pngOf(bytes: Uint8Array, type: string): Promise<Uint8Array> {
  await ready();
  const decode = type === "image/webp" ? webp.default : avif.default;
  const { width, height, data } = (await decode(new Uint8Array(bytes).buffer)) as ImageData;
  return encode({ width, height, data });
}
