import { AnimationMixer, Loader, LoadingManager, LoopOnce, Texture, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { afterEach, expect, test, vi } from "vitest";
import { frameOf, positionOf } from "../../animation/pose.ts";
import { sampleTakes } from "../../loaders/bake/sample.ts";
import { largest } from "../../math/numbers.ts";
import { read } from "../loaders/read.js";
import { CORPUS, corpusBytes } from "./corpus.js";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

function loadWithThree(bytes) {
  vi.stubGlobal("window", { innerWidth: 1, innerHeight: 1 });
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const textures = Object.assign(new Loader(), { load: () => new Texture() });
  return new FBXLoader(new LoadingManager().addHandler(/^/, textures)).parse(bytes.buffer, "");
}

// FBXLoader is right on files that have a key on every frame, one layer and no pivots on their bones.
test.skipIf(!CORPUS).each(["cmu-fbx/09_11_cmu.fbx", "ozz-pab/run.fbx", "quaternius-fbx/Male_Casual.fbx"])(
  "bones in %s go where three.js puts them",
  async (path) => {
    const scene = await read(corpusBytes(path));
    const group = loadWithThree(corpusBytes(path));
    const bones = group
      .getObjectsByProperty("isBone", true)
      .map((bone) => [bone, scene.nodes.findIndex(({ name }) => name === bone.userData.originalName)]);
    expect(bones.length).toBeGreaterThan(20);
    const mixer = new AnimationMixer(group);
    let [worst, size] = [0, 0];
    for (const [i, { name, fps, frames, world }] of sampleTakes(scene).entries()) {
      mixer.stopAllAction();
      const clip = group.animations.find((each) => each.name === name);
      mixer.clipAction(clip).setLoop(LoopOnce).play();
      for (let frame = 0; frame < frames - 1; frame += 3) {
        mixer.setTime(scene.takes[i].start + frame / fps);
        const pose = frameOf(world, scene.nodes.length, frame);
        const theirs = bones.map(([bone]) => bone.getWorldPosition(new Vector3()));
        const ours = bones.map(([, node]) => new Vector3(...positionOf(pose, node)));
        worst = Math.max(worst, largest(ours.map((point, k) => point.distanceTo(theirs[k]))));
        size = Math.max(size, largest(ours.map((point) => point.distanceTo(ours[0]))));
      }
    }
    expect(worst / size).toBeLessThan(0.002);
  },
);
