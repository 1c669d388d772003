// Runs in the browser. It draws the stage's own figures and herds flat and square on, so that pixels can be counted.

import { AmbientLight, Color, OrthographicCamera, Scene, WebGLRenderer } from "three";
import { sampleClip } from "../../animation/clip.ts";
import { createPose } from "../../animation/pose.ts";
import { DRESSINGS } from "../../components/stage/dressing.ts";
import { loadModel, Model } from "../../components/stage/model.ts";
import { wearPackArt } from "../../features/creatures/view/pack-art.ts";
import { Species } from "../../features/creatures/view/species.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { openBake } from "../../project/library/stored.ts";
import { unpackSite } from "../../project/site.ts";

DRESSINGS.fill({ load: async () => wearPackArt });

const site = unpackSite(new Uint8Array(await (await fetch("/_file/data/bake.bin")).arrayBuffer()));
const parts = new Map(site.blobs);
const { files } = openBake(site.bake, (id) => parts.get(id));
const renderer = new WebGLRenderer({ alpha: true });

/**
 * RGBA for each pixel, row by row from the top. The camera looks at `at` from the direction `from`, and takes in `span`
 * metres. `phase` is in the walk; without it the pose is the rest pose. `herd` draws one instance in place of the figure.
 * `art` is the bytes of a PNG, as if found in a resource pack.
 */
window.draw = async ({ file, from, up = [0, 1, 0], at, span, pixels, phase, herd, art }) => {
  const baked = files.find((each) => each.file === file);
  const sheets = baked.creature.sheets.map((sheet) => ({ ...sheet, packPng: art && Uint8Array.from(art) }));
  const body = { ...baked, creature: { ...baked.creature, sheets } };
  const { skeleton } = body.rig;
  const walk = body.clips.find(({ name }) => name === "walk");
  let subject;
  if (herd) {
    const instance = { x: 0, z: 0, phase: herd.phase, tint: new Color(herd.tint) };
    const model = await loadModel(body.mesh);
    await wearPackArt(model, body);
    subject = new Species(model, skeleton, [instance], 100);
    subject.show(walk, phase, 0);
  } else {
    subject = new Model(body);
    await subject.ready;
    const pose = createPose(skeleton);
    if (phase !== undefined) sampleClip(pose, walk, phase * walk.duration, [...skeleton.parents.keys()]);
    subject.show(pose, FLAT);
    for (const child of subject.children) child.visible = child === subject.scene;
  }
  const camera = new OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, 0.1, 20);
  camera.position.fromArray(at.map((each, axis) => each + 5 * from[axis]));
  camera.up.fromArray(up);
  camera.lookAt(...at);
  renderer.setSize(pixels, pixels);
  renderer.render(new Scene().add(subject, new AmbientLight("white", Math.PI)), camera);
  const context = new OffscreenCanvas(pixels, pixels).getContext("2d");
  context.drawImage(renderer.domElement, 0, 0);
  subject.release();
  const { data } = context.getImageData(0, 0, pixels, pixels);
  return Array.from({ length: pixels ** 2 }, (_, i) => [...data.slice(4 * i, 4 * i + 4)]);
};
