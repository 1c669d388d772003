// glTF-Transform makes a node of its graph for every channel, sampler and accessor. A pack of clips has tens of
// thousands, which take several times longer to build and dispose of than all the rest of a bake. So the document gets
// only the meshes and materials, which are all that is written out again, and keys are read where they lie.
import {
  type Accessor,
  ComponentTypeToTypedArray,
  type Document,
  Extension,
  type GLTF,
  type JSONDocument,
  MathUtils,
  type ReaderContext,
} from "@gltf-transform/core";
import { InputError } from "../../../core/errors.ts";
import { COMPONENTS } from "./container.ts";
import { createIO } from "./io.ts";

const LEFT_OUT = { animations: [], cameras: [], nodes: [], skins: [], scenes: [], scene: undefined };

/** An accessor's numbers, by its index in the file; null where there is none. */
export type Floats = (accessor: number) => Float32Array | null;

/** The file's meshes and materials, and the way to the numbers that its animations and skins refer to. */
export async function readDocument({ json, resources }: JSONDocument): Promise<{ document: Document; floats: Floats }> {
  const inPlace = keysInPlace(json);
  // The reader passes over holes, and the other accessors keep their indices.
  const accessors: GLTF.IAccessor[] = [];
  json.accessors?.forEach((accessor, index) => {
    if (!inPlace.has(index)) accessors[index] = accessor;
  });
  const extensionsUsed = [...(json.extensionsUsed ?? []), ContextTap.EXTENSION_NAME];
  const io = (await createIO(json.extensionsUsed)).registerExtensions([ContextTap]);
  const document = await io
    .readJSON({ json: { ...json, ...LEFT_OUT, accessors, extensionsUsed }, resources })
    .catch((error: Error) => {
      const extension = /required extension, "(.*)"/.exec(error.message)?.[1];
      throw extension ? new InputError(`It needs the glTF extension ${extension}. Export it without that.`) : error;
    });
  const tap = document.createExtension(ContextTap);
  const { views, decoded } = tap;
  tap.dispose();
  const floats: Floats = (index) => {
    const accessor = inPlace.get(index);
    if (accessor) return floatsAt(views[accessor.bufferView as number], accessor);
    return decoded[index] ? floatsOf(decoded[index]) : null;
  };
  return { document, floats };
}

/** An accessor's numbers, with quantized integers turned back into the fractions that they stand for. */
export const floatsOf = (accessor: Accessor): Float32Array =>
  asFloats(accessor.getArray() ?? [], accessor.getComponentType(), accessor.getNormalized());

/** Only an extension is shown the buffer views, once data URIs and meshopt are decoded. */
class ContextTap extends Extension {
  static override readonly EXTENSION_NAME = "GAITBENCH_context";
  override readonly extensionName = ContextTap.EXTENSION_NAME;
  views: Uint8Array[] = [];
  decoded: Accessor[] = [];

  override read(context: ReaderContext): this {
    [this.views, this.decoded] = [context.bufferViews, context.accessors];
    return this;
  }

  override write(): this {
    return this;
  }
}

/** The accessors of keys that no mesh shares, and that lie in one piece. Sparse and strided ones are left to the library. */
function keysInPlace(json: GLTF.IGLTF): Map<number, GLTF.IAccessor> {
  const found = new Map<number, GLTF.IAccessor>();
  const consider = (index: number): void => {
    const accessor = json.accessors?.[index];
    const view = accessor && json.bufferViews?.[accessor.bufferView ?? -1];
    if (!view || accessor.sparse) return;
    const bytes = COMPONENTS[accessor.type] * ComponentTypeToTypedArray[accessor.componentType]?.BYTES_PER_ELEMENT;
    const fits = (accessor.byteOffset ?? 0) + accessor.count * bytes <= view.byteLength;
    if (fits && (view.byteStride ?? bytes) === bytes) found.set(index, accessor);
  };
  for (const { samplers } of json.animations ?? [])
    for (const { input, output } of samplers ?? []) [input, output].forEach(consider);
  for (const { attributes, indices, targets } of json.meshes?.flatMap((mesh) => mesh.primitives ?? []) ?? []) {
    for (const index of [attributes ?? {}, ...(targets ?? [])].flatMap(Object.values)) found.delete(index);
    found.delete(indices ?? -1);
  }
  return found;
}

function floatsAt(view: Uint8Array, accessor: GLTF.IAccessor): Float32Array {
  const { componentType, normalized = false } = accessor;
  const Numbers = ComponentTypeToTypedArray[componentType] as Float32ArrayConstructor;
  const [from, length] = [view.byteOffset + (accessor.byteOffset ?? 0), accessor.count * COMPONENTS[accessor.type]];
  const numbers =
    from % Numbers.BYTES_PER_ELEMENT === 0
      ? new Numbers(view.buffer, from, length)
      : new Numbers(view.buffer.slice(from, from + length * Numbers.BYTES_PER_ELEMENT));
  return asFloats(numbers, componentType, normalized);
}

function asFloats(numbers: ArrayLike<number>, type: GLTF.AccessorComponentType, normalized: boolean): Float32Array {
  if (numbers instanceof Float32Array) return numbers;
  const floats = new Float32Array(numbers);
  if (normalized) for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type);
  return floats;
}
