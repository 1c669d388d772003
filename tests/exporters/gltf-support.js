import { validateBytes } from "gltf-validator";
import { measureClip } from "../../analysis/measure/measure-clip.ts";
import { namedClips } from "../../exporters/gltf/clip-names.ts";
import { exportGltf } from "../../exporters/gltf/export-gltf.ts";
import { writeGlb } from "../../exporters/gltf/write-glb.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import { loadCharacter } from "../support/characters.js";
import { openFiles } from "../support/rigs/open.js";

/** What Khronos's validator calls errors. */
export async function errorsIn(glb) {
  const { issues } = await validateBytes(glb, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} ${pointer}`);
}

export const glbOf = (files) => files[Object.keys(files).find((path) => path.endsWith(".glb"))];

export const readGlb = async (glb) => (await (await createIO()).readBinary(glb)).getRoot();

/** The character of an exported GLB, as the product's own readers see it. */
export async function reopen(glb) {
  return (await openFiles({ "export.glb": glb })).characters[0];
}

export const exported = async (character, options) => glbOf(await exportGltf({ character, settings: {} }, options));

export const gaitsOf = (character) =>
  namedClips(character).flatMap(({ asset }) => (character.measure(asset).gait ? [asset] : []));

/** The GLB of `clips` with root motion, and each one's measurements: at the source, from that, and from a cleaned one. */
export async function roundTrip(character, clips) {
  const glb = await exported(character, { motion: "root", clips });
  const [moved, cleaned] = [await reopen(glb), await reopen(await exported(character, { clean: true, clips }))];
  const rows = clips.map((asset, i) => ({
    asset,
    rootMotion: moved.assets[i].clip().rootMotion,
    source: measureClip(asset.retargeted(), character.rig),
    moved: moved.measure(moved.assets[i]),
    cleaned: cleaned.measure(cleaned.assets[i]),
  }));
  return { glb, rows };
}

/** The demo's character, in a file called `file`, with its clips renamed as `names` says. */
export async function renamedDemo(file, names) {
  const { characters } = await openFiles({ [file]: await renamed(names) });
  return characters[0];
}

async function renamed(names) {
  const character = await loadCharacter();
  const takes = namedClips(character).map(({ name, asset }) => ({
    name: names[name] ?? name,
    clip: asset.retargeted(),
  }));
  return writeGlb(character, takes);
}

export const assetNamed = (character, name) => character.assets.find((asset) => asset.name === name);

export const NASTY = `a"b'c </script> =SUM(1) \\ \n\u2028 {x} """`;
