// Synchronous, since thousands of small entries are read several times faster so, and frames are read on first use.

import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, succeeds } from "../../core/errors.ts";
import { pack, unpack } from "../../core/pack.ts";
import { cacheFolder } from "./cache-folder.ts";
import { hash } from "./hash.ts";

export const DAY = 24 * 3600 * 1000;
/** Milliseconds unused after which an entry goes, and the bytes beyond which the least recently used go. */
const KEEP = { age: 30 * DAY, bytes: 2 * 2 ** 30 };
/** Its time of change is when the cache was last pruned. */
const STAMP = ".pruned";
const DIGEST_BYTES = hash().length;

const folder = (): string => join(cacheFolder(), "bakes");
const statOf = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }));

/** What was stored under `key`; null if it is missing or damaged. */
export function readCached<T>(key: string): T | null {
  const bytes = read(key);
  const body = bytes?.subarray(0, -DIGEST_BYTES);
  // Damage inside an array would otherwise come out as wrong numbers.
  return body && hash(body) === bytes?.subarray(-DIGEST_BYTES).toString() ? unpack<T>(body) : null;
}

/** Stores plain data. A cache that cannot be written only costs time. */
export function writeCached(key: string, value: unknown): void {
  const bytes = pack(value);
  writeBytes(key, Buffer.concat([bytes, Buffer.from(hash(bytes))]));
}

/** A blob is stored under its own hash, so equal meshes in thousands of files are stored once. */
export function readBlob(id: string): Uint8Array | null {
  const bytes = read(id);
  return bytes && hash(bytes) === id ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) : null;
}

/** Whether an entry is there. Many file systems keep no time of access, so use is recorded as a change. */
export function touchCached(key: string): boolean {
  const path = join(folder(), key);
  return succeeds(() => utimesSync(path, new Date(), new Date())) || succeeds(() => statSync(path));
}

/** When the cache was last pruned, in milliseconds; 0 for never. */
export function prunedAt(): number {
  return statOf(join(folder(), STAMP))?.mtimeMs ?? 0;
}

export function pruneDaily(): void {
  if (Math.abs(Date.now() - prunedAt()) >= DAY && writeBytes(STAMP, Buffer.from(new Date().toISOString())))
    attempt(pruneCache);
}

/** Another process may be reading an entry as it goes, and then only bakes it again. */
export function pruneCache(keep = KEEP): void {
  const entries = readdirSync(folder()).flatMap((name) => {
    const path = join(folder(), name);
    const stats = statOf(path);
    return stats?.isFile() && name !== STAMP ? [{ path, used: stats.mtimeMs, size: stats.size }] : [];
  });
  let total = 0;
  for (const { path, used, size } of entries.sort((a, b) => b.used - a.used)) {
    total += size;
    if (total > keep.bytes || Date.now() - used > keep.age) attempt(() => rmSync(path));
  }
}

function read(key: string): Buffer | undefined {
  const path = join(folder(), key);
  // Asking first spares a cold run thousands of exceptions.
  const bytes = statOf(path) && attempt(() => readFileSync(path));
  if (bytes) touchCached(key);
  return bytes;
}

/** Whether it could be stored. An entry appears whole or not at all, for the sake of other runs. */
export function writeBytes(key: string, bytes: Uint8Array): boolean {
  const path = join(folder(), key);
  const partial = `${path}.${randomUUID()}`;
  const written = succeeds(() => {
    mkdirSync(folder(), { recursive: true });
    writeFileSync(partial, bytes);
    renameSync(partial, path);
  });
  if (!written) attempt(() => rmSync(partial));
  return written;
}
