// A Godot project's files, by their `res://` paths and their UIDs.

import { decodeText } from "../../../core/decode-text.ts";
import { lazy, perKey } from "../../../core/memo.ts";
import { spread } from "../../../core/spread.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { hasExtension } from "../../scene/file-types.ts";
import { fold, resolve } from "../../scene/sidecars.ts";
import { type GameFolder, Source } from "../source.ts";
import { damageOf, emptinessOf, orWhyNot } from "../unreadable.ts";
import { GodotFile, type Section } from "./godot-file.ts";
import { parsing, type Variant } from "./variant.ts";

const EXTENSIONS = {
  model: ["glb", "gltf", "fbx", "dae", "blend", "vrm"],
  scene: ["tscn"],
  resource: ["tres"],
  script: ["gd", "cs"],
  binaryScene: ["scn"],
};
export type Kind = keyof typeof EXTENSIONS;
export const isKind = (file: string, kind: Kind): boolean => hasExtension(file, EXTENSIONS[kind]);

/** Enough for a file's UID, and to know a Git LFS pointer. */
const HEAD_BYTES = 512;
export const FILES_AT_ONCE = 32;
/** Of the text format. Godot 4 also loads 2, which is Godot 3's. */
const NEWEST_FORMAT = 4;

export class Resources {
  /** What could not be read, apart from what any one character is told. */
  readonly messages: GameMessage[] = [];
  private readonly present: Set<string>;
  private readonly opened = new Map<Source, GodotFile>();

  constructor(readonly folder: GameFolder) {
    // Godot leaves out a folder that has a `.gdignore`, or a project of its own.
    const fences = folder.files.flatMap((file) => /^(.+\/)(\.gdignore|project\.godot)$/.exec(file)?.[1] ?? []);
    this.present = new Set(folder.files.filter((file) => !fences.some((fence) => file.startsWith(fence))));
  }

  /** A model counts while its `.import` file is there. */
  readonly filesOf = perKey((kind: Kind): string[] => {
    const files = [...this.present].map((file) => (kind === "model" ? file.replace(/\.import$/, "") : file));
    return [...new Set(files.filter((file) => isKind(file, kind)))].sort();
  });

  private readonly byFolded = lazy(() => new Map(this.folder.files.map((file) => [fold(file), file])));

  private has(file: string): boolean {
    return this.byFolded().has(fold(file));
  }

  async text(file: string, bytes?: number): Promise<string | null> {
    const content = this.has(file) ? await this.folder.read(file, bytes) : null;
    return content && decodeText(content);
  }

  private readonly uidOf = perKey(async (file: string): Promise<string | undefined> => {
    if (isKind(file, "script")) return (await this.text(`${file}.uid`, HEAD_BYTES))?.trim();
    // Every scene is opened anyway.
    const scene = isKind(file, "scene") && (await this.open(file));
    if (scene instanceof GodotFile) return scene.sections[0].attribute("uid");
    const head = await this.text(isKind(file, "model") ? `${file}.import` : file, HEAD_BYTES);
    return /^(?:\s*\[gd_[^\]]*\s)?uid\s*=\s*"(uid:\/\/\w+)"/m.exec(head ?? "")?.[1];
  });

  private readonly byUid = perKey(async (kind: Kind): Promise<Map<string | undefined, string>> => {
    // A model that was moved by hand can leave its old `.import` file behind, and the later entry wins.
    const files = this.filesOf(kind).toSorted((a, b) => Number(this.has(a)) - Number(this.has(b)));
    return new Map(await spread(files, FILES_AT_ONCE, async (file) => [await this.uidOf(file), file] as const));
  });

  /**
   * The file that a reference in `from` means, which may be missing. As in Godot, a UID that some file has beats the path.
   * The path may itself be a UID.
   */
  async locate(
    written: string,
    from = "",
    uid = written.startsWith("uid://") ? written : undefined,
    kinds: Kind[] = ["scene", "script", "resource", "model"],
  ): Promise<string> {
    const home = written.startsWith("res://") ? [] : from.split("/").slice(0, -1);
    const exact = uid === written ? written : (resolve(home, written.replace("res://", "").split(/[\\/]/)) ?? written);
    const path = this.present.has(exact) ? exact : (this.byFolded().get(fold(exact)) ?? exact);
    if (!uid || (this.has(path) && ((await this.uidOf(path)) ?? uid) === uid)) return path;
    for (const kind of kinds) {
      const file = uid === written || isKind(path, kind) ? (await this.byUid(kind)).get(uid) : undefined;
      if (file) return file;
    }
    return path;
  }

  /** That of an `ext_resource`. */
  readonly fileOf = perKey((link: Section) =>
    this.locate(link.attribute("path") ?? "", link.file.path, link.attribute("uid")),
  );

  /** What a value refers to: a resource inside its own file, or else another file. */
  async follow(value: Variant): Promise<Section | string | undefined> {
    const section = this.opened.get(value.source)?.referred(value);
    return section?.tag === "ext_resource" ? this.fileOf(section) : section;
  }

  /** The resource that a value refers to, or why it cannot be read. undefined where it refers to none. */
  async resource(value: Variant): Promise<Section | GameMessage | undefined> {
    const target = await this.follow(value);
    if (typeof target !== "string") return target;
    const file = await this.open(target);
    return file instanceof GodotFile ? file.section("resource") : file;
  }

  /** Why a file's content is not there, if it is not. */
  readonly absence = perKey(async (file: string) => this.absenceOf(file, await this.text(file, HEAD_BYTES)));

  private absenceOf(file: string, head: string | null): GameMessage | null {
    if (!this.has(file)) {
      const text = this.has(`${file}.import`)
        ? "It is missing: only its .import file is there. Large files are often left out of a repository. Copy it in."
        : "It is missing. Restore it from version control, or open the project in Godot and fix its dependencies.";
      return { kind: "missing", file, text };
    }
    return emptinessOf(this.folder, file, head);
  }

  /** A text file's sections, or why it cannot be read. */
  readonly open = perKey(async (file: string): Promise<GodotFile | GameMessage> => {
    const named = hasExtension(file, ["tscn", "tres", "import", "godot"]);
    const text = await this.text(file, named ? undefined : HEAD_BYTES);
    const absence = this.absenceOf(file, text);
    if (absence || text === null) return absence as GameMessage;
    if (!named || /^RS(RC|CC)/.test(text)) return binary(file);
    const source = new Source(file, text, this.messages);
    const parsed = damageOf(source) ?? (await orWhyNot(() => parsing(source, () => new GodotFile(source))));
    if (!(parsed instanceof GodotFile)) return parsed;
    this.opened.set(source, parsed);
    return formatProblem(parsed) ?? parsed;
  });
}

function binary(file: string): GameMessage {
  const [what, extension] = isKind(file, "binaryScene") ? ["scene", ".tscn"] : ["resource", ".tres"];
  return {
    kind: "binary",
    file,
    text: `It is a binary ${what}, which is not read. In Godot, save it as ${extension}.`,
  };
}

function formatProblem({ path: file, sections: [head] }: GodotFile): GameMessage | undefined {
  if (!isKind(file, "scene") && !isKind(file, "resource")) return undefined;
  const said = (text: string): GameMessage => ({ kind: "unsupported", file, text });
  if (!head.tag.startsWith("gd_"))
    return said("It does not begin with [gd_scene] or [gd_resource], as Godot's files do.");
  const format = head.attributes.get("format")?.number ?? NEWEST_FORMAT;
  return format > NEWEST_FORMAT ? said(`It is in format ${format}, and only those up to 4 are read.`) : undefined;
}
