import { join, relative, resolve, sep } from "node:path";
import { contentOf, isTemplate, type OutputFiles } from "../../exporters/output/files.ts";
import type { Character } from "../../project/library/character.ts";
import { fingerprintOf } from "../../project/library/identity.ts";
import { hash } from "../cache/hash.ts";
import { digestOf, streamOf } from "../files/content.ts";
import { isInside } from "../files/is-inside.ts";
import { type CharacterOwner, readManifest } from "../files/manifest.ts";
import { type WriteOptions, writeFiles } from "../files/write-files.ts";
import { tell } from "./printable.ts";

export interface ExportTarget extends Pick<WriteOptions, "sources" | "force"> {
  out: string;
  /** The project's folder. */
  root: string;
  character: Character;
}

/**
 * Writes an export into its folder. `make` gives the files, named after `name`: the character's own, or a numbered one
 * where an engine's naming would give it another character's files, as it would `Hero 1` those of `Hero_1`.
 */
export async function writeExport(make: (name: string) => Promise<OutputFiles>, target: ExportTarget): Promise<void> {
  const { out, root, character, sources, force } = target;
  const own = {
    kind: "character",
    character: character.name,
    place: hash(relative(out, join(root, character.body.file)).replaceAll(sep, "/")),
    fingerprint: fingerprintOf(character.body),
    local: isInside(resolve(out), root),
  } as const;
  const isOwn = (owner: CharacterOwner): boolean =>
    owner.place === own.place || (owner.character === own.character && owner.fingerprint === own.fingerprint);
  const earlier = [...readManifest(out)].flatMap(([path, { sha256, owner }]) =>
    owner.kind === "character" ? { path, sha256, owner } : [],
  );
  /** Other characters' files that these would replace. Letter case does not count, as on Windows. */
  const clashes = (files: OutputFiles) =>
    Object.entries(files).flatMap(([path, file]) =>
      earlier
        .filter((each) => each.path.toLowerCase() === path.toLowerCase() && !isOwn(each.owner))
        .filter(({ sha256 }) => !sha256.includes(digestOf(streamOf(contentOf(file)))))
        .map(({ owner }) => ({ path, owner })),
    );

  let name = earlier.find(({ owner }) => isOwn(owner))?.owner.name ?? character.name;
  let files = await make(name);
  for (let count = 2; ; count++) {
    const others = clashes(files).filter(({ owner }) => owner.character !== character.name);
    if (others.length === 0) break;
    const next = await make(`${character.name} ${count}`);
    // A file that is not named after its character is one that all of them share.
    if (others.every(({ path }) => path in next)) break;
    [name, files] = [`${character.name} ${count}`, next];
    tell(`note: ${others[0].owner.character} has taken this name in ${out}, so the files are numbered.`);
  }

  const namesakes = clashes(files).filter(({ owner }) => owner.character === character.name);
  const taken = new Map(namesakes.map(({ path }) => [path, `from another model called ${character.name}`]));
  const outputs = Object.entries(files).map(([path, file]) => ({
    path,
    stream: streamOf(contentOf(file)),
    template: isTemplate(file),
  }));
  const { written, kept } = writeFiles(out, outputs, { owner: { ...own, name }, sources, force, taken });
  for (const path of written) tell(`Wrote ${join(out, path)}`);
  for (const path of kept)
    tell(`Kept ${join(out, path)} with your edits. To start it afresh, delete it and export again.`);
}
