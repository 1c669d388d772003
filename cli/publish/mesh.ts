import { prune } from "../../loaders/bake/prune.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import { MESH_PASSES, type PublishedMesh } from "../baking/mesh-passes.ts";

type Source = Omit<PublishedMesh, "document" | "extras" | "inputs">;

/** A baked mesh without the metadata of the tools that made it, but for its copyright notice. */
export async function publishedMesh(source: Source): Promise<{ glb: Uint8Array; inputs: string[] }> {
  const io = await createIO();
  const document = await io.readBinary(source.glb);
  const root = document.getRoot();
  const mesh: PublishedMesh = { ...source, document, extras: new Map(), inputs: new Set() };
  for (const node of root.listNodes()) {
    const { joint } = node.getExtras();
    if (joint !== undefined) mesh.extras.set(node, { joint });
  }
  for (const pass of MESH_PASSES.all) await pass.publishMesh?.(mesh);
  for (const edge of document.getGraph().listEdges()) edge.getChild().setExtras(mesh.extras.get(edge.getChild()) ?? {});
  prune(document);

  root.setExtras({});
  const asset: Record<string, unknown> = root.getAsset();
  for (const key of Object.keys(asset)) if (key !== "version" && key !== "copyright") delete asset[key];
  for (const extension of root.listExtensionsUsed()) if (/xmp/.test(extension.extensionName)) extension.dispose();
  // Exporters name these by their paths on the artist's machine.
  for (const each of [...root.listTextures(), ...root.listBuffers()])
    each.setName(each.getName().replace(/^.*[\\/]/, ""));
  return { glb: await io.writeBinary(document), inputs: [...mesh.inputs] };
}
