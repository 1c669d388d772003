import { type Accessor, Document, type Mesh as GltfMesh } from "@gltf-transform/core";
import {
  type BufferGeometry,
  type Group,
  Loader,
  LoadingManager,
  Mesh,
  type Object3D,
  SkinnedMesh,
  Texture,
} from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import type { Part, Scene, Sidecars } from "../../scene/scene.ts";
import { accessorOf } from "../gltf/io.ts";
import { addBlendShapes } from "./blend-shapes.ts";
import { cornerOrder, inOrder } from "./corner-order.ts";
import { type MaterialMaker, materialMaker } from "./materials.ts";
import { arrayOf, type FbxObject, sourcesOf } from "./records.ts";

export interface MeshContext {
  objects: ReadonlyMap<number, FbxObject>;
  /** Scene node by FBX id. */
  indexOf: ReadonlyMap<number, number>;
  sidecars: Sidecars;
  notices: string[];
}

const ATTRIBUTES = [
  ["position", "POSITION", "VEC3"],
  ["normal", "NORMAL", "VEC3"],
  ["uv", "TEXCOORD_0", "VEC2"],
  ["color", "COLOR_0", "VEC3"],
  ["skinIndex", "JOINTS_0", "VEC4"],
  ["skinWeight", "WEIGHTS_0", "VEC4"],
] as const;

/** The file's meshes as a glTF document, which is how every model is kept. */
export async function readMeshes(file: ArrayBuffer, context: MeshContext): Promise<Scene["model"]> {
  const document = new Document();
  document.createBuffer();
  const makeMaterial = materialMaker(document, context);
  const nodeOf = (object: Object3D | undefined): number => context.indexOf.get(idOf(object)) ?? 0;
  const parts: Part[] = [];
  for (const mesh of loadFbx(file).getObjectsByProperty("isMesh", true)) {
    if (!(mesh instanceof Mesh) || !mesh.geometry.attributes.position?.count) continue;
    const skeleton = mesh instanceof SkinnedMesh && mesh.skeleton?.bones.length ? mesh.skeleton : null;
    parts.push({
      name: mesh.userData.originalName ?? mesh.name,
      mesh: await convert(document, mesh, skeleton !== null, makeMaterial, context),
      node: nodeOf(mesh),
      skin: skeleton && {
        joints: Array.from(skeleton.bones, nodeOf),
        inverseBind: skeleton.boneInverses.map((inverse) => inverse.clone().multiply((mesh as SkinnedMesh).bindMatrix)),
      },
    });
  }
  return parts.length > 0 ? { document, parts } : null;
}

const idOf = (object: Object3D | undefined): number => (object as { ID?: number } | undefined)?.ID ?? -1;

/** Gives FBXLoader empty textures, so that it fetches nothing. Their images are found afterwards, by id. */
class NoTextures extends Loader {
  override load(url: string): Texture {
    if (url.startsWith("blob:")) URL.revokeObjectURL(url);
    return new Texture();
  }
}

/** FBXLoader's own reading of a file, without its textures. */
export function loadFbx(file: ArrayBuffer): Group {
  const scope = globalThis as { window?: unknown };
  const [hadWindow, warn] = ["window" in scope, console.warn];
  // FBXLoader sizes cameras by the window, and warns of things that do not matter here. It is synchronous, so
  // nothing else sees these two changes.
  if (!hadWindow) scope.window = { innerWidth: 1, innerHeight: 1 };
  console.warn = () => {};
  try {
    const manager = new LoadingManager().addHandler(/^/, new NoTextures());
    return new FBXLoader(manager).parse(file, "");
  } finally {
    console.warn = warn;
    if (!hadWindow) delete scope.window;
  }
}

async function convert(
  document: Document,
  mesh: Mesh,
  skinned: boolean,
  makeMaterial: MaterialMaker,
  { objects, notices }: MeshContext,
): Promise<GltfMesh> {
  const { geometry } = mesh;
  if (!geometry.attributes.normal) geometry.computeVertexNormals();
  const model = objects.get(idOf(mesh));
  const source = model && sourcesOf(model, "Geometry")[0];
  const points = source ? arrayOf(source.record, "Vertices") : new Float64Array();
  const order = cornerOrder(geometry.attributes.position.array, points);
  const vertexOf = new Uint32Array(order.length);
  for (const [vertex, corner] of order.entries()) vertexOf[corner] = vertex;
  const accessors = new Map<string, Accessor>();
  for (const [name, semantic, type] of ATTRIBUTES) {
    const array = geometry.attributes[name]?.array as Float32Array | undefined;
    if (!array || (name.startsWith("skin") && !skinned)) continue;
    // glTF's texture origin is the top left, and FBX's the bottom left.
    const data = name === "uv" ? array.map((value, i) => (i % 2 ? 1 - value : value)) : array;
    const sorted = inOrder(data, geometry.attributes[name].itemSize, order);
    accessors.set(semantic, accessorOf(document, type, sorted));
  }
  const result = document.createMesh(mesh.name);
  const materials = [mesh.material].flat();
  for (const [index, corners] of cornersByMaterial(geometry)) {
    const primitive = document.createPrimitive().setMaterial(await makeMaterial(materials[index] ?? materials[0]));
    for (const [semantic, accessor] of accessors) primitive.setAttribute(semantic, accessor);
    const indices = Uint32Array.from(corners, (corner) => vertexOf[corner]);
    result.addPrimitive(primitive.setIndices(accessorOf(document, "SCALAR", indices)));
  }
  const shapes = (geometry.morphAttributes.position ?? []).map(({ name, array }) => ({
    name,
    offsets: inOrder(array as Float32Array, 3, order),
  }));
  addBlendShapes(document, result, shapes, source, notices);
  return result;
}

/** FBXLoader starts a group at every change of material, which can be hundreds of draw calls. */
function cornersByMaterial(geometry: BufferGeometry): Map<number, number[]> {
  const whole = { start: 0, count: geometry.attributes.position.count, materialIndex: 0 };
  const corners = new Map<number, number[]>();
  for (const { start, count, materialIndex = 0 } of geometry.groups.length > 0 ? geometry.groups : [whole]) {
    const list = corners.get(materialIndex) ?? [];
    for (let i = start; i < start + count; i++) list.push(i);
    if (list.length > 0) corners.set(materialIndex, list);
  }
  return corners;
}
