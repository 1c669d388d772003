import type { Rig } from "../../animation/rig.ts";
import { type Label, readCatalogue } from "../../features/wardrobe/fitting/catalogue.ts";
import { wear } from "../../features/wardrobe/fitting/wear.ts";
import { prune } from "../../loaders/bake/prune.ts";
import { jsonOfGlb } from "../../loaders/formats/gltf/container.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import type { Project } from "../../project/file/schema.ts";

type Dressing = Pick<NonNullable<Project["characters"]>[string], "outfit" | "outfits" | "parts">;

/**
 * A baked mesh without the metadata of the tools that made it, but for its copyright notice. Of the wardrobe's files
 * that `isShared` with other characters, it keeps the pieces that one of its own outfits wears.
 */
export async function publishedMesh(
  glb: Uint8Array,
  rig: Rig,
  { outfit, outfits = {}, parts = {} }: Dressing,
  isShared: (file: string) => boolean,
): Promise<{ glb: Uint8Array; wardrobe: string[] }> {
  const catalogue = readCatalogue(jsonOfGlb(glb), rig, parts);
  const worn = [outfit, ...Object.values(outfits)].flatMap((each) => {
    // What a hat or `hides` takes off is still named by the outfit.
    const unhidden = wear({ ...catalogue, hatHair: [] }, { outfit: each });
    return [...wear(catalogue, { outfit: each, parts }).on, ...unhidden.on].map(({ node }) => node);
  });
  const io = await createIO();
  const document = await io.readBinary(glb);
  const root = document.getRoot();
  const wardrobe = new Set<string>();
  const nodes = root.listNodes();
  const labels = nodes.map((node) => node.getExtras() as { joint?: number; piece?: Label });
  const exported = root.listMeshes().filter((mesh) => mesh.getExtras().worn === true);

  for (const edge of document.getGraph().listEdges()) edge.getChild().setExtras({});
  for (const mesh of exported) mesh.setExtras({ worn: true });
  for (const [i, { joint, piece }] of labels.entries()) {
    // The node stays, since covers go by its neighbours' indices.
    if (piece && isShared(piece.file) && !worn.includes(i)) nodes[i].setMesh(null).setSkin(null).setName("");
    else if (piece) {
      wardrobe.add(piece.file);
      nodes[i].setExtras({ piece });
    } else if (joint !== undefined) nodes[i].setExtras({ joint });
  }
  const problems = catalogue.problems.filter(({ file }) => wardrobe.has(file) || !isShared(file));
  if (problems.length > 0) root.getDefaultScene()?.setExtras({ problems });
  prune(document);

  root.setExtras({});
  const asset: Record<string, unknown> = root.getAsset();
  for (const key of Object.keys(asset)) if (key !== "version" && key !== "copyright") delete asset[key];
  for (const extension of root.listExtensionsUsed()) if (/xmp/.test(extension.extensionName)) extension.dispose();
  // Exporters name these by their paths on the artist's machine.
  for (const each of [...root.listTextures(), ...root.listBuffers()])
    each.setName(each.getName().replace(/^.*[\\/]/, ""));
  return { glb: await io.writeBinary(document), wardrobe: [...wardrobe] };
}
