import { unzipSync } from "fflate";
import type { TextureSources } from "../../../loaders/scene/bake-options.ts";
import { stemOf } from "../../../loaders/scene/file-types.ts";
import { checkLimit } from "../../../loaders/scene/limits.ts";
import type { Sidecars } from "../../../loaders/scene/scene.ts";
import { fold } from "../../../loaders/scene/sidecars.ts";
import type { BoxPart, LoadedSheet } from "./box-model.ts";
import { checker, type Image, placeholder, readPng } from "./images.ts";
import type { Table } from "./table.ts";

export interface Search {
  file: string;
  table: Table;
  parts: readonly BoxPart[];
  sources: TextureSources;
  sidecars: Sidecars;
  /** What was passed over on the way is added to these. */
  notices: string[];
}

const PLAIN_TINT = "#9a9a9a";

const slashed = (path: string): string => path.replaceAll("\\", "/").replace(/\/+$/, "");
const lastStep = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A table's sheet, from the first of five places that has one. It never fails. */
export async function findSheet(search: Search): Promise<LoadedSheet> {
  const { file, table, sources, sidecars, notices } = search;
  const written = slashed(table.texture || stemOf(file));
  const texture = /\.\w{3,4}$/.test(written) ? written : `${written}.png`;
  const name = lastStep(texture);
  const sheet = { name, size: table.texture_size, cutout: Boolean(table.alpha_scissor) };
  const imageOf = (bytes: Uint8Array | null, path: string): Image | null => {
    const image = bytes && readPng(bytes);
    if (bytes && !image) notices.push(`${path} is not a PNG, or is damaged, so it is passed over.`);
    return image;
  };

  // A game's own path to the file, such as res://mobs/crawler.png, means nothing here, and its name still does.
  for (const reference of new Set([texture, name])) {
    const path = file.slice(0, file.lastIndexOf("/") + 1) + reference;
    const image = imageOf(await sidecars(reference, "model"), path);
    if (image) return { ...sheet, ...image, step: "beside", path };
  }
  const skin = `${slashed(sources.skins ?? "skins")}/${name}`;
  const skinned = imageOf(await sidecars(skin, "project"), skin);
  if (skinned) return { ...sheet, ...skinned, step: "skins", path: skin };

  const fallback = fallbackFor(search);
  const inner = packPath(table);
  for (const pack of inner ? (sources.packs ?? []).map(slashed) : []) {
    const path = `${lastStep(pack)}/${inner}`;
    const image = imageOf(await readFromPack(pack, inner, search), path);
    if (image) return { ...sheet, ...image, png: fallback.png, packPng: image.png, step: "pack", path };
  }
  const packs =
    inner &&
    (sources.packs?.length
      ? `, and no resource pack has ${inner}`
      : ", and gaitbench.json lists no resource packs under textures.packs");
  notices.push(
    `Its texture ${name} is neither beside it nor at ${skin}${packs}. It wears ${fallback.step === "checker" ? "a checker" : "its placeholder"}.`,
  );
  return { ...sheet, ...fallback, path: null };
}

/** "" where the table names none, or one that would lead out of the pack. */
function packPath({ id, pack_texture }: Table): string {
  const [, own, path] = /^(?:([^:/]+):)?\/?(.*?)(?:\.png)?$/is.exec(slashed(pack_texture ?? "")) ?? [];
  const namespace = own ?? /^([^:]+):/.exec(id ?? "")?.[1] ?? "minecraft";
  const inner = slashed(`assets/${namespace}/textures/${path}.png`);
  return path && !inner.split("/").includes("..") ? inner : "";
}

async function readFromPack(pack: string, inner: string, { sidecars, notices }: Search): Promise<Uint8Array | null> {
  const loose = await sidecars(`${pack}/${inner}`, "pack");
  const zip = loose ? null : await sidecars(pack, "pack");
  if (!zip) return loose;
  try {
    // Zipping a pack's folder, instead of what is in it, puts one more folder on top.
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      const wanted = [slashed(name), slashed(name).replace(/^[^/]+\//, "")].map(fold).includes(fold(inner));
      if (wanted) checkLimit("fileBytes", originalSize);
      return wanted;
    };
    const found = Object.entries(unzipSync(zip, { filter }));
    return found.sort(([a], [b]) => a.length - b.length)[0]?.[1] ?? null;
  } catch {
    notices.push(`The resource pack ${lastStep(pack)} is not a zip file, or is damaged, so it is passed over.`);
    return null;
  }
}

function fallbackFor({ table, parts, notices }: Search): Image & Pick<LoadedSheet, "step"> {
  const { texture_size: size, placeholder_tint: written } = table;
  if (!table.placeholder && !written) return { ...checker(size), step: "checker" };
  const digits = /^#?([\da-f]{6})(?:[\da-f]{2})?$/i.exec(written?.trim() ?? "")?.[1];
  if (written && !digits) notices.push(`Its placeholder_tint is "${written}", which is not #RRGGBB, so grey is used.`);
  const faces = parts
    .filter(({ role }) => role === "head")
    .flatMap(({ polygons }) => polygons.find(({ side }) => side === "front") ?? []);
  return { ...placeholder(size, digits ? `#${digits}` : PLAIN_TINT, faces), step: "placeholder" };
}
