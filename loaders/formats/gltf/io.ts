import { type Accessor, type Document, type GLTF, Logger, type TypedArray, WebIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { lazy } from "../../../core/memo.ts";

let dracoWasm: Uint8Array | undefined;
let draco: Promise<unknown> | undefined;
const meshopt = lazy(() => import("meshoptimizer/decoder"));

/** In a browser, Draco's decoder cannot find its own WebAssembly, so the worker hands it over. */
export function provideDracoWasm(wasm: Uint8Array): void {
  dracoWasm = wasm;
}

/** A reader and writer for documents in memory, with the decoders that `extensions` call for. It fetches nothing. */
export async function createIO(extensions: readonly string[] = []): Promise<WebIO> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  if (extensions.some((name) => /draco/.test(name))) {
    draco ??= import("draco3dgltf").then((module) => module.default.createDecoderModule({ wasmBinary: dracoWasm }));
    io.registerDependencies({ "draco3d.decoder": await draco });
  }
  if (extensions.some((name) => /meshopt/.test(name))) {
    const { MeshoptDecoder } = await meshopt();
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  return io;
}

/** A new accessor in the document's first buffer. */
export const accessorOf = (document: Document, type: GLTF.AccessorType, values: TypedArray): Accessor =>
  document.createAccessor().setType(type).setArray(values).setBuffer(document.getRoot().listBuffers()[0]);
