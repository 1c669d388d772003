import { GLB_BUFFER, type GLTF, type JSONDocument } from "@gltf-transform/core";
import { decodeText } from "../../../core/decode-text.ts";
import { InputError, messageOf } from "../../../core/errors.ts";
import { sum } from "../../../math/numbers.ts";
import { checkLimit } from "../../scene/limits.ts";
import { cutShort, damaged, type Sidecars } from "../../scene/scene.ts";

type Resource = JSONDocument["resources"][string];

export const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

/**
 * A glTF or GLB file's JSON with its buffers and images. glTF-Transform would follow any path or URL and trust every
 * length, so the container is opened here, and its resources come only from `sidecars`. A missing image is empty.
 */
export async function openContainer(bytes: Uint8Array, sidecars: Sidecars, notices: string[]): Promise<JSONDocument> {
  const { text, binary } =
    decodeText(bytes.subarray(0, 4)) === "glTF" ? splitGlb(bytes) : { text: bytes, binary: null };
  const json = parseJson(decodeText(text));
  const declared = [
    sum((json.accessors ?? []).map((accessor) => accessor.count * (COMPONENTS[accessor.type] ?? 1) * 4)),
    sum((json.buffers ?? []).map((buffer) => buffer.byteLength)),
    sum((json.bufferViews ?? []).map(unpackedLength)),
  ];
  if (!declared.every((size) => size >= 0)) throw damaged("the sizes of its data are not numbers");
  checkLimit("unpackedBytes", Math.max(...declared));

  const resources: JSONDocument["resources"] = Object.create(null);
  if (binary) resources[GLB_BUFFER] = binary as Resource;
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (!uri || uri.startsWith("data:")) continue;
    const data = await sidecars(uri);
    if (!data) throw new InputError(`Its data file "${uri}" is missing from the project. Put it beside this file.`);
    if (data.length < byteLength) throw cutShort(`its data file "${uri}" has ${data.length} of ${byteLength} bytes`);
    resources[uri] = new Uint8Array(data);
  }
  for (const { uri } of json.images ?? []) {
    if (!uri || uri.startsWith("data:") || uri in resources) continue;
    const data = await sidecars(uri);
    if (!data) notices.push(`Its texture "${uri}" is not in the project, so it is drawn without it.`);
    resources[uri] = new Uint8Array(data ?? []);
  }
  return { json, resources };
}

/** The JSON alone, of a GLB that we wrote. */
export const jsonOfGlb = (bytes: Uint8Array): GLTF.IGLTF =>
  JSON.parse(decodeText(bytes.subarray(20, 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true))));

function unpackedLength(view: GLTF.IBufferView): number {
  const packed = Object.values(view.extensions ?? {}) as { count?: number; byteStride?: number }[];
  return Math.max(view.byteLength, ...packed.map(({ count = 0, byteStride = 0 }) => count * byteStride));
}

function splitGlb(bytes: Uint8Array): { text: Uint8Array; binary: Uint8Array | null } {
  if (bytes.length < 20) throw cutShort("it ends inside its header");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(4, true) !== 2) throw unsupported(view.getUint32(4, true));
  const total = view.getUint32(8, true);
  if (bytes.length < total) throw cutShort(`it has ${bytes.length} of its ${total} bytes`);
  const chunk = (at: number): Uint8Array => {
    const end = at + 8 + view.getUint32(at, true);
    if (end > bytes.length) throw damaged("a chunk runs past the end of the file");
    return bytes.subarray(at + 8, end);
  };
  const text = chunk(12);
  const next = 20 + text.length;
  // The copy aligns the data for typed arrays.
  return { text, binary: next + 8 <= total ? new Uint8Array(chunk(next)) : null };
}

function parseJson(text: string): GLTF.IGLTF {
  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(text);
  } catch (error) {
    if (!text.trimEnd().endsWith("}")) throw cutShort("its JSON stops before its end");
    throw damaged(`its JSON does not parse (${messageOf(error)})`);
  }
  if (!json?.asset?.version) throw damaged('it has no "asset" section, which every glTF file has');
  if (!String(json.asset.version).startsWith("2")) throw unsupported(json.asset.version);
  json.asset.version = "2.0";
  return json;
}

const unsupported = (version: string | number): InputError =>
  new InputError(`It is glTF version ${version}, and only version 2 can be read. Export it again as glTF 2.0.`);
