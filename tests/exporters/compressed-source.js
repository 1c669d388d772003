import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import * as avif from "@jsquash/avif/encode.js";
import * as webp from "@jsquash/webp/encode.js";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { exportGltf } from "../../exporters/gltf/export-gltf.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import { loadCharacter } from "../support/characters.js";

/** An image with every channel in use, and colour under its clear pixels. */
export const PIXELS = {
  width: 8,
  height: 4,
  data: Uint8ClampedArray.from({ length: 8 * 4 * 4 }, (_, i) => (i === 3 ? 0 : (37 * i + 11) % 256)),
};

const wasm = (path) =>
  WebAssembly.compile(readFileSync(createRequire(import.meta.url).resolve(`@jsquash/${path}.wasm`)));

/** The demo as an optimiser would leave it: quantized, packed by meshopt, with WebP, AVIF and material extensions. */
export async function compressedDemo(change = () => {}) {
  await webp.init(await wasm("webp/codec/enc/webp_enc_simd"));
  await avif.init(await wasm("avif/codec/enc/avif_enc"));
  await MeshoptEncoder.ready;
  const io = (await createIO()).registerDependencies({ "meshopt.encoder": MeshoptEncoder });
  const document = await io.readBinary(
    (await exportGltf({ character: await loadCharacter(), settings: {} }))["Pip.glb"],
  );
  const root = document.getRoot();
  const use = (name) => document.createExtension(ALL_EXTENSIONS.find((each) => each.EXTENSION_NAME === name));
  for (const name of ["KHR_mesh_quantization", "EXT_meshopt_compression", "EXT_texture_webp", "EXT_texture_avif"])
    use(name).setRequired(true);
  const texture = (name, type, bytes) => document.createTexture(name).setMimeType(type).setImage(new Uint8Array(bytes));
  const material = document
    .createMaterial("badge")
    .setBaseColorTexture(texture("colour", "image/webp", await webp.default(PIXELS, { lossless: 1, exact: 1 })))
    .setOcclusionTexture(texture("shade", "image/avif", await avif.default(PIXELS, { lossless: true })))
    .setExtension("KHR_materials_clearcoat", use("KHR_materials_clearcoat").createClearcoat().setClearcoatFactor(1))
    .setExtension("KHR_materials_iridescence", use("KHR_materials_iridescence").setRequired(true).createIridescence());
  const accessor = (type, array, normalized = true) =>
    document.createAccessor().setType(type).setArray(array).setNormalized(normalized).setBuffer(root.listBuffers()[0]);
  // A rigid mesh, whose vertices an export does not otherwise touch.
  const badge = document
    .createPrimitive()
    .setMaterial(material)
    .setAttribute("POSITION", accessor("VEC3", Int16Array.of(0, 0, 0, 3277, 0, 0, 0, 3277, 0)))
    .setAttribute("NORMAL", accessor("VEC3", Int8Array.of(0, 9, 126, 0, 9, 126, 0, 9, 126)))
    .setAttribute("TEXCOORD_0", accessor("VEC2", Uint16Array.of(0, 0, 1, 0, 0, 1), false));
  const hips = root.listNodes().find((node) => node.getExtras().joint === 0);
  hips.addChild(document.createNode("Badge").setMesh(document.createMesh("Badge").addPrimitive(badge)));
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    const normals = primitive.getAttribute("NORMAL");
    if (normals?.getArray() instanceof Float32Array)
      normals.setArray(Int8Array.from(normals.getArray(), (x) => Math.round(127 * x))).setNormalized(true);
  }
  change(document);
  return io.writeBinary(document);
}
