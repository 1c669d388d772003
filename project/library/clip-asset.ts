import type { Thresholds } from "../../analysis/measure/contacts.ts";
import { type ClipMotion, motionOf } from "../../analysis/measure/motion.ts";
import { type Clip, droppedAtStart } from "../../animation/clip.ts";
import { retargetClip } from "../../animation/retarget.ts";
import type { Rig } from "../../animation/rig.ts";
import { lazy } from "../../core/memo.ts";
import type { BakedFile, BlobRef } from "../../loaders/bake/baked-file.ts";
import { stemOf } from "../../loaders/scene/file-types.ts";
import { KEYS, type Settings, settingsKey, thresholdsFor } from "../../locomotion/parameters/parameters.ts";
import { fitOf } from "./fit.ts";
import type { MeasurementCache } from "./measurement-cache.ts";
import { follow, planOf, type Recipe, type Summary, summarize } from "./recipe.ts";

const THRESHOLDS = KEYS.filter((key) => key.startsWith("measure."));

/** Equal for settings that measure alike, and empty for the defaults. */
export const thresholdsKey = (settings: Settings): string => settingsKey(settings, THRESHOLDS);

/**
 * One clip of one character. What is costly is worked out when first asked for. `clip`, `motion` and `retargeted` read
 * its frames, which a page must have loaded first; `summary` does so only where it is not `measured`.
 */
export class ClipAsset {
  /** `file#name`, unique within a project. */
  readonly id: string;
  readonly file: string;
  readonly name: string;
  /** For a named range, the name of the clip that it is cut from. */
  readonly cutFrom: string | null;
  /** The names that hint at its role. */
  readonly hints: string[];
  /** The skeleton that it is measured on, which has its own file's proportions. */
  readonly rig: Rig;
  /** Whether that is the character's skeleton. */
  readonly native: boolean;
  /** Where its file is stored, its frames. */
  readonly blob: BlobRef | undefined;
  /** The clip on `rig`. */
  readonly clip: () => Clip = lazy(() => follow(this.recipe, this.source.clips[this.index]));
  readonly motion: () => ClipMotion = lazy(() => motionOf(this.clip(), this.rig));
  /** The clip on the character's skeleton. */
  readonly retargeted: () => Clip = lazy(() =>
    this.native ? this.clip() : retargetClip(this.clip(), planOf(this.rig, this.body.rig)),
  );
  private key?: string;
  /** The default thresholds' summary, which roles need, and the latest other. */
  private readonly summaries: { thresholds: string; summary: Summary }[] = [];
  /** Those that were made elsewhere, for as long as anything holds the settings that they were made under. */
  private taken?: WeakMap<Settings, Summary>;

  constructor(
    readonly source: BakedFile,
    private readonly index: number,
    readonly recipe: Recipe,
    private readonly body: BakedFile,
    /** Whether it is listed under another character, and only lent to this one. */
    readonly borrowed: boolean,
    private readonly measurements: MeasurementCache,
  ) {
    this.file = source.file;
    this.name = recipe.range?.name ?? recipe.name;
    this.id = `${this.file}#${this.name}`;
    this.cutFrom = recipe.range ? recipe.name : null;
    const alone = source.clips.length === 1 && !recipe.range;
    this.hints = alone ? [this.name, stemOf(this.file).replace(/^.*@/, "")] : [this.name];
    this.rig = recipe.rig;
    this.native = source === body || recipe.adopted !== null;
    this.blob = source.stored?.clips[index]?.blob;
  }

  /** How many times as long its root motion is on the character's skeleton. */
  get scale(): number {
    return this.native ? 1 : fitOf(this.source, this.body, this.measurements).scale;
  }

  /** What baking put right in its file's keys. A named range has no keys of its own. */
  get mended(): Clip["mended"] {
    return this.recipe.range ? undefined : this.source.clips[this.index].mended;
  }

  /** The frames a second by which its file counts. */
  get timelineFps(): number {
    const { fps, timelineFps = fps } = this.source.clips[this.index];
    return timelineFps;
  }

  /** The number that its file's timeline gives to a moment of the clip, as an animator's tool shows it. */
  frameAt(seconds: number): number {
    const take = this.source.clips[this.index];
    const before = (take.start ?? 0) + droppedAtStart(take) + (this.recipe.range?.from ?? 0);
    return Math.round((before + seconds) * this.timelineFps);
  }

  thresholds(settings: Settings): Thresholds {
    return thresholdsFor(this.rig, settings, this.body.rig.legLength);
  }

  measured(settings: Settings = {}): boolean {
    return this.known(settings) !== undefined;
  }

  summary(settings: Settings = {}): Summary {
    const known = this.known(settings);
    if (known) return known;
    const summary = summarize(this.clip(), this.rig, this.motion(), this.thresholds(settings));
    return this.keep(thresholdsKey(settings), summary);
  }

  /** Takes a summary that a worker has made. */
  take(settings: Settings, summary: Summary): void {
    this.taken ??= new WeakMap();
    this.taken.set(settings, this.keep(thresholdsKey(settings), summary));
  }

  /** Names all that its summary depends on; null where a file is not stored, and so has no hashes. */
  measurementKey(settings: Settings): string | null {
    if (!this.blob || !this.source.stored || !this.body.stored) return null;
    const { name, adopted, loop, range } = this.recipe;
    this.key ??= [
      this.blob.id,
      this.source.stored.rigId,
      adopted ? `${this.body.stored.rigId} ${adopted.lift}` : "",
      loop !== undefined || range ? JSON.stringify([name, loop, range]) : "",
    ].join(" ");
    const thresholds = thresholdsKey(settings);
    return thresholds ? `${this.key} ${thresholds} ${this.body.rig.legLength}` : this.key;
  }

  private known(settings: Settings): Summary | undefined {
    const thresholds = thresholdsKey(settings);
    const kept = this.summaries[thresholds ? 1 : 0];
    if (kept?.thresholds === thresholds) return kept.summary;
    if (this.taken?.has(settings)) return this.taken.get(settings);
    const cached = this.measurements.get<Summary>(this.measurementKey(settings) ?? "");
    return cached && this.keep(thresholds, cached);
  }

  private keep(thresholds: string, summary: Summary): Summary {
    this.summaries[thresholds ? 1 : 0] = { thresholds, summary };
    return summary;
  }
}
