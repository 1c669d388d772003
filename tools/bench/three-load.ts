import { readFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { type AnimationClip, Group, Loader, LoadingManager, type Object3D, Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";

export interface ThreeModel {
  root: Object3D;
  clips: AnimationClip[];
}

/**
 * A GLB, glTF, FBX or BVH file as three.js's own loader makes it. Textures are left empty, since Node cannot decode
 * them. Draco meshes are refused, since three.js decodes them only in a web worker.
 */
export async function loadWithThree(absolutePath: string): Promise<ThreeModel> {
  const bytes = await readFile(absolutePath);
  const format = extname(absolutePath).toLowerCase();
  if (format === ".bvh") return loadBvh(bytes.toString());
  return format === ".fbx" ? loadFbx(bufferOf(bytes)) : loadGltf(bufferOf(bytes), dirname(absolutePath));
}

function loadBvh(text: string): ThreeModel {
  const { skeleton, clip } = new BVHLoader().parse(text);
  return { root: new Group().add(skeleton.bones[0]), clips: [clip] };
}

class NoTextures extends Loader {
  override load(url: string): Texture {
    if (url.startsWith("blob:")) URL.revokeObjectURL(url);
    return new Texture();
  }
}

function loadFbx(buffer: ArrayBuffer): ThreeModel {
  const scope = globalThis as { window?: unknown };
  const [hadWindow, warn] = ["window" in scope, console.warn];
  // FBXLoader sizes cameras by the window, and warns of each thing that it skips.
  if (!hadWindow) scope.window = { innerWidth: 1, innerHeight: 1 };
  console.warn = () => {};
  try {
    const root = new FBXLoader(new LoadingManager().addHandler(/^/, new NoTextures())).parse(buffer, "");
    return { root, clips: root.animations };
  } finally {
    console.warn = warn;
    if (!hadWindow) delete scope.window;
  }
}

async function loadGltf(buffer: ArrayBuffer, folder: string): Promise<ThreeModel> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => fromDisk(parser, folder));
  const { scene, animations } = await loader.parseAsync(buffer, "");
  return { root: scene, clips: animations };
}

/** GLTFLoader would fetch buffers and images by URL, with browser APIs. */
function fromDisk(parser: GLTFParser, folder: string): GLTFLoaderPlugin {
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadTextureImage = async () => new Texture();
  parser.loadBuffer = async (index) => {
    const uri: string | undefined = parser.json.buffers[index].uri;
    if (uri === undefined) return loadEmbedded(index);
    if (uri.startsWith("data:")) return bufferOf(Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64"));
    return bufferOf(await readFile(join(folder, decodeURIComponent(uri))));
  };
  return { name: "from-disk" };
}

/** A large file's bytes have their buffer to themselves, and copying them would be unfair to three.js. */
function bufferOf(bytes: Uint8Array): ArrayBuffer {
  return (bytes.length === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer) as ArrayBuffer;
}
