import { Document, ImageUtils, type Material } from "@gltf-transform/core";
import { type BufferGeometry, Color, Mesh, SRGBColorSpace } from "three";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { decodeText } from "../../../core/decode-text.ts";
import { InputError } from "../../../core/errors.ts";
import { damaged, type Sidecars } from "../../../loaders/scene/scene.ts";
import { tgaToPng } from "../../../loaders/scene/tga.ts";
import { clamp } from "../../../math/numbers.ts";
import type { Shape } from "./shapes.ts";

const DEFAULT_COLOUR = [0.8, 0.8, 0.8];

/** three.js takes only a line feed for the end of a line, and drops what follows a decimal comma. */
const textOf = (bytes: Uint8Array): string =>
  decodeText(bytes)
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t]*(v[nt]?|Kd)[ \t].*/gim, (line) => line.replace(/(?<=\d),(?=\d)/g, "."));

/** An OBJ file's objects. One without a material wears the PNG of its own name, `ownTexture`, if that is there. */
export async function readObj(
  bytes: Uint8Array,
  sidecars: Sidecars,
  ownTexture: string,
  notices: string[],
): Promise<Shape[]> {
  const text = textOf(bytes);
  if (!/^[ \t]*f\s/m.test(text)) throw new InputError("It has no faces, or is not an OBJ file. Export it again.");
  // OBJLoader logs every line that it has no use for.
  const group = new OBJLoader().parse(text.replace(/^(?![ \t]*(v[nt]?|f|o|g|s|usemtl)\s).*$/gm, ""));
  const library = /^[ \t]*mtllib[ \t]+(\S(?:.*\S)?)/m.exec(text)?.[1];
  const source = library === undefined ? null : await sidecars(library);
  if (library && !source)
    notices.push(`Its materials, "${library}", are not in the project, so it is drawn without them.`);
  // MTLLoader wants three numbers, and one stands for a grey.
  const definitions = source ? textOf(source).replace(/^([ \t]*Kd)([ \t]+\S+)[ \t]*$/gim, "$1$2$2$2") : "";
  const { materialsInfo } = new MTLLoader().parse(definitions, "");

  const document = new Document();
  const materials = new Map<string, Material>();
  const materialOf = async (name: string): Promise<Material> => {
    const { kd: written, map_kd } = materialsInfo[name] ?? {};
    const kd = written?.every(Number.isFinite) ? written.map((part) => clamp(part, 0, 1)) : null;
    if (written && !kd) notices.push(`The Kd of its material "${name}" is not a colour, so it is passed over.`);
    // Options such as "-s 1 1 1" come before the path.
    const path = map_kd?.replace(/^(-\w+(\s+(-?[\d.]+|on|off))+\s+)+/, "");
    const found = path || !kd ? await sidecars(path ?? ownTexture) : null;
    const image = found && /\.tga$/i.test(path ?? "") ? tgaToPng(found) : found;
    const type = image && ImageUtils.getMimeType(image);
    if (path && !type)
      notices.push(`Its texture "${path}" is not in the project as PNG, JPEG or TGA, so it is drawn without it.`);
    const [r, g, b] = type ? [1, 1, 1] : (kd ?? DEFAULT_COLOUR);
    return document
      .createMaterial(name)
      .setBaseColorFactor([...(new Color().setRGB(r, g, b, SRGBColorSpace).toArray() as [number, number, number]), 1])
      .setBaseColorTexture(type ? document.createTexture().setImage(new Uint8Array(image)).setMimeType(type) : null)
      .setDoubleSided(true)
      .setMetallicFactor(0)
      .setRoughnessFactor(0.8);
  };

  const shapes: Shape[] = [];
  for (const mesh of group.children) {
    if (!(mesh instanceof Mesh)) continue;
    const whole: BufferGeometry = mesh.geometry;
    if (!whole.attributes.position.array.every(Number.isFinite))
      throw damaged("a face refers to a vertex that is not there");
    const { uv } = whole.attributes;
    // glTF's texture origin is the top left, and OBJ's the bottom left.
    for (let i = 0; i < (uv?.count ?? 0); i++) uv.setY(i, 1 - uv.getY(i));
    const sheets: Shape["sheets"] = [];
    for (const [i, { name }] of [mesh.material].flat().entries()) {
      const { start = 0, count = whole.attributes.position.count } = whole.groups[i] ?? {};
      const geometry = whole.clone().setIndex(Array.from({ length: count }, (_, corner) => start + corner));
      geometry.clearGroups();
      if (!materials.has(name)) materials.set(name, await materialOf(name));
      sheets.push({ geometry: mergeVertices(geometry, 1e-6), material: materials.get(name) ?? null });
    }
    shapes.push({ name: mesh.name, sheets });
  }
  return shapes;
}

/** Each object's vertices in the order of its `v` lines, which OBJLoader loses and a morph target needs. */
export function readObjPoints(bytes: Uint8Array): Document {
  const document = new Document();
  const scene = document.createScene();
  for (const object of textOf(bytes).split(/^(?=o\s)/m)) {
    const points = [...object.matchAll(/^[ \t]*v\s+(\S+)\s+(\S+)\s+(\S+)/gm)].flatMap((match) =>
      match.slice(1).map(Number),
    );
    if (points.length === 0) continue;
    const name = /^o\s+(.*\S)/.exec(object)?.[1] ?? "";
    const positions = document.createAccessor().setType("VEC3").setArray(Float32Array.from(points));
    const mesh = document.createMesh(name).addPrimitive(document.createPrimitive().setAttribute("POSITION", positions));
    scene.addChild(document.createNode(name).setMesh(mesh));
  }
  return document;
}
