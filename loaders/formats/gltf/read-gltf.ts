import { type Document, type GLTF, ImageUtils, MathUtils, type mat4, type vec3, type vec4 } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { damaged, type Part, parentsFirst, type Scene, type SceneNode, type Sidecars } from "../../scene/scene.ts";
import { openContainer } from "./container.ts";
import { type Floats, readDocument } from "./read-document.ts";
import { readTake } from "./takes.ts";

/** Reads glTF, GLB, VRM and VRMA. */
export async function readGltf(bytes: Uint8Array, sidecars: Sidecars): Promise<Scene> {
  const notices: string[] = [];
  const container = await openContainer(bytes, sidecars, notices);
  const { json } = container;
  const listed = json.nodes ?? [];
  const parents = listed.map(() => -1);
  listed.forEach((node, parent) => {
    for (const child of node.children ?? []) {
      if (!(Number.isInteger(child) && child in parents)) throw missingNode();
      parents[child] = parent;
    }
  });
  const order = parentsFirst(parents);
  const humanoid = humanoidBones(json);
  // VRM's extensions describe the avatar, and nothing in them is needed to decode it.
  json.extensionsRequired = json.extensionsRequired?.filter((name) => !name.startsWith("VRM"));

  const { document, floats } = await readDocument(container);
  const placeOf = new Map(order.map((source, index) => [source, index]));
  const nodes = order.map(
    (source): SceneNode => ({
      name: String(listed[source].name || `node ${source}`),
      parent: placeOf.get(parents[source]) ?? -1,
      local: localOf(listed[source]),
      humanoid: humanoid.get(source),
    }),
  );
  const takes = (json.animations ?? []).flatMap((animation) => readTake(animation, floats, nodes, placeOf) ?? []);
  const parts = partsOf(json, document, floats, placeOf);
  for (const { skin } of parts) {
    for (const [i, joint] of skin?.joints.entries() ?? []) nodes[joint].bind ??= skin?.inverseBind[i].clone().invert();
  }
  dropUndrawableTextures(document, notices);
  listUnread(json, document);
  return { nodes, takes, metresPerUnit: 1, up: "y", model: parts.length > 0 ? { document, parts } : null, notices };
}

const missingNode = (): Error => damaged("it refers to a bone that is not there");

function localOf(node: GLTF.INode): number[] {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], matrix } = node;
  if (matrix) MathUtils.decompose(matrix as mat4, translation as vec3, rotation as vec4, scale as vec3);
  return [...translation, ...rotation, ...scale];
}

function partsOf(json: GLTF.IGLTF, document: Document, floats: Floats, placeOf: ReadonlyMap<number, number>): Part[] {
  const meshes = document.getRoot().listMeshes();
  return [...placeOf].flatMap(([source, index]): Part[] => {
    const node = json.nodes?.[source];
    const [mesh, skin] = [meshes[node?.mesh ?? -1], json.skins?.[node?.skin ?? -1]];
    if (!mesh) return [];
    const joints = skin?.joints.map((joint) => placeOf.get(joint) ?? -1) ?? [];
    if (joints.includes(-1)) throw missingNode();
    const matrices = floats(skin?.inverseBindMatrices ?? -1);
    const inverseBind = joints.map((_, i) => (matrices ? new Matrix4().fromArray(matrices, i * 16) : new Matrix4()));
    const skinned = skin && mesh.listPrimitives().some((primitive) => primitive.getAttribute("JOINTS_0"));
    const name = String(node?.name || mesh.getName());
    return [{ name, mesh, node: index, skin: skinned ? { joints, inverseBind } : null }];
  });
}

function dropUndrawableTextures(document: Document, notices: string[]): void {
  for (const texture of document.getRoot().listTextures()) {
    const image = texture.getImage();
    // Image bytes are passed through to reports, so a path to some other file of the project must not be taken for one.
    const type = image && image.length >= 16 ? ImageUtils.getMimeType(image) : null;
    if (type && type !== "image/ktx2") {
      texture.setMimeType(type);
      continue;
    }
    const [name, cause] = [texture.getName() || texture.getURI(), type ? "is KTX2" : "is not PNG, JPEG or WebP"];
    if (image?.length) notices.push(`Its texture "${name}" ${cause}, so it is drawn without it.`);
    texture.dispose();
  }
}

/** Keeps the names of the extensions that are lost here, as `unread` in the root's extras, for an export to tell. */
function listUnread({ extensionsUsed = [] }: GLTF.IGLTF, document: Document): void {
  const root = document.getRoot();
  const read = root.listExtensionsUsed().map(({ extensionName }) => extensionName);
  const unread = extensionsUsed.filter((name) => name === "KHR_texture_basisu" || !read.includes(name));
  root.setExtras({ ...root.getExtras(), unread });
}

type HumanBones = { bone: string; node: number }[] | Record<string, { node: number }>;

/** Node index to bone name, from VRM 0 (a list), or VRM 1 and VRMA (a map). */
function humanoidBones(json: GLTF.IGLTF): Map<number, string> {
  const extensions = (json.extensions ?? {}) as Record<string, { humanoid?: { humanBones?: HumanBones } }>;
  const bones = (extensions.VRM ?? extensions.VRMC_vrm ?? extensions.VRMC_vrm_animation)?.humanoid?.humanBones ?? [];
  if (Array.isArray(bones)) return new Map(bones.map(({ bone, node }) => [node, bone]));
  return new Map(Object.entries(bones).map(([bone, { node }]) => [node, bone]));
}
