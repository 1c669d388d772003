import { max } from "d3-array";
import { decodeText } from "../../../../core/decode-text.ts";
import { lazy, perKey, perObject } from "../../../../core/memo.ts";
import type { GameMessage } from "../../../../locomotion/game/game.ts";
import { stemOf } from "../../../scene/file-types.ts";
import { LIMITS, overLimit } from "../../../scene/limits.ts";
import { fold } from "../../../scene/sidecars.ts";
import { type GameFolder, Source } from "../../source.ts";
import { damageOf, emptinessOf } from "../../unreadable.ts";
import { parseGdscript } from "./parse-gdscript.ts";
import { type Class, pathFrom, type Script } from "./syntax.ts";

const DECLARES = { cs: /\b(?:class|struct|record|enum)\s+@?(\w+)/g, gd: /\bclass_name\s+(\w+)/g };
/** How many files are open at a time. */
const BATCH = 64;
const SETTINGS = { godot: "project.godot", unity: "ProjectSettings/TimeManager.asset" };
/** A project may have a class of its own with one of these names, in a namespace that its other scripts do not use. */
const ENGINE_CLASSES =
  /^(Input|Time|Mathf?|Vector[23]|Quaternion|Physics|Animator|Camera|Transform|Rigidbody|CharacterController)$/;

export const catalogOf = perObject(async (folder: GameFolder): Promise<Catalog> => {
  const files = folder.files.filter(
    (file) => /\.(cs|gd)(\.uid)?$/.test(file) || Object.values(SETTINGS).includes(file),
  );
  const texts = new Map<string, string>();
  for (let start = 0; start < files.length; start += BATCH) {
    const batch = files.slice(start, start + BATCH);
    for (const [i, bytes] of (await Promise.all(batch.map((file) => folder.read(file)))).entries())
      if (bytes) texts.set(batch[i], decodeText(bytes));
  }
  const hasCsharp = files.some((file) => file.endsWith(".cs"));
  return new Catalog(
    folder,
    texts,
    hasCsharp ? await (await import("./parse-csharp.ts")).csharpParser() : parseGdscript,
  );
});

/** A game's classes by name. A file is parsed when one of its classes is first wanted. */
export class Catalog {
  /** Godot's, from name to file. */
  readonly autoloads = new Map<string, string>();
  /** The scripts that were wanted, and refused. */
  readonly missed = new Set<string>();
  private readonly declared = new Map<string, Set<string>>();
  private readonly parsed = new Map<string, Script>();
  private readonly lines = new Map<string, string[]>();
  private readonly found = new Map<string, Class | null>();
  /** A class and those that it derives from. Each part of a partial class is one of them. */
  readonly lineage = perObject((own: Class): Class[] => {
    const line = new Set([own]);
    for (const each of line) {
      if (/\bpartial\b/.test(this.texts.get(each.file) ?? ""))
        for (const other of this.named(each.name)) if (/\bpartial\b/.test(this.textOf(other.file))) line.add(other);
      for (const base of each.bases) line.add(this.find(base, each.file) ?? own);
    }
    return [...line];
  });

  constructor(
    private readonly folder: GameFolder,
    readonly texts: ReadonlyMap<string, string>,
    private readonly parseCsharp: (source: Source) => Script,
  ) {
    for (const [file, text] of texts)
      for (const [, name] of text.matchAll(DECLARES[file.endsWith(".cs") ? "cs" : "gd"]))
        this.declared.set(name, (this.declared.get(name) ?? new Set<string>()).add(file));
    const section = /^[ \t]*\[autoload\](.*?)(?=^[ \t]*\[|$(?!.))/ms.exec(this.textOf(SETTINGS.godot))?.[1] ?? "";
    for (const [, name, path] of section.matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*"\*?([^"\n]*)"/gm)) {
      const file = this.fileAt(path);
      if (texts.has(file)) this.autoloads.set(name, file);
    }
  }

  private readonly byFolded = lazy(() => new Map([...this.texts.keys()].map((file) => [fold(file), file])));

  /** A project made on Windows may not have a path's letter case or slashes right. */
  private respelt(path: string): string {
    return this.texts.has(path) ? path : (this.byFolded().get(fold(path.replace(/\\+/g, "/"))) ?? path);
  }

  /** The script that a `res://` or a `uid://` path leads to. */
  private fileAt(path: string): string {
    if (!path.startsWith("uid://")) return this.respelt(path.replace(/^res:\/\//, ""));
    return (
      [...this.texts].find(([file, text]) => file.endsWith(".uid") && text.trim() === path)?.[0].slice(0, -4) ?? ""
    );
  }

  /** Seconds in a step of the physics, by the project's settings. Unity 6 stores them as a fraction. */
  stepOf(godot: boolean): number {
    const stored = (key: string): number =>
      Number(
        new RegExp(`^[ \\t]*${key}[ \\t]*[=:][ \\t]*([\\d.]+)`, "m").exec(
          this.textOf(SETTINGS[godot ? "godot" : "unity"]),
        )?.[1],
      );
    const step = godot
      ? 1 / stored("common/physics_ticks_per_second")
      : stored("Fixed Timestep") || (stored("m_Count") * stored("m_Denominator")) / stored("m_Numerator");
    return step >= 0.001 && step <= 0.2 ? Number(step.toPrecision(6)) : godot ? 1 / 60 : 1 / 50;
  }

  /** Why a script is not parsed at all, if it is not. */
  readonly refusalOf = perKey((file: string): GameMessage | null => {
    const text = this.texts.get(file) ?? null;
    // An empty script is a valid one.
    if (!text) return text === null ? emptinessOf(this.folder, file, text) : null;
    const tooLong =
      overLimit("scriptCharacters", text.length) ??
      overLimit("lineCharacters", max(this.linesOf(file), ({ length }) => length) ?? 0);
    const damage =
      emptinessOf(this.folder, file, text) ??
      (text.length > LIMITS.scriptCharacters.most ? null : damageOf(new Source(file, text)));
    return damage ?? (tooLong ? { kind: "unsupported", file, text: tooLong } : null);
  });

  textOf(file: string): string {
    return this.texts.get(file) ?? "";
  }

  linesOf(file: string): string[] {
    if (!this.lines.has(file)) this.lines.set(file, this.textOf(file).split("\n"));
    return this.lines.get(file) ?? [];
  }

  script(file: string): Script {
    let script = this.parsed.get(file);
    if (script) return script;
    const source = new Source(file, this.textOf(file));
    script = { classes: [], errors: [source.placeAt(0)] };
    try {
      if (this.refusalOf(file)) this.missed.add(file);
      else script = file.endsWith(".cs") ? this.parseCsharp(source) : parseGdscript(source);
    } catch (error) {
      // It is nested too deeply.
      if (!(error instanceof RangeError)) throw error;
    }
    this.parsed.set(file, script);
    return script;
  }

  /** The class that attaching a file gives. */
  mainOf(file: string): Class | null {
    if (!this.texts.has(file) || !/\.(cs|gd)$/.test(file)) return null;
    const { classes } = this.script(file);
    const own = file.endsWith(".cs") ? classes.find(({ name }) => name === stemOf(file)) : classes[0];
    return own ?? classes.find(({ bases }) => bases.length) ?? null;
  }

  /** A script, and those that its class derives from. */
  filesBehind(file: string): string[] {
    const main = this.mainOf(file);
    return main ? [...new Set(this.lineage(main).map((each) => each.file))] : [file];
  }

  /** What a name or a script's path means in the file `from`. Of several, it is the nearest in a namespace that it uses. */
  find(name: string, from: string, namespace = ""): Class | null {
    const key = `${from}#${namespace}#${name}`;
    if (!this.found.has(key)) this.found.set(key, this.search(name, from, namespace));
    return this.found.get(key) ?? null;
  }

  private search(name: string, from: string, written: string): Class | null {
    if (name.includes("://")) return this.mainOf(this.fileAt(name));
    if (name.endsWith(".gd")) return this.mainOf(this.respelt(pathFrom(from, `../${name}`) ?? ""));
    const nearness = ({ file }: Class): number =>
      `${file}/.`.split("/").findIndex((step, i) => step !== from.split("/")[i]);
    const inner = from.endsWith(".gd") ? this.script(from).classes.slice(1) : [];
    const all = [...inner.filter((each) => each.name === name), ...this.named(name)];
    const seen = all.filter(({ namespace = "" }) =>
      written ? namespace.endsWith(written) : this.textOf(from).includes(namespace),
    );
    return (seen.length || ENGINE_CLASSES.test(name) ? seen : all).sort((a, b) => nearness(b) - nearness(a))[0] ?? null;
  }

  private named(name: string): Class[] {
    const files = [...(this.declared.get(name) ?? [])];
    return files.flatMap((file) => this.script(file).classes.filter((each) => each.name === name));
  }
}
