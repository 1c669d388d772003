import { decodeText } from "../../../core/decode-text.ts";
import { perKey } from "../../../core/memo.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { hasExtension } from "../../scene/file-types.ts";
import { type GameFolder, Source } from "../source.ts";
import { type Damage, damageOf, emptinessOf } from "../unreadable.ts";
import { UnityFile } from "./unity-file.ts";

const EXTENSIONS = {
  model: ["fbx", "dae", "glb", "gltf", "vrm", "bvh", "blend", "ma", "mb", "max", "c4d", "3ds", "obj"],
  scene: ["unity"],
  prefab: ["prefab"],
  controller: ["controller", "overridecontroller"],
  script: ["cs"],
  anim: ["anim"],
  mask: ["mask"],
  asset: ["asset", "blendtree"],
};
export type AssetKind = keyof typeof EXTENSIONS;

export const isKind = (file: string, kind: AssetKind): boolean => hasExtension(file, EXTENSIONS[kind]);

/** Enough for a `.meta` file's GUID, and to know a Git LFS pointer. */
const HEAD_BYTES = 256;
const FILES_AT_ONCE = 32;

/** A Unity project's files by their GUIDs. It reads the `.meta` files of one kind at a time, as they are needed. */
export class Assets {
  /** What could not be read, apart from what any one character is told. */
  readonly messages: GameMessage[] = [];
  private readonly present: Set<string>;

  constructor(readonly folder: GameFolder) {
    // Unity imports nothing that is hidden or ends in a tilde.
    this.present = new Set(folder.files.filter((file) => !/(^|\/)\.|~\//.test(file)));
  }

  readonly filesOf = perKey((kind: AssetKind): string[] =>
    [...this.present].filter((file) => isKind(file, kind)).sort(),
  );

  /** Those of which only the `.meta` file is there. */
  absent(kind: AssetKind): string[] {
    return this.described(kind).filter((file) => !this.present.has(file));
  }

  private described(kind: AssetKind): string[] {
    const extensions = EXTENSIONS[kind].map((extension) => `${extension}.meta`);
    return [...this.present].filter((file) => hasExtension(file, extensions)).map((file) => file.slice(0, -5));
  }

  /** The file may be absent, where only its `.meta` file is there. */
  async find(guid: string | undefined, ...kinds: AssetKind[]): Promise<string | undefined> {
    if (!guid) return undefined;
    for (const kind of kinds) {
      const file = (await this.guids(kind)).get(guid);
      if (file) return file;
    }
    return undefined;
  }

  private readonly guids = perKey(async (kind: AssetKind): Promise<Map<string, string>> => {
    const files = this.described(kind);
    // A file that was moved by hand can leave its old `.meta` file behind, and the later entry wins.
    files.sort((a, b) => Number(this.present.has(a)) - Number(this.present.has(b)));
    const found = new Map<string, string>();
    for (let i = 0; i < files.length; i += FILES_AT_ONCE) {
      const batch = files.slice(i, i + FILES_AT_ONCE);
      const heads = await Promise.all(batch.map((file) => this.text(`${file}.meta`, HEAD_BYTES)));
      for (const [j, file] of batch.entries()) found.set(this.guidIn(`${file}.meta`, heads[j]), file);
    }
    return found;
  });

  /** Without its GUID nothing leads to a file, so this is the one chance to say why. */
  private guidIn(meta: string, head: string | null): string {
    const guid = /^guid:[ \t]*["']?(\w+)/m.exec(head ?? "")?.[1];
    const damage = emptinessOf(this.folder, meta, head) ?? yamlDamageOf(new Source(meta, head ?? ""));
    if (damage || !guid) this.messages.push(damage ?? { kind: "unsupported", file: meta, text: NO_GUID });
    return guid ?? "";
  }

  async text(file: string, bytes?: number): Promise<string | null> {
    const content = this.present.has(file) ? await this.folder.read(file, bytes) : null;
    return content && decodeText(content);
  }

  /** Why a file's content is not there, if it is not. */
  async absence(file: string): Promise<GameMessage | null> {
    return this.absenceOf(file, await this.text(file, HEAD_BYTES));
  }

  private absenceOf(file: string, head: string | null): GameMessage | null {
    return this.present.has(file) ? emptinessOf(this.folder, file, head) : { kind: "missing", file, text: MISSING };
  }

  /** A scene, prefab, controller or other asset, or why it cannot be read. It is not kept. */
  async read(file: string): Promise<UnityFile | GameMessage> {
    const text = await this.text(file);
    const absence = this.absenceOf(file, text);
    if (absence || text === null) return absence as GameMessage;
    if (!/^[\s\0]*(%\0?Y|--- !u!|<<<<<<< |#)/.test(text)) return { kind: "binary", file, text: BINARY };
    const source = new Source(file, text, this.messages);
    return yamlDamageOf(source) ?? new UnityFile(source);
  }

  readonly open = perKey((file: string) => this.read(file));
}

const NO_GUID =
  "It has no guid at its top, so what refers to its file is not followed. Restore it from version control.";
const BINARY =
  "It is not in Unity's text format, so it was not read. In Project Settings > Editor, set Asset Serialization to Force Text.";

/** What editing by hand leaves in YAML, which would be misread. */
const YAML_DAMAGE: Damage[] = [
  [/^ *\t[\t -]*\w+:/m, "This line is indented with a tab, which YAML does not allow. Use spaces."],
  [/^[ -]*\w+(:\u00a0|\u00a0:)/m, "This line has a no-break space at its colon. Type a plain one."],
  [/^ *\u00a0[\u00a0 -]*\w+:/m, "This line is indented with no-break spaces. Type plain ones."],
];

export const yamlDamageOf = (source: Source): GameMessage | null => damageOf(source, YAML_DAMAGE);

const MISSING =
  "It is missing: only its .meta file is there. Large files are often left out of a repository. Copy it in.";

/** For a reference that leads to no file. */
export const unknownGuid = (what: string, guid: string | undefined): string =>
  `${what} is missing: no .meta file has its GUID, ${guid}. Restore the file with its .meta file, or import the package that has it.`;
