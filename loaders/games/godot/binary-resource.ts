// Godot's binary resource format, as far as an Animation or an AnimationLibrary uses it.

import { decompress } from "fzstd";
import { decodeText } from "../../../core/decode-text.ts";
import { checkLimit } from "../../scene/limits.ts";

export interface BinaryResource {
  type: string;
  properties: Map<string, BinaryValue>;
}

/** A link is to another file. null also stands for each kind of value that says nothing about an animation's timing. */
export type BinaryValue =
  null | number | string | Float32Array | Map<string, BinaryValue> | BinaryResource | { link: string };

const FLAGS = { uids: 2, doubles: 4, scriptClass: 8 };
const RESERVED_FIELDS = 11;
const ZSTD = 2;
/** It marks a name that is written in place, and a collection that is shared. */
const HIGH_BIT = 0x8000_0000;

/** By the code of a value's type: its bytes, and how many reals it has besides. */
const FIXED: Record<number, [number, number]> = {
  ...{ 1: [0, 0], 10: [0, 2], 11: [0, 4], 12: [0, 3], 13: [0, 4], 14: [0, 4], 15: [0, 6], 16: [0, 9], 17: [0, 12] },
  ...{ 18: [0, 6], 20: [16, 0], 23: [4, 0], 40: [8, 0], 42: [0, 0], 43: [0, 0], 45: [8, 0], 46: [16, 0], 47: [12, 0] },
  ...{ 50: [0, 4], 51: [16, 0], 52: [0, 16] },
};
/** The same for each item of a packed array. */
const PACKED: Record<number, [number, number]> = {
  ...{ 31: [1, 0], 32: [4, 0], 35: [0, 3], 36: [16, 0], 37: [0, 2], 48: [8, 0], 49: [8, 0], 53: [0, 4] },
};
const TYPE = {
  ...{ bool: 2, int: 3, float: 4, string: 5, nodePath: 22, object: 24, dictionary: 26, array: 30 },
  ...{ floats: 33, strings: 34, double: 41, stringName: 44 },
};
const OBJECT = { internal: 2, external: 3 };

/** A file's main resource. It throws where the file is damaged, or holds what is not known here. */
export function readBinaryResource(file: Uint8Array): BinaryResource {
  const magic = decodeText(file.subarray(0, 4));
  if (magic !== "RSRC" && magic !== "RSCC") throw new RangeError("no binary resource");
  return (magic === "RSCC" ? new Reader(unpacked(file), 0) : new Reader(file, 4)).main();
}

/** The editor compresses what it saves, block by block. */
function unpacked(file: Uint8Array): Uint8Array {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const [method, block, total] = [4, 8, 12].map((at) => view.getUint32(at, true));
  const count = Math.floor(total / block) + 1;
  if (method !== ZSTD || !(16 + 4 * count <= file.length)) throw new RangeError("unknown compression");
  checkLimit("unpackedBytes", total);
  const whole = new Uint8Array(total);
  for (let [i, at] = [0, 16 + 4 * count]; i * block < total; i++) {
    const size = view.getUint32(16 + 4 * i, true);
    decompress(file.subarray(at, at + size), whole.subarray(i * block, (i + 1) * block));
    at += size;
  }
  return whole;
}

class Reader {
  private readonly view: DataView;
  private real = 4;
  private names: string[] = [];
  private links: string[] = [];
  private readonly resources: BinaryResource[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  main(): BinaryResource {
    if (this.word() !== 0) throw new RangeError("big-endian");
    // The versions, its type, and an offset that is no longer used.
    this.skip(16);
    this.string();
    this.skip(8);
    const flags = this.word();
    this.real = flags & FLAGS.doubles ? 8 : 4;
    this.skip(8);
    if (flags & FLAGS.scriptClass) this.string();
    this.skip(4 * RESERVED_FIELDS);
    this.names = this.list(() => this.string());
    this.links = this.list(() => {
      const [, path] = [this.string(), this.string()];
      this.skip(flags & FLAGS.uids ? 8 : 0);
      return path;
    });
    const offsets = this.list(() => {
      this.string();
      return this.view.getUint32(this.skip(8), true);
    });
    for (const offset of offsets) {
      if (offset < this.at) throw new RangeError("resources overlap");
      this.at = offset;
      this.resources.push({ type: this.string(), properties: new Map(this.list(() => [this.name(), this.value()])) });
    }
    if (!this.resources.length) throw new RangeError("no resource");
    return this.resources[this.resources.length - 1];
  }

  /** It gives where those bytes begin. */
  private skip(bytes: number): number {
    if (this.at + bytes > this.bytes.length) throw new RangeError("cut short");
    this.at += bytes;
    return this.at - bytes;
  }

  private word(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  private list<T>(read: () => T, count = this.word() % HIGH_BIT): T[] {
    if (count > this.bytes.length - this.at) throw new RangeError("cut short");
    const items: T[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  private string(length = this.word()): string {
    return decodeText(this.bytes.subarray(this.skip(length), this.at)).replace(/\0$/, "");
  }

  private name(): string {
    const id = this.word();
    return id >= HIGH_BIT ? this.string(id - HIGH_BIT) : (this.names[id] ?? "");
  }

  private value(): BinaryValue {
    const { view } = this;
    const type = this.word();
    switch (type) {
      case TYPE.bool:
      case TYPE.int:
        return this.word() | 0;
      case TYPE.float:
        return this.real === 8 ? view.getFloat64(this.skip(8), true) : view.getFloat32(this.skip(4), true);
      case TYPE.double:
        return view.getFloat64(this.skip(8), true);
      case TYPE.string:
      case TYPE.stringName:
        return this.string();
      case TYPE.nodePath: {
        const counts = [view.getUint16(this.skip(2), true), view.getUint16(this.skip(2), true) % 0x8000];
        const [nodes, properties] = counts.map((count) => this.list(() => this.name(), count));
        return [nodes.join("/"), ...properties].join(":");
      }
      case TYPE.object: {
        const kind = this.word();
        if (kind === OBJECT.external) return { link: this.links[this.word()] ?? "" };
        return kind === OBJECT.internal ? (this.resources[this.word()] ?? null) : null;
      }
      case TYPE.dictionary:
        return new Map(this.list(() => [String(this.value()), this.value()]));
      case TYPE.array:
      case TYPE.strings:
        this.list(() => (type === TYPE.array ? this.value() : this.string()));
        return null;
      case TYPE.floats:
        return new Float32Array(new Uint8Array(this.bytes.subarray(this.skip(4 * this.word()), this.at)).buffer);
    }
    const [bytes, reals] = FIXED[type] ?? PACKED[type];
    const size = (bytes + reals * this.real) * (type in PACKED ? this.word() : 1);
    this.skip(4 * Math.ceil(size / 4));
    return null;
  }
}
