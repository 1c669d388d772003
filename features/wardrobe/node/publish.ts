import type { PublishedMesh } from "../../../cli/baking/mesh-passes.ts";
import { jsonOfGlb } from "../../../loaders/formats/gltf/container.ts";
import { appearanceOf } from "../../../project/file/appearance.ts";
import { type Label, readCatalogue } from "../fitting/catalogue.ts";
import { wear } from "../fitting/wear.ts";
import { wardrobeFiles } from "./wardrobes.ts";

/** Of the wardrobe's files that are shared with other characters, a report keeps the pieces that one of its own outfits wears. */
export async function publishWardrobe(mesh: PublishedMesh): Promise<void> {
  const { location, project, character, others, glb, document, extras, inputs } = mesh;
  const dressed = others.flatMap(({ body }) => (body.mesh && !body.standalone ? body.file : []));
  const theirs = new Set(await wardrobeFiles(location.root, dressed, project.ignore));
  // Nothing is known of a single file's neighbours.
  const isShared = (file: string): boolean => location.file !== null || theirs.has(file);
  const { outfit, outfits = {}, parts = {} } = appearanceOf(project, character.name);
  const catalogue = readCatalogue(jsonOfGlb(glb), character.rig, parts);
  const worn = [outfit, ...Object.values(outfits)].flatMap((each) => {
    // What a hat or `hides` takes off is still named by the outfit.
    const unhidden = wear({ ...catalogue, hatHair: [] }, { outfit: each });
    return [...wear(catalogue, { outfit: each, parts }).on, ...unhidden.on].map(({ node }) => node);
  });
  const root = document.getRoot();
  for (const each of root.listMeshes()) if (each.getExtras().worn === true) extras.set(each, { worn: true });
  for (const [i, node] of root.listNodes().entries()) {
    const { piece } = node.getExtras() as { piece?: Label };
    // The node stays, since covers go by its neighbours' indices.
    if (piece && isShared(piece.file) && !worn.includes(i)) node.setMesh(null).setSkin(null).setName("");
    else if (piece) {
      inputs.add(piece.file);
      extras.set(node, { piece });
    }
  }
  const problems = catalogue.problems.filter(({ file }) => inputs.has(file) || !isShared(file));
  const scene = root.getDefaultScene();
  if (scene && problems.length > 0) extras.set(scene, { problems });
}
