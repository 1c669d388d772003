import { decodeText } from "./decode-text.ts";

const ARRAYS = { Uint8Array, Float32Array, Float64Array };
const TYPES = Object.keys(ARRAYS) as (keyof typeof ARRAYS)[];
const align = (offset: number): number => Math.ceil(offset / 8) * 8;

/** Stands for what JSON cannot hold: the nth object again, a number such as NaN, or an array's place in the block. */
type Mark = { $: number | string | [type: keyof typeof ARRAYS, offset: number, length: number] };

/**
 * Plain data with byte and float arrays in it, as one block: the length of some JSON, the JSON, then the arrays.
 * Unlike MessagePack or CBOR this keeps arrays aligned, so `unpack` views megabytes of poses without copying them.
 * An object that is referred to twice is written once, and comes back shared.
 */
export function pack(value: unknown): Uint8Array {
  const blocks: [offset: number, bytes: Uint8Array][] = [];
  const seen = new Map<object, number>();
  let size = 0;
  const plain = (each: unknown): unknown => {
    if (typeof each === "number" && Object.is(each, -0)) return { $: "-0" } satisfies Mark;
    if (typeof each === "number" && !Number.isFinite(each)) return { $: String(each) } satisfies Mark;
    if (typeof each !== "object" || each === null) return each;
    if (ArrayBuffer.isView(each)) {
      const type = TYPES.find((name) => each instanceof ARRAYS[name]);
      if (!type) throw new TypeError(`${each.constructor.name} cannot be packed.`);
      const offset = size;
      blocks.push([offset, new Uint8Array(each.buffer, each.byteOffset, each.byteLength)]);
      size = align(size + each.byteLength);
      return { $: [type, offset, (each as Uint8Array).length] } satisfies Mark;
    }
    const index = seen.get(each);
    if (index !== undefined) return { $: index } satisfies Mark;
    seen.set(each, seen.size);
    if (Array.isArray(each)) return each.map(plain);
    const copy: Record<string, unknown> = {};
    for (const key in each) copy[key] = plain(each[key as keyof object]);
    return copy;
  };
  const header = new TextEncoder().encode(JSON.stringify(plain(value)));
  const start = align(4 + header.length);
  const bytes = new Uint8Array(start + size);
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, 4);
  for (const [offset, block] of blocks) bytes.set(block, start + offset);
  return bytes;
}

/** Throws on bytes that were cut short or that `pack` did not write. */
export function unpack<T>(source: Uint8Array): T {
  const bytes = source.byteOffset === 0 && source.length === source.buffer.byteLength ? source : new Uint8Array(source);
  const length = new DataView(bytes.buffer).getUint32(0, true);
  const seen: object[] = [];
  // A reviver would make JSON.parse several times slower than this walk does.
  const revive = (each: unknown): unknown => {
    if (typeof each !== "object" || each === null) return each;
    const { $ } = each as Partial<Mark>;
    if (typeof $ === "number") return seen[$];
    if (typeof $ === "string") return Number($);
    if ($) return new ARRAYS[$[0]](bytes.buffer as ArrayBuffer, align(4 + length) + $[1], $[2]);
    seen.push(each);
    if (Array.isArray(each)) {
      for (let i = 0; i < each.length; i++) if (typeof each[i] === "object") each[i] = revive(each[i]);
    } else {
      const fields = each as Record<string, unknown>;
      for (const key in fields) if (typeof fields[key] === "object") fields[key] = revive(fields[key]);
    }
    return each;
  };
  return revive(JSON.parse(decodeText(bytes.subarray(4, 4 + length)))) as T;
}
