import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const read = (path: string): Uint8Array => readFileSync(createRequire(import.meta.url).resolve(path));

/** The image decoders' WebAssembly, which they would try to fetch. This is `#image-wasm` where the source runs unbundled, as in tests. */
export const WASM = {
  png: read("@jsquash/png/codec/pkg/squoosh_png_bg.wasm"),
  jpeg: read("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm"),
  webp: read("@jsquash/webp/codec/dec/webp_dec.wasm"),
  avif: read("@jsquash/avif/codec/dec/avif_dec.wasm"),
};
