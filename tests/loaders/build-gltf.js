import { encode } from "fast-png";

export const PNG = encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) });

const COMPONENT_TYPES = { Float32Array: 5126, Int16Array: 5122 };

/** The JSON and the data of a file in which one of two nodes is animated. */
export function gltfParts({
  name = "bone",
  path = "translation",
  interpolation = "LINEAR",
  times = [0, 1],
  values = [0, 0, 0, 4, 0, 0],
  ...extra
} = {}) {
  const arrays = [Float32Array.from(times), Array.isArray(values) ? Float32Array.from(values) : values];
  const size = path === "rotation" ? 4 : 3;
  const data = Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
  const json = {
    asset: { version: "2.0" },
    // The child comes first, as glTF allows.
    nodes: [{ name }, { name: "root", children: [0] }],
    scenes: [{ nodes: [1] }],
    buffers: [{ byteLength: data.length }],
    bufferViews: arrays.map(({ byteLength }, i) => ({ buffer: 0, byteOffset: i * arrays[0].byteLength, byteLength })),
    accessors: arrays.map((array, i) => ({
      bufferView: i,
      componentType: COMPONENT_TYPES[array.constructor.name],
      normalized: array instanceof Int16Array,
      type: i ? `VEC${size}` : "SCALAR",
      count: array.length / (i ? size : 1),
    })),
    animations: [
      {
        name: "move",
        samplers: [{ input: 0, output: 1, interpolation }],
        channels: [{ sampler: 0, target: { node: 0, path } }],
      },
    ],
    ...extra,
  };
  return { json, data };
}

/** As text, with its data at `uri`, or embedded without one. */
export function gltf({ uri, ...options } = {}) {
  const { json, data } = gltfParts(options);
  json.buffers[0].uri = uri ?? `data:application/octet-stream;base64,${data.toString("base64")}`;
  return JSON.stringify(json);
}

export function glb(options) {
  const { json, data } = gltfParts(options);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (type, bytes, fill) => {
    const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
    return Buffer.concat([words(padded.length), Buffer.from(type), padded]);
  };
  const body = Buffer.concat([chunk("JSON", Buffer.from(JSON.stringify(json)), " "), chunk("BIN\0", data, 0)]);
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + body.length), body]);
}

/** Options for a file with one triangle, whose texture is at `uri`. */
export const textured = (uri) => ({
  times: [0, 1, 2],
  values: [0, 0, 0, 1, 0, 0, 0, 1, 0],
  nodes: [{ name: "bone", mesh: 0 }, { children: [0] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 1 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri }],
});

/** The image bytes that a scene's model ended up with. */
export const imagesOf = (scene) =>
  scene.model.document
    .getRoot()
    .listTextures()
    .map((texture) => texture.getImage());
