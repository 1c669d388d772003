import type { Thresholds } from "../../analysis/measure/contacts.ts";
import { motionOf } from "../../analysis/measure/measure-clip.ts";
import type { Clip } from "../../animation/clip.ts";
import type { Rig } from "../../animation/rig.ts";
import { unpack } from "../../core/pack.ts";
import type { Part } from "../../loaders/bake/baked-file.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Subject } from "../../tables/tables.ts";
import type { NoteList } from "./measurement-cache.ts";
import { follow, type Recipe, summarize } from "./recipe.ts";

/** Few enough that one file of many clips is spread over every worker. */
const CLIPS_TO_A_JOB = 16;

/** One stored clip to measure, as plain data. Each set of thresholds gives the note of its key. */
export interface MeasureTask {
  part: Part;
  recipe: Recipe;
  wanted: [key: string, thresholds: Thresholds][];
}

export interface MeasureJob {
  file: string;
  tasks: MeasureTask[];
}

/** The work that would leave every clip `measured`: under its character's settings, and the defaults that roles use. */
export function measureJobs(subjects: readonly Subject[]): MeasureJob[] {
  const jobs: MeasureJob[] = [];
  const asked = new Set<string>();
  const sendable = new Map<Rig, Rig>();
  // A view is sent to a worker with its whole buffer, which for an unpacked rig is the whole library's.
  const detached = (rig: Rig): Rig => {
    const copy = sendable.get(rig) ?? { ...rig, skeleton: { ...rig.skeleton, rest: rig.skeleton.rest.slice() } };
    sendable.set(rig, copy);
    return copy;
  };
  for (const { character, settings } of subjects) {
    for (const entry of character.entries) {
      const wanted: MeasureTask["wanted"] = [];
      for (const each of [{} as Settings, settings]) {
        const key = entry.measured(each) ? null : entry.noteKey(each);
        if (key === null || asked.has(key)) continue;
        asked.add(key);
        wanted.push([key, entry.thresholds(each)]);
      }
      if (wanted.length === 0 || !entry.part) continue;
      const { rig, adopted } = entry.recipe;
      const recipe = {
        ...entry.recipe,
        rig: detached(rig),
        adopted: adopted && { ...adopted, from: detached(adopted.from) },
      };
      const [task, last] = [{ part: entry.part, recipe, wanted }, jobs.at(-1)];
      if (last?.file === entry.file && last.tasks.length < CLIPS_TO_A_JOB) last.tasks.push(task);
      else jobs.push({ file: entry.file, tasks: [task] });
    }
  }
  return jobs;
}

/** `bytes` are those of the task's part. */
export function measureTask({ recipe, wanted }: MeasureTask, bytes: Uint8Array): NoteList {
  const clip = follow(recipe, unpack<Clip>(bytes));
  const motion = motionOf(clip, recipe.rig);
  return wanted.map(([key, thresholds]) => [key, summarize(clip, recipe.rig, motion, thresholds)]);
}
