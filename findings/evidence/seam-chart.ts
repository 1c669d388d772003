import { placesAt } from "../../animation/landmark-rows.ts";
import { withAncestors } from "../../animation/pose.ts";
import { landmarks } from "../../animation/rig.ts";
import { norm, range } from "../../math/numbers.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { LineEvidence } from "../survey/finding.ts";

/** Seconds shown on either side of the seam. */
const SHOWN = 0.5;

/** The speed of a joint, or of the fastest, as an engine loops the file's own keys. A pop is a spike and a hold a dip. */
export function seamChart(asset: ClipAsset, joint?: number): LineEvidence {
  const { rig } = asset;
  const clip = asset.clip();
  const last = clip.frames - 1 - Number(clip.seam === "wrapped");
  const reach = Math.min(last, Math.round(SHOWN * clip.fps));
  const marks = joint === undefined ? landmarks(rig) : [joint];
  // An engine shows the last key and the first at one instant, so whatever lies between them goes into one step.
  const frames = [...range(reach + 1).map((i) => last - reach + i), ...range(reach).map((i) => i + 1)];
  const places = placesAt(clip, rig, marks, withAncestors(rig.skeleton.parents, marks), frames);
  const width = 3 * marks.length;
  const points = range(frames.length - 1).map((row): [number, number] => {
    const moved = (i: number): number => places[(row + 1) * width + i] - places[row * width + i];
    const steps = marks.map((_, i) => norm(moved(3 * i), moved(3 * i + 1), moved(3 * i + 2)));
    return [(row + 0.5 - reach) / clip.fps, Math.max(...steps) * clip.fps];
  });
  return {
    kind: "lines",
    x: "Time from the seam (s)",
    y: "Speed (m/s)",
    lines: [{ name: joint === undefined ? "fastest joint" : rig.skeleton.names[joint], points }],
    marks: [{ x: 0, label: "seam" }],
  };
}
