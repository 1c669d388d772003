import { nearestHint } from "../../core/nearest.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { valueAt } from "../file/edit.ts";
import { clipOverrideOf } from "../file/overrides.ts";
import type { Project } from "../file/schema.ts";
import { ClipAsset } from "./clip-asset.ts";
import { adoptionOf } from "./fit.ts";
import type { MeasurementCache } from "./measurement-cache.ts";
import { clipNames } from "./names.ts";

/** A file's clips and named ranges, for the character whose skeleton is `body`'s. */
export function assetsOf(
  source: BakedFile,
  body: BakedFile,
  project: Project,
  measurements: MeasurementCache,
  borrowed: boolean,
  warn: (message: string) => void,
): ClipAsset[] {
  const adopted = adoptionOf(source, body, measurements);
  const rig = adopted ? body.rig : source.rig;
  const names = clipNames(source);
  const assets: ClipAsset[] = [];
  for (const [i, { duration }] of source.clips.entries()) {
    const name = names[i];
    const { loop, ranges = {} } = clipOverrideOf(project, source.file, name);
    const whole = { name, rig, adopted, loop };
    assets.push(new ClipAsset(source, i, whole, body, borrowed, measurements));
    for (const [label, range] of Object.entries(ranges)) {
      const where = `gaitbench.json: the range "${label}" of ${source.file}`;
      if (names.includes(label)) warn(`${where} has the name of another clip in that file, so it is left out.`);
      else if (range.from >= duration)
        warn(`${where} starts after the clip's ${duration.toFixed(2)} s, so it is left out.`);
      else {
        names.push(label);
        const cut = { ...whole, range: { name: label, from: range.from, to: range.to, loop: range.loop } };
        assets.push(new ClipAsset(source, i, cut, body, borrowed, measurements));
      }
    }
  }
  for (const name of Object.keys(valueAt(project, ["files", source.file, "clips"]) ?? {})) {
    if (names.includes(name)) continue;
    warn(`gaitbench.json: ${source.file} has no clip "${name}".${nearestHint(name, names)}`);
  }
  return assets;
}
