import { BoxGeometry, Matrix4, Mesh, Scene, Vector3 } from "three";
import { OBJExporter } from "three/addons/exporters/OBJExporter.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { readCatalogue } from "../../../features/wardrobe/fitting/catalogue.ts";
import { stockBody } from "../../../features/wardrobe/fitting/stock.ts";
import { boundOf, merged } from "../../../features/wardrobe/fitting/surfaces.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { sidecarsOf } from "../../../loaders/scene/sidecars.ts";

/** The text of an OBJ file with these geometries, by name. */
export function objOf(geometries, matrix = new Matrix4()) {
  const scene = new Scene();
  for (const [name, geometry] of Object.entries(geometries))
    scene.add(Object.assign(new Mesh(geometry.clone().applyMatrix4(matrix)), { name }));
  return new OBJExporter().parse(scene);
}

export const box = (size, centre) => new BoxGeometry(...size).translate(...centre);

/** What a tailor needs of a character: where its joints are bound, and `shell`, which cuts cloth from its skin. */
export async function dummyOf({ body, rig }) {
  const bound = boundOf(await (await createIO()).readBinary(body.mesh.glb));
  const worn = readCatalogue(jsonOfGlb(body.mesh.glb), rig, {}).slots.flatMap(({ choices }) => choices);
  const own = bound.surfaces.filter(
    ({ node }) => !worn.some(({ pieces }) => pieces.some((each) => each.node === node)),
  );
  const skin = merged(own.map(({ geometry }) => geometry));
  const at = (joint) => new Vector3().setFromMatrixPosition(bound.frames[joint]);
  function shell(keep, gap) {
    const cloth = skin.toNonIndexed();
    const { position, normal } = cloth.attributes;
    const corners = [];
    const point = (i) => new Vector3().fromBufferAttribute(position, i);
    for (let i = 0; i < position.count; i += 3)
      if ([0, 1, 2].every((k) => keep(point(i + k)))) corners.push(i, i + 1, i + 2);
    for (let i = 0; i < position.array.length; i++) position.array[i] += gap * rig.height * normal.array[i];
    return mergeVertices(cloth.deleteAttribute("skinIndex").deleteAttribute("skinWeight").setIndex(corners));
  }
  return { at, shell };
}

/** Fits files, by their paths under `wardrobe/`, to a character: its GLB, and what it can then wear. */
export async function stock({ body, rig }, texts, parts = {}) {
  const bytesOf = (path) => {
    const text = texts[path.replace("wardrobe/", "")];
    return text === undefined ? null : new TextEncoder().encode(text);
  };
  const paths = Object.keys(texts).map((name) => `wardrobe/${name}`);
  const folder = { read: async (path) => bytesOf(path), list: async () => paths };
  const files = paths
    .filter((file) => !file.endsWith(".mtl"))
    .map((file) => ({ file, read: () => bytesOf(file), sidecars: sidecarsOf(file, folder) }));
  const glb = await stockBody(body, body.mesh.glb, files, parts);
  return { glb, catalogue: readCatalogue(jsonOfGlb(glb), rig, parts) };
}
