import avif from "@jsquash/avif/codec/dec/avif_dec.wasm";
import jpeg from "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm";
// @ts-expect-error: its own types are of the running module, and the bundler gives its bytes.
import png from "@jsquash/png/codec/pkg/squoosh_png_bg.wasm";
import webp from "@jsquash/webp/codec/dec/webp_dec.wasm";

/** The image decoders' WebAssembly, which they would try to fetch. This is `#image-wasm` in a bundle. */
export const WASM = { png, jpeg, webp, avif };
