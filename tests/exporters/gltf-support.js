import { validateBytes } from "gltf-validator";
import { namedClips } from "../../exporters/gltf/clip-names.ts";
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
