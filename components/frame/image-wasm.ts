import avif from "@jsquash/avif/codec/dec/avif_dec.wasm";
import webp from "@jsquash/webp/codec/dec/webp_dec.wasm";

/** The image decoders' WebAssembly, which they would try to fetch. This is `#image-wasm` in a bundle. */
export const WASM = { webp, avif };
