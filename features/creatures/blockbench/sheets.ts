import type { Sidecars } from "../../../loaders/scene/scene.ts";
import type { LoadedSheet } from "../boxes/box-model.ts";
import { checker, type Image, placeholder, readPng } from "../boxes/images.ts";
import type { Project, TextureReference } from "./project.ts";

type Texture = Project["textures"][number];

const UNPAINTED = -1;
const UNPAINTED_TINT = "#9a9a9a";

/** Minecraft's entity formats. They have one canvas for the project, and paint every face with one texture. */
const ENTITY_FORMAT = /^(bedrock|bedrock_old|modded_entity|optifine_\w+|skin|animated_entity_model|geckolib_model)$/;

/** A face's place in the project's textures, or −1 for one that is unpainted. */
export function textureIndex(reference: TextureReference, { textures, meta }: Project): number {
  const own = textures.findIndex(({ uuid }, i) => reference === i || reference === `${i}` || reference === uuid);
  if (own >= 0) return own;
  const marked = textures.findIndex((texture) => texture.use_as_default);
  return marked < 0 && textures.length > 0 && ENTITY_FORMAT.test(meta.model_format) ? 0 : marked;
}

/** The sheet for a `textureIndex`: embedded, or else beside the model, or else a checker. It never fails. */
export async function loadSheet(
  index: number,
  project: Project,
  sidecars: Sidecars,
  notices: string[],
): Promise<LoadedSheet> {
  const size = canvasOf(project.textures[index], project);
  if (index === UNPAINTED) {
    const image = placeholder(size, UNPAINTED_TINT, []);
    return { ...image, name: "(unpainted)", step: "placeholder", path: null, size, cutout: true };
  }
  const texture = project.textures[index];
  // Blockbench tests alpha and draws both sides, whatever the texture.
  const sheet = { name: texture.name || `texture ${index + 1}`, cutout: true };
  const sized = (image: Image): Image & Pick<LoadedSheet, "size"> => {
    // An animated texture is its frames in a column. A canvas that spans them all leaves the UVs on the first.
    const frames = (image.pixels[1] / image.pixels[0]) * (size[0] / size[1]);
    const isStrip = !ENTITY_FORMAT.test(project.meta.model_format) && frames > 1.05;
    return { ...image, size: isStrip ? [size[0], size[1] * Math.ceil(frames - 0.05)] : size };
  };
  const embedded = embeddedImage(texture.source);
  if (embedded) return { ...sheet, ...sized(embedded), step: "embedded", path: null };
  const named = texture.name.replace(/(?<=.)(\.png)?$/i, ".png");
  for (const reference of new Set([texture.relative_path, texture.path, named].filter(Boolean))) {
    const bytes = await sidecars(reference);
    const image = bytes && readPng(bytes);
    // The rest of the path is from the artist's machine.
    if (image) return { ...sheet, ...sized(image), step: "beside", path: reference.replace(/^.*[\\/]/, "") };
  }
  notices.push(`Its texture ${sheet.name} is not a sound PNG inside it or beside it. It wears a checker.`);
  return { ...sheet, ...checker(size), size, step: "checker", path: null };
}

function canvasOf(texture: Texture | undefined, { meta, resolution }: Project): LoadedSheet["size"] {
  const own = ENTITY_FORMAT.test(meta.model_format) || /_block$/.test(meta.model_format) ? undefined : texture;
  return [
    Math.max(1, own?.uv_width || resolution?.width || 16),
    Math.max(1, own?.uv_height || resolution?.height || 16),
  ];
}

function embeddedImage(source: string): Image | null {
  if (!source.startsWith("data:")) return null;
  try {
    return readPng(Uint8Array.from(atob(source.slice(source.indexOf(",") + 1)), (char) => char.charCodeAt(0)));
  } catch {
    return null;
  }
}
