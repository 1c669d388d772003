import { basename } from "node:path";
import { strToU8, zipSync } from "fflate";
import { pack } from "../../core/pack.ts";
import { sortSettings } from "../../features/encounters/project/stored.ts";
import { stockWardrobes } from "../../features/wardrobe/node/wardrobes.ts";
import { settingsOf } from "../../project/library/library.ts";
import type { BlobList } from "../../project/library/stored.ts";
import { subjectFor } from "../../project/library/subject.ts";
import { framedClips, isSmall, type Site, type SiteBake, SMALL, tablesKey, WITHHELD } from "../../project/site.ts";
import { TABLE_NAMES } from "../../tables/table-names.ts";
import { bakedTable } from "../../tables/tables.ts";
import { openProject } from "../baking/open-project.ts";
import { codeHash, hash } from "../cache/hash.ts";
import { readProjectText } from "../files/project-file.ts";
import type { Call } from "./call.ts";
import { type Contents, chosenCharacters, reportContents, wholeContents } from "./contents.ts";

/** The only way from a data loader to the project. */
export async function openCall(call: Call): Promise<Contents> {
  const opened = await openProject(call.location, undefined, undefined, sortSettings(call.set).tuning);
  await stockWardrobes(call.location, opened, chosenCharacters(opened, call));
  return call.live ? wholeContents(opened, call) : reportContents(opened, call);
}

export async function siteOf(call: Call): Promise<Site> {
  const { location, live, character, set } = call;
  const { folder, text, source } = await (live ? onDisk(call) : published(call));
  const id = hash(JSON.stringify([source, character, set])).slice(0, 12);
  return {
    id,
    folder,
    text,
    live,
    whole: live && location.file === null,
    demo: location.demo,
    character,
    set: sortSettings(set),
  };
}

/** It bakes nothing, so that a save shows at once. */
async function onDisk({ location }: Call) {
  const folder = location.demo ? "demo" : basename(location.root);
  return { folder, text: await readProjectText(location.root), source: location };
}

async function published(call: Call) {
  const { folder, project, stored } = await openCall(call);
  // A hash of the folder's path would let a reader test guesses at it.
  const source = [folder, stored.files.map(({ file }) => file)];
  return {
    folder: call.location.demo ? "demo" : (folder ?? "clips"),
    text: `${JSON.stringify(project, null, 2)}\n`,
    source,
  };
}

/** The parts that pages use, by id: every clip's frames, and each character's mesh. `inline` ones are in bake.bin. */
export function siteBlobs({ stored, library }: Contents): Map<string, { file: string; inline: boolean }> {
  const blobs = new Map<string, { file: string; inline: boolean }>();
  const small = isSmall(stored.files);
  let room = small ? SMALL.bytes : 0;
  for (const { file, clips } of stored.files) for (const { blob } of clips) blobs.set(blob.id, { file, inline: small });
  for (const { body } of library.characters) {
    const blob = body.stored?.mesh?.blob;
    if (!blob || blob.id === WITHHELD.id || blobs.has(blob.id)) continue;
    room -= blob.bytes;
    blobs.set(blob.id, { file: body.file, inline: room >= 0 });
  }
  return blobs;
}

export async function siteBake(call: Call): Promise<SiteBake> {
  const contents = await openCall(call);
  const { stored: bake, measurements, fetch } = contents;
  const blobs: BlobList = call.live ? [] : [[WITHHELD.id, new Uint8Array()]];
  for (const [id, { file, inline }] of siteBlobs(contents)) if (inline) blobs.push([id, await fetch(id, file)]);
  return { bake, measurements: measurements.list(), blobs, version: hash(pack(bake)), code: codeHash() };
}

/** Every baked table as Arrow, with the key of the settings that they were measured under. */
export async function tablesZip(call: Call): Promise<Uint8Array> {
  const { toArrow } = await import("../../tables/arrow.ts");
  const { library, project, stored } = await openCall(call);
  const overrides = sortSettings(call.set).tuning;
  const subjects = library.characters.map((character) =>
    subjectFor(character, settingsOf(project, character.name, overrides)),
  );
  const framed = isSmall(stored.files) ? undefined : framedClips(subjects.map((each) => each.character));
  const tables = TABLE_NAMES.map((name) => [
    `${name}.arrow`,
    toArrow(bakedTable(name, subjects, name === "frames" ? framed : undefined)),
  ]);
  const key = strToU8(tablesKey(library, project, overrides));
  // With today's date in it, a report of the same project would differ each time.
  return zipSync({ ...Object.fromEntries(tables), key }, { level: 1, mtime: new Date(2000, 0) });
}
