import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { type Motion, restMatrices } from "../../../loaders/bake/sample.ts";
import { writeMesh } from "../../../loaders/bake/write-mesh.ts";
import { range } from "../../../math/numbers.ts";
import { puppetClips } from "../animator/clips.ts";
import type { BoxScene } from "../boxes/box-model.ts";
import { ownClip } from "./own-clip.ts";
import { puppetRig } from "./puppet-rig.ts";

/**
 * Bakes a box model whose roles say what any other file leaves to be guessed. Its clips are the role animator's, or its
 * own `motions` where it has some in which the rig search found no legs.
 */
export async function bakePuppet(file: string, scene: BoxScene, motions?: Motion[]): Promise<BakedFile> {
  const { boxes } = scene;
  const { rig, puppet } = puppetRig(boxes);
  const { skeleton } = rig;
  const nodes = range(boxes.parts.length + 1);
  const selection = { nodes, parents: skeleton.parents, jointOf: nodes };
  const glb =
    scene.model && (await writeMesh(scene.model, skeleton, selection, restMatrices(scene, false), boxes.texel));
  const reason = "the format says so";
  return {
    file,
    rig,
    guesses: {
      unit: { value: boxes.texel, reason: "the file says so" },
      up: { value: "y", reason },
      facing: { value: 180, reason },
      floor: { value: 0, reason },
      hips: "added between the legs, to carry every root part",
      legs:
        puppet.legs.length > 0 ? "the parts' roles" : "it walks on no pair of legs, so two placeholders mark the floor",
    },
    bones: skeleton.names,
    clips: motions?.map((motion) => ownClip(motion, rig, scene)) ?? puppetClips(puppet, rig),
    mesh: glb && { glb, vertices: 6 * boxes.parts.flatMap(({ polygons }) => polygons).length },
    generated: false,
    puppet: motions ? undefined : puppet,
  };
}
