import type { Clip } from "../../animation/clip.ts";
import { pack, unpack } from "../../core/pack.ts";
import type { Bake, BakedFile, Casting, Part, Problem, StoredFile } from "../../loaders/bake/baked-file.ts";
import { knowsSoles } from "./group-files.ts";

/** A bake without its parts: small enough to hold for thousands of clips. */
export interface StoredBake {
  files: StoredFile[];
  problems: Problem[];
  cast?: Casting[];
}

export type PartList = [id: string, bytes: Uint8Array][];

/** Gives a part's bytes at once, or throws. */
export type ReadPart = (id: string, file: string) => Uint8Array;

/** Takes the parts out of a bake, and hands each to `keep`. */
export async function storeBake(
  { files, problems }: Bake,
  hash: (bytes: Uint8Array) => string | Promise<string>,
  keep: (id: string, bytes: Uint8Array) => void,
): Promise<StoredBake> {
  const partOf = async (bytes: Uint8Array): Promise<Part> => {
    const id = await hash(bytes);
    keep(id, bytes);
    return { id, bytes: bytes.length };
  };
  const stored: StoredFile[] = [];
  for (const file of files) {
    const clips: StoredFile["clips"] = [];
    for (const clip of file.clips) {
      const { poses, travel, ...header } = clip;
      clips.push({ ...header, part: await partOf(pack(clip)) });
    }
    stored.push({
      ...file,
      clips,
      mesh: file.mesh && { part: await partOf(file.mesh.glb), vertices: file.mesh.vertices },
      rigId: await hash(pack(file.rig)),
      skeletonId: await hash(pack(file.rig.skeleton)),
      knowsSoles: knowsSoles(file),
    });
  }
  return { files: stored, problems };
}

/** The bake again, with each clip's frames and each mesh read when they are first used. */
export function openBake({ files, problems, cast }: StoredBake, read: ReadPart): Bake {
  return { files: files.map((stored) => openFile(stored, read)), problems, cast };
}

function openFile(stored: StoredFile, read: ReadPart): BakedFile {
  const { file, rig, guesses, bones, generated, creature, mesh } = stored;
  const clips = stored.clips.map(({ part, ...header }): Clip => {
    let whole: Clip | undefined;
    return {
      ...header,
      get poses() {
        whole ??= unpack<Clip>(read(part.id, file));
        return whole.poses;
      },
      get travel() {
        whole ??= unpack<Clip>(read(part.id, file));
        return whole.travel;
      },
    };
  });
  const model = mesh && {
    vertices: mesh.vertices,
    get glb() {
      return read(mesh.part.id, file);
    },
  };
  return { file, rig, guesses, bones, generated, creature, clips, mesh: model, stored };
}

export const partsOf = ({ clips, mesh }: StoredFile): Part[] => [
  ...clips.map(({ part }) => part),
  ...(mesh ? [mesh.part] : []),
];

/** Makes files share their equal rigs, skeletons and lists of names, which are then packed and compared only once. */
export function shareRigs(files: readonly StoredFile[]): void {
  const known = new Map<string, unknown>();
  const shared = <T>(key: string, value: T): T => (known.get(key) ?? known.set(key, value).get(key)) as T;
  for (const file of files) {
    file.bones = shared(JSON.stringify(file.bones), file.bones);
    file.guesses = shared(JSON.stringify(file.guesses), file.guesses);
    file.rig = shared(file.rigId, file.rig);
    const skeleton = shared(file.skeletonId, file.rig.skeleton);
    file.rig.skeleton = skeleton;
    skeleton.names = shared(JSON.stringify(skeleton.names), skeleton.names);
    skeleton.parents = shared(JSON.stringify(skeleton.parents), skeleton.parents);
  }
}
