import { decodeText } from "../../core/decode-text.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import type { TextureSources } from "../scene/bake-options.ts";
import { hasTableName } from "../scene/file-types.ts";
import { checkLimit } from "../scene/limits.ts";
import { damaged, type Reader, type Scene, type Sidecars } from "../scene/scene.ts";

/**
 * Readers by how a file begins, since extensions can be wrong. Each is loaded when it is first needed, and kept,
 * since under tsx every `import()` waits on the loader's thread.
 */
const READERS: [RegExp, () => Promise<Reader>][] = [
  [/^glTF|^\s*\{/, lazy(async () => (await import("./gltf/read-gltf.ts")).readGltf)],
  [/^Kaydara FBX Binary|^\s*; FBX|FBXHeaderExtension:/, lazy(async () => (await import("./fbx/read-fbx.ts")).readFbx)],
  [/^[ \t]*HIERARCHY/im, lazy(async () => (await import("./bvh/read-bvh.ts")).readBvh)],
];

const tableReader = lazy(() => import("../../features/creatures/boxes/read-table.ts"));
const blockbenchReader = lazy(
  async () => (await import("../../features/creatures/blockbench/read-bbmodel.ts")).readBbmodel,
);

/** What failed downloads leave behind under a clip's name. */
const IMPOSTORS: [RegExp, string][] = [
  [/^\s*$/, "It is empty. The download or copy did not finish; fetch it again."],
  [
    /^version https:\/\/git-lfs/,
    "It is a Git LFS pointer, not the file itself. Run `git lfs pull`, or download the raw file.",
  ],
  [
    /^\s*<(!doctype|html|head|body|\?xml)/i,
    "It is a web page (HTML), such as a sign-in or error page. Sign in and download the file again.",
  ],
  [/^(PK..|Rar!|7z)/s, "It is a compressed archive. Unpack it, and put its contents in the folder."],
];

/** Reads a file of any supported format. Whatever is wrong with it comes out as an InputError. */
export async function readScene(
  bytes: Uint8Array,
  sidecars: Sidecars,
  file = "",
  sources: TextureSources = {},
): Promise<Scene> {
  checkLimit("fileBytes", bytes.length);
  const head = decodeText(bytes.subarray(0, 4096));
  const impostor = IMPOSTORS.find(([pattern]) => pattern.test(head));
  if (impostor) throw new InputError(impostor[1]);
  const read = await readerOf(file, head, sources);
  if (!read)
    throw new InputError(
      "Its content is not FBX, glTF or BVH, whatever its name says. Export it again as one of those.",
    );
  try {
    return await read(bytes, sidecars);
  } catch (error) {
    // A TypeError's own words are about our code, and the cause is a reference to something that is not there.
    const cause = error instanceof TypeError ? "a part of it is missing or of the wrong kind" : messageOf(error);
    const { message } = error instanceof InputError ? error : damaged(`its data does not decode (${cause})`);
    // Messages quote the file, and a damaged one's control codes would garble a terminal.
    throw new InputError(message.replace(/\p{Cc}/gu, "\uFFFD"));
  }
}

/** Box models begin as any JSON does, so they go by their names. */
async function readerOf(file: string, head: string, sources: TextureSources): Promise<Reader | undefined> {
  if (hasTableName(file)) return (await tableReader()).tableReader(file, sources);
  if (/\.bbmodel$/i.test(file)) return blockbenchReader();
  return READERS.find(([pattern]) => pattern.test(head))?.[1]();
}
