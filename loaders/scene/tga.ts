import { encode } from "fast-png";
import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { checkLimit } from "./limits.ts";

/** Game art often ships with TGA textures, which neither glTF nor a browser reads. null if it does not decode. */
export function tgaToPng(bytes: Uint8Array): Uint8Array | null {
  try {
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    checkLimit("unpackedBytes", 4 * header.getUint16(12, true) * header.getUint16(14, true));
    const { data, width = 0, height = 0 } = new TGALoader().parse(new Uint8Array(bytes).buffer);
    return encode({ data: data as Uint8Array, width, height });
  } catch {
    return null;
  }
}
