import * as avif from "@jsquash/avif/decode.js";
import * as jpeg from "@jsquash/jpeg/decode.js";
import * as png from "@jsquash/png/decode.js";
import * as webp from "@jsquash/webp/decode.js";
import { WASM } from "#image-wasm";
import { lazy } from "../../core/memo.ts";

type Decode = (bytes: ArrayBuffer) => Promise<ImageData | null>;

/** A decoder prints what it finds odd in a file, which is nothing that a user can act on. */
const quietly = (wasmBinary: Uint8Array) => ({ wasmBinary, print() {}, printErr() {} });

const DECODERS: Record<string, () => Promise<Decode>> = {
  "image/png": lazy(() => png.init(WASM.png).then(() => png.default)),
  "image/jpeg": lazy(() => jpeg.init(quietly(WASM.jpeg)).then(() => jpeg.default)),
  "image/webp": lazy(() => webp.init(quietly(WASM.webp)).then(() => webp.default)),
  "image/avif": lazy(() => avif.init(quietly(WASM.avif)).then(() => avif.default)),
};

/** A texture's RGBA pixels. It throws for a damaged one, and for any other type. */
export async function decodeImage(bytes: Uint8Array, mimeType: string): Promise<ImageData> {
  const image = await (await DECODERS[mimeType]())(new Uint8Array(bytes).buffer);
  if (!image) throw new Error(`It is no ${mimeType}.`);
  return image;
}
