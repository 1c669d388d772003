import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Document, type Node, NodeIO } from "@gltf-transform/core";
import { rawOf } from "../../analysis/prepare/finish-clip.ts";
import type { RawClip } from "../../animation/clip.ts";
import { JOINT } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { lazy } from "../../core/memo.ts";
import { addJoints } from "../../loaders/bake/write-mesh.ts";
import { accessorOf } from "../../loaders/formats/gltf/io.ts";
import { range } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";
import type { Character } from "../../project/library/character.ts";

/** Longer takes are cut to this, so that a folder of captures gives a library of game-sized clips. */
const MOST_SECONDS = 4;

const CHANNELS = [
  ["translation", "VEC3", 0, 3],
  ["rotation", "VEC4", 3, 4],
] as const;

/**
 * Writes the clips numbered `from` up to `to` as GLB files of `perFile` clips each, beside the character's mesh. Each
 * is one of its clips at a pace and with a sway of its own, so no two share their bytes, frames or measurements.
 */
export async function writeVariedClips(
  { assets, rig, body }: Character,
  folder: string,
  { from = 0, to, perFile = 1 }: { from?: number; to: number; perFile?: number },
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  if (body.mesh && from === 0) writeFileSync(join(folder, "Body.glb"), body.mesh.glb);
  const sources = assets.map((asset) => lazy(() => rawOf({ ...asset.retargeted(), seam: "closed" }, rig)));
  for (let first = from; first < to; first += perFile) {
    const document = new Document();
    document.createBuffer();
    const joints = addJoints(document, document.createScene(), rig.skeleton);
    for (let i = first; i < Math.min(first + perFile, to); i++)
      addClip(document, joints, rig, sources[i % sources.length](), i);
    writeFileSync(join(folder, `clip-${String(first).padStart(4, "0")}.glb`), await new NodeIO().writeBinary(document));
  }
}

function addClip(document: Document, joints: Node[], rig: Rig, clip: RawClip, number: number): void {
  const { name, fps, frames, poses } = clip;
  const random = seededRandom(number + 1);
  const [pace, sway] = [0.8 + 0.4 * random(), 0.9 + 0.2 * random()];
  const kept = Math.min(frames, Math.floor(MOST_SECONDS * fps) + 1);
  const seconds = Float32Array.from(range(kept), (frame) => frame / (fps * pace));
  const times = accessorOf(document, "SCALAR", seconds);
  const animation = document.createAnimation(`${name} ${number}`);
  for (const [joint, node] of joints.entries()) {
    for (const [path, type, start, size] of CHANNELS) {
      const values = new Float32Array(kept * size);
      let moves = false;
      for (let i = 0; i < values.length; i++) {
        const within = joint * JOINT + start + (i % size);
        values[i] = poses[Math.floor(i / size) * joints.length * JOINT + within];
        moves ||= Math.abs(values[i] - rig.skeleton.rest[within]) > 1e-5;
        if (within === rig.hips * JOINT) values[i] *= sway;
      }
      if (!moves && path === "translation") continue;
      const sampler = document
        .createAnimationSampler()
        .setInput(times)
        .setOutput(accessorOf(document, type, values));
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    }
  }
}
