import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

type Chunk = string | Uint8Array;

/** Hands a file's content over piece by piece, so that it never has to be in memory whole. */
export type Stream = (write: (chunk: Chunk) => void) => void;

const CHUNK_BYTES = 1 << 20;

export const streamOf =
  (content: Chunk): Stream =>
  (write) =>
    write(content);

export const streamFile =
  (path: string): Stream =>
  (write) => {
    const [file, buffer] = [openSync(path, "r"), Buffer.allocUnsafe(CHUNK_BYTES)];
    try {
      for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) write(buffer.subarray(0, size));
    } finally {
      closeSync(file);
    }
  };

/** A SHA-256 that passes over carriage returns, since Git adds those on Windows and that is no edit. */
export function digestOf(stream: Stream): string {
  const digest = createHash("sha256");
  stream((chunk) => {
    const bytes =
      typeof chunk === "string" ? Buffer.from(chunk) : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    let from = 0;
    for (let to = bytes.indexOf(13); to >= 0; to = bytes.indexOf(13, from)) {
      digest.update(bytes.subarray(from, to));
      from = to + 1;
    }
    digest.update(bytes.subarray(from));
  });
  return digest.digest("hex");
}
