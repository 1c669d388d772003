import type { Subject } from "../../loaders/tables/tables.ts";
import type { Clip } from "../../motion/clip.ts";
import type { SpeedRow } from "../../motion/speed-table.ts";
import type { GltfOptions } from "../gltf/export-gltf.ts";
import { IMPORTERS } from "../gltf/importers.ts";
import { writeGlb } from "../gltf/write-glb.ts";
import type { OutputFiles } from "../output.ts";
import { planFor } from "./plan.ts";
import { decimal, plainName } from "./source-text.ts";
import { CENTIMETRES, unrealScript } from "./unreal-script.ts";

/** Unreal refuses a clip that does not end on a frame at the rate that it imports at. */
const IMPORT_FPS = 30;

/** A folder for Unreal 5: the GLB, the speed table, and the editor script that imports both and builds the blend space. */
export async function exportUnreal(subject: Subject, options: GltfOptions = {}): Promise<OutputFiles> {
  const plan = planFor(subject, options, ({ name }) => plainName(name, "clip"));
  const { stem } = plan;
  const takes = plan.takes.map((take) => ({ ...take, name: plan.nameOf(take), clip: onWholeFrames(take.clip) }));
  return {
    [`${stem}.glb`]: await writeGlb(subject.character, takes, options, IMPORTERS.unreal),
    [`${stem}_speeds.csv`]: curveTable(plan.table),
    [`build_${stem}.py`]: unrealScript(plan, stem),
  };
}

/** Stretched by at most half a frame. The script gives each gait the rate that makes up for it. */
function onWholeFrames(clip: Clip): Clip {
  const duration = Math.max(1, Math.round(clip.duration * IMPORT_FPS)) / IMPORT_FPS;
  return { ...clip, duration, fps: (clip.frames - 1) / duration };
}

/** A Curve Table has its keys, here cm/s, across the top, and one curve on each line. */
function curveTable(table: readonly SpeedRow[]): string {
  const line = (name: string, read: (row: SpeedRow) => number): string =>
    `${[name, ...table.map(read).map(decimal)].join(",")}\n`;
  return [
    line("Name", (row) => row.speed_mps * CENTIMETRES),
    line("Moving", (row) => Math.min(1, row.blend_position)),
    line("Pace", (row) => Math.max(1, row.blend_position)),
    line("PlayRate", (row) => row.play_rate),
  ].join("");
}
