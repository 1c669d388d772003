import { motionOf } from "../../analysis/measure/measure-clip.ts";
import type { Rig } from "../../animation/rig.ts";
import type { BakedFile, Casting } from "../../loaders/bake/baked-file.ts";
import { stemOf } from "../../loaders/scene/file-types.ts";
import { best } from "../../math/numbers.ts";
import { ownerOf } from "./names.ts";
import { namesakes } from "./namesakes.ts";

export interface Group {
  /** The first gives the character its skeleton, and its mesh if there is one. */
  files: BakedFile[];
  /** Files of another group whose clips suit this one too. */
  borrowed: BakedFile[];
}

/** Sorts files into characters. A box model is whole by itself: it takes no other file's clips, and lends none. */
export function groupFiles(files: readonly BakedFile[], cast: readonly Casting[] = []): Group[] {
  const byPath = new Map(files.map((file) => [file.file, file]));
  const found = (paths: string[]): BakedFile[] => paths.flatMap((path) => byPath.get(path) ?? []);
  const settled = cast
    .map(({ files, borrowed }) => ({ files: found(files), borrowed: found(borrowed) }))
    .filter((group) => group.files.length > 0);
  const placed = new Set(settled.flatMap((group) => [...group.files, ...group.borrowed]));
  const loose = files.filter((file) => !placed.has(file));
  const isAlone = ({ files: [body] }: Group): boolean => body.standalone === true;
  const alone = loose.filter((file) => file.standalone).map((file) => ({ files: [file], borrowed: [] }));
  const skinned = groupByMesh(
    loose.filter((file) => !file.standalone),
    settled.filter((group) => !isAlone(group)),
  );
  return [...skinned, ...settled.filter(isAlone), ...alone];
}

/** Each distinct mesh is one character; a file without a mesh joins the one that it fits best. */
function groupByMesh(files: readonly BakedFile[], groups: Group[]): Group[] {
  // A file with a mesh and no clips is the character itself, so it leads.
  const meshed = files.filter((each) => each.mesh);
  for (const file of meshed.sort((a, b) => Number(a.clips.length > 0) - Number(b.clips.length > 0))) {
    const group = groups.find(({ files: [body] }) => sameMesh(body, file));
    if (group) group.files.push(file);
    else groups.push({ files: [file], borrowed: [] });
  }
  const dressed = groups.filter(({ files: [body] }) => body.mesh);
  const bare = files.filter((each) => !each.mesh).sort((a, b) => Number(b.rig.restStands) - Number(a.rig.restStands));
  for (const file of bare) {
    const fit = ({ files: [body] }: Group): number => {
      const likeness = kinship(body.rig, file.rig);
      if (body.rig.legs.length !== file.rig.legs.length || (!body.mesh && likeness === 0)) return -Infinity;
      const near = sharedFolders(body.file, file.file);
      // A stranger's clips are for the mesh beside them, not for one in some other pack.
      if (likeness === 0 && dressed.length > 1 && near < Math.min(1, file.file.split("/").length - 1)) return -Infinity;
      const owned = ownerOf(file.file) === (ownerOf(body.file) ?? stemOf(body.file));
      return (
        100 * Number(owned) + 10 * near + 4 * likeness - Math.abs(Math.log(body.rig.legLength / file.rig.legLength))
      );
    };
    const group = best(groups, fit);
    if (group) group.files.push(file);
    else groups.push({ files: [file], borrowed: [] });
    for (const other of dressed)
      if (other !== group && kinship(other.files[0].rig, file.rig) > 0) other.borrowed.push(file);
  }
  for (const group of dressed) {
    if ([...group.files, ...group.borrowed].some((file) => file.clips.length > 0)) continue;
    const { rig } = group.files[0];
    const lenders = groups.filter(
      ({ files }) => files[0].rig.legs.length === rig.legs.length && files.some((file) => file.clips.length > 0),
    );
    group.borrowed = best(lenders, ({ files }) => kinship(rig, files[0].rig))?.files ?? [];
  }
  return groups.map((group) => ({ ...group, files: withBestBody(group.files) }));
}

/** Among files that all rest in a pose, one that steps knows its soles, and a fall or a death does not. */
function withBestBody(files: BakedFile[]): BakedFile[] {
  if (files.length === 1 || files[0].mesh || files[0].rig.restStands) return files;
  return ledBy(files.find((file) => file.stored?.knowsSoles ?? knowsSoles(file)) ?? files[0], files);
}

export const ledBy = (body: BakedFile, files: BakedFile[]): BakedFile[] => [...new Set([body, ...files])];

/** Whether a file shows how its feet stand: by its mesh, its rest pose or its steps. */
export const knowsSoles = ({ mesh, rig, clips }: BakedFile): boolean =>
  mesh !== null || rig.restStands || clips.some((clip) => clip.loop && motionOf(clip, rig).cycle);

/** The fraction of joints that two rigs name alike; 0 unless their legs are among them. */
export function kinship(a: Rig, b: Rig): number {
  const matches = namesakes(b, a);
  if (a.legs.length !== b.legs.length || !a.legs.every((leg, i) => matches[leg.lower] === b.legs[i].lower)) return 0;
  return matches.filter((joint) => joint >= 0).length / Math.max(matches.length, b.skeleton.names.length);
}

const sameMesh = (a: BakedFile, b: BakedFile): boolean =>
  a.mesh?.vertices === b.mesh?.vertices &&
  Math.abs(a.rig.legLength / b.rig.legLength - 1) < 0.02 &&
  kinship(a.rig, b.rig) > 0;

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split("/").slice(0, -1));
  const differs = first.findIndex((step, i) => step !== second[i]);
  return differs < 0 ? first.length : differs;
}
