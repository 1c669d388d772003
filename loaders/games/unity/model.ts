// A model file as its `.meta` file has Unity import it.

import xxhash from "xxhash-wasm";
import { lazy } from "../../../core/memo.ts";
import type { GameMessage, ModelImport } from "../../../locomotion/game/game.ts";
import type { GameClip } from "../../../locomotion/game/graph.ts";
import { DEGREES } from "../../../math/vector.ts";
import { readScene } from "../../formats/read-scene.ts";
import { hasExtension, stemOf } from "../../scene/file-types.ts";
import type { Take } from "../../scene/scene.ts";
import { Source } from "../source.ts";
import { type Assets, yamlDamageOf } from "./assets.ts";
import { CLASS, Value } from "./unity-file.ts";

/** `ModelImporterAnimationType` */
const ANIMATION_TYPE = { none: 0, legacy: 1, generic: 2, human: 3 };
/** Unity reads these by running the program that made them. */
const PROPRIETARY = ["blend", "ma", "mb", "max", "c4d"];

const hasher = lazy(xxhash);

type Part = Pick<GameClip, "name" | "take" | "cut">;

export interface ModelClip {
  clip: GameClip;
  /** The fraction of its length that the import starts it at. */
  cycleOffset: number;
  humanoid: boolean;
  message?: GameMessage;
}

export async function openModel(assets: Assets, file: string): Promise<Model> {
  const source = new Source(`${file}.meta`, (await assets.text(`${file}.meta`)) ?? "", assets.messages);
  const text =
    "Only Unity can read this kind of file, through the program that made it. Export it as FBX, and use that.";
  const problem: GameMessage | null = hasExtension(file, PROPRIETARY)
    ? { kind: "unsupported", file, text }
    : ((await assets.absence(file)) ?? yamlDamageOf(source));
  return new Model(assets, file, Value.parse(source).get("ModelImporter"), problem, (await hasher()).h64);
}

export class Model {
  constructor(
    private readonly assets: Assets,
    readonly file: string,
    /** Empty for a file that a package imports, such as glTF. */
    private readonly importer: Value,
    readonly problem: GameMessage | null,
    private readonly hash: (text: string) => bigint,
  ) {}

  private get animationType(): number {
    return this.importer.get("animationType").number ?? ANIMATION_TYPE.generic;
  }

  get humanoid(): boolean {
    return this.animationType === ANIMATION_TYPE.human;
  }

  /** Whether Unity's own importer reads it. A package's keeps its rig's type elsewhere. */
  get builtIn(): boolean {
    return this.importer.entries.length > 0;
  }

  get import(): ModelImport {
    const meshes = this.importer.get("meshes");
    const scale = meshes.get("globalScale").number;
    return {
      scale: scale ?? 1,
      fileUnits: scale === undefined || meshes.get("useFileScale").on,
      retargeted: this.humanoid,
    };
  }

  /** The GUID of the model whose avatar it copies. */
  get avatarSource(): string | undefined {
    return this.importer.get("lastHumanDescriptionAvatarSource").reference?.guid;
  }

  /** Whether the import puts an Animator on its root. With No Avatar, overrides of one are stale. */
  get hasAnimator(): boolean {
    return this.animationType >= ANIMATION_TYPE.generic && this.importer.get("avatarSetup").number !== 0;
  }

  /** Whether Unity can take travel out of its clips. A Generic rig must name the node that has it. */
  get hasRootMotion(): boolean {
    return (
      this.humanoid ||
      this.importer.get("humanDescription").get("rootMotionBoneName").text !== "" ||
      this.importer.get("animations").get("motionNodeName").text !== ""
    );
  }

  /** The ids that it has stored. Before 2019 that was all of them, each its class's times 100,000 plus a count. */
  readonly names = lazy((): Map<string, { classId: number; name: string }> => {
    const old = this.importer.get("fileIDToRecycleName").entries;
    const table = this.importer.get("internalIDToNameTable").pairs;
    return new Map([
      ...old.map(([id, name]) => [id, { classId: Math.floor(Number(id) / 1e5), name: name.text }] as const),
      ...table.flatMap(([key, name]) =>
        key.entries.map(([classId, id]) => [id.text, { classId: Number(classId), name: name.text }] as const),
      ),
    ]);
  });

  /** Since 2019 an id that is not stored is a hash of the name, and of how many earlier objects had that name. */
  private clipId(name: string, earlier: number = 0): string {
    return String(BigInt.asIntN(64, this.hash(`Type:AnimationClip->${name}${earlier}`)));
  }

  private get list(): Value[] {
    return this.importer.get("animations").get("clipAnimations").items;
  }

  async clip(id: string): Promise<ModelClip> {
    const { list, file } = this;
    const stored = this.names().get(id);
    const name = stored?.classId === CLASS.animationClip ? stored.name : undefined;
    const takes = list.map((entry) => entry.get("takeName").text);
    const entry =
      list.find((one) => one.get("internalID").text === id) ??
      list.find((one) => one.get("name").text === name) ??
      list.find((one) => this.clipId(one.get("name").text) === id) ??
      list.find((one, i) => {
        const earlier = takes.slice(0, i).filter((take) => take === takes[i]).length;
        return !one.get("internalID").on && this.clipId(takes[i], earlier) === id;
      });
    const part = entry ? partOf(entry) : list.length ? undefined : await this.whole(id, name);
    const played = this.played(part ?? { name: name ?? stemOf(file), take: null }, (key) => entry?.get(key).number);
    const message = this.problem ?? this.unplayable(part !== undefined, name ?? id);
    return message ? { ...played, clip: { ...played.clip, problem: message.text }, message } : played;
  }

  /** A part of it under a clip's settings, which go by their keys in a `.meta` file. */
  played(part: Part, setting: (key: string) => number | undefined): ModelClip {
    const { file, humanoid, hasRootMotion } = this;
    // Before 4.3, Loop Pose was the only switch. The glTF importers loop every clip.
    const loop = Boolean(setting("loopTime") ?? setting("loopBlend") ?? !this.builtIn);
    const degrees = hasRootMotion && setting("orientationOffsetY");
    // The file's name for Root Transform Rotation, Bake Into Pose.
    const facesBody = setting("loopBlendOrientation") ? "start" : "mean";
    const clip: GameClip = {
      ...part,
      file,
      loop,
      ...(humanoid && Boolean(setting("mirror")) && { mirror: true }),
      // The file's name for Root Transform Position (XZ), Bake Into Pose.
      travel: hasRootMotion && !setting("loopBlendPositionXZ") ? "extracted" : "posed",
      ...(degrees && { turn: degrees / DEGREES }),
      ...(humanoid && !setting("keepOriginalOrientation") && { facesBody }),
    };
    return { clip, cycleOffset: loop ? (setting("cycleOffset") ?? 0) : 0, humanoid };
  }

  /** The parts of it that last so many seconds, to within half a frame. */
  async partsLasting(seconds: number): Promise<Part[]> {
    const takes = await this.takes();
    const parts = this.list.length ? this.list.map(partOf) : takes.map(({ name }): Part => ({ name, take: name }));
    return parts.filter(({ take, cut }) => {
      const { start, end, fps } = takes.find(({ name }) => name === take) ??
        takes.at(0) ?? { start: 0, end: 0, fps: 0 };
      return fps > 0 && Math.abs((cut ? cut.to - cut.from : (end - start) * fps) - seconds * fps) < 0.5;
    });
  }

  get clipNames(): string[] {
    return this.list.map((entry) => entry.get("name").text);
  }

  private unplayable(found: boolean, name: string): GameMessage | undefined {
    const { file } = this;
    if (this.importer.get("importAnimation").number === 0 || this.animationType === ANIMATION_TYPE.none)
      return {
        kind: "missing",
        file,
        text: "Its clips are not imported. Give it a Rig, and turn Import Animation on.",
      };
    if (this.animationType === ANIMATION_TYPE.legacy)
      return {
        kind: "unsupported",
        file,
        text: "An Animator cannot play a Legacy rig's clips. Make it Generic or Humanoid.",
      };
    if (found) return undefined;
    return {
      kind: "missing",
      file,
      text: `It no longer has the clip ${name}. Assign the motion again in the controller.`,
    };
  }

  /** Without a list, each take is a clip. In `Model@Walk.fbx`, a lone take is named Walk. */
  private async whole(id: string, stored: string | undefined): Promise<Part | undefined> {
    const takes = (await this.takes()).map(({ name }) => name);
    const suffix = /@(.+)/.exec(stemOf(this.file))?.[1];
    const named = (name: string): boolean => name === stored || this.clipId(name) === id;
    const take = takes.find(named) ?? (takes.length <= 1 || (suffix && named(suffix)) ? null : undefined);
    if (take === undefined) return undefined;
    return { name: stored ?? (takes.length <= 1 ? suffix : undefined) ?? take ?? takes[0] ?? stemOf(this.file), take };
  }

  /** Empty where the file cannot be read, which baking it reports. */
  private readonly takes = lazy(async (): Promise<Omit<Take, "apply">[]> => {
    const bytes = this.problem ? null : await this.assets.folder.read(this.file);
    const beside = (name: string): Promise<Uint8Array | null> =>
      this.assets.folder.read(this.file.replace(/[^/]*$/, () => name));
    const scene = bytes && (await readScene(bytes, beside).catch(() => null));
    return (
      scene?.takes.map(({ name, start, end, fps, timeline }) => ({ name, start, end, fps: timeline?.fps ?? fps })) ?? []
    );
  });
}

function partOf(entry: Value): Part {
  const [from, to] = [entry.get("firstFrame").number, entry.get("lastFrame").number];
  return {
    name: entry.get("name").text,
    take: entry.get("takeName").text || null,
    ...(from !== undefined && to !== undefined && { cut: { from, to, unit: "frames" } }),
  };
}
