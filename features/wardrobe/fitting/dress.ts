import type { Material, Node, Primitive } from "@gltf-transform/core";
import { Color } from "three";
import type { ExportedMesh } from "../../../exporters/gltf/export-passes.ts";
import { range } from "../../../math/numbers.ts";
import { surfaceId } from "./catalogue.ts";
import { coveredVertices, isHidden, wornBy } from "./wear.ts";

/** Leaves only what is worn in a character's document, with no skin under it. It must be pruned afterwards. */
export function dress({ document, joints, file, appearance }: ExportedMesh): void {
  const { on, off, covers } = wornBy(file, appearance);
  const nodes = document.getRoot().listNodes();
  for (const { node, hung, tint, tinted } of on) {
    nodes[node].setExtras({});
    if (hung) joints[hung.joint].addChild(nodes[node].setMatrix(hung.matrix.toArray()));
    if (!tint) continue;
    // Other meshes may share the material.
    const copies = new Map<Material | null, Material>();
    for (const primitive of primitivesOf(nodes[node]).filter((_, i) => tinted[i])) {
      const source = primitive.getMaterial();
      const material = copies.get(source) ?? source?.clone() ?? document.createMaterial();
      const { r, g, b } = new Color(tint);
      copies.set(source, material.setBaseColorFactor([r, g, b, material.getAlpha()]));
      primitive.setMaterial(material);
    }
  }
  nodes.forEach((node, index) => {
    primitivesOf(node).forEach((primitive, i) => {
      const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
      const covered = coveredVertices(covers, surfaceId(index, i), count);
      if (!covered) return;
      const corners = Uint32Array.from(primitive.getIndices()?.getArray() ?? range(count));
      const drawn = corners.filter((_, at) => !isHidden(covered, corners, at - (at % 3)));
      // glTF allows no empty primitive, and no mesh without one.
      if (drawn.length === 0) primitive.dispose();
      else
        primitive.setIndices(document.createAccessor().setArray(drawn).setBuffer(document.getRoot().listBuffers()[0]));
    });
    if (node.getMesh() && primitivesOf(node).length === 0) node.dispose();
  });
  for (const { node } of off) nodes[node].dispose();
  // So that all of it is on when the export is opened, whatever its name or place suggests.
  for (const mesh of document.getRoot().listMeshes()) mesh.setExtras({ ...mesh.getExtras(), worn: true });
  document.getRoot().getDefaultScene()?.setExtras({});
}

const primitivesOf = (node: Node): Primitive[] => node.getMesh()?.listPrimitives() ?? [];
