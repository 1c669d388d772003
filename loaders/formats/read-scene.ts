import { decodeText } from "../../core/decode-text.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import { checkLimit } from "../scene/limits.ts";
import { damaged, type Reader, type Scene, type Sidecars } from "../scene/scene.ts";

/** Readers by how a file begins, since extensions can be wrong. Each is loaded when it is first needed. */
const READERS: [RegExp, () => Promise<Reader>][] = [
  [/^\s*(?=<).*<COLLADA[\s>]/s, lazy(async () => (await import("./collada/read-collada.ts")).readCollada)],
  [/^glTF|^\s*\{/, lazy(async () => (await import("./gltf/read-gltf.ts")).readGltf)],
  [/^Kaydara FBX Binary|^\s*; FBX|FBXHeaderExtension:/, lazy(async () => (await import("./fbx/read-fbx.ts")).readFbx)],
  [/^[ \t]*HIERARCHY/im, lazy(async () => (await import("./bvh/read-bvh.ts")).readBvh)],
];

/** What failed downloads leave behind under a clip's name. */
const IMPOSTORS: [RegExp, string][] = [
  [/^\s*$/, "It is empty. The download or copy did not finish; fetch it again."],
  [
    /^version https:\/\/git-lfs/,
    'It is a Git LFS pointer, not the file itself. Run "git lfs pull", or download the raw file.',
  ],
  [
    /^\s*<(!doctype html|html|head|body|(!doctype|\?xml)(?!.*<COLLADA))/is,
    "It is a web page (HTML), such as a sign-in or error page. Sign in and download the file again.",
  ],
  [/^bplist/, "It was compiled by Xcode, which keeps a Collada file's name. Use the file from before the build."],
  [/^(PK..|Rar!|7z)/s, "It is a compressed archive. Unpack it, and put its contents in the folder."],
];

/** Reads a file with `reader`, or else with the one for its content. Whatever is wrong with it comes out as an InputError. */
export async function readScene<Read extends Scene>(
  bytes: Uint8Array,
  sidecars: Sidecars,
  reader?: Reader<Read>,
): Promise<Read> {
  checkLimit("fileBytes", bytes.length);
  const head = decodeText(bytes.subarray(0, 4096));
  const impostor = IMPOSTORS.find(([pattern]) => pattern.test(head));
  if (impostor) throw new InputError(impostor[1]);
  const read = reader ?? ((await READERS.find(([pattern]) => pattern.test(head))?.[1]()) as Reader<Read> | undefined);
  if (!read)
    throw new InputError(
      "Its content is not FBX, glTF, Collada or BVH, whatever its name says. Export it again as one of those.",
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
