import { longestAir } from "../analysis/measure/air.ts";
import type { Measure } from "../analysis/measure/measure-clip.ts";
import type { Settings } from "../locomotion/parameters/parameters.ts";
import { round } from "../math/numbers.ts";
import { lengthOf } from "../math/spans.ts";
import { DEGREES } from "../math/vector.ts";
import type { Character } from "../project/library/character.ts";
import type { ClipAsset } from "../project/library/clip-asset.ts";
import type { RowOf } from "./table.ts";

export const CLIP_COLUMNS = {
  file: "text",
  character: "text",
  clip: "text",
  role: "text",
  gait: "text",
  loop: "boolean",
  root_motion: "boolean",
  duration_s: "number",
  fps: "number",
  cycles: "number",
  speed_mps: "number",
  heading_deg: "number",
  stride_m: "number",
  cadence_spm: "number",
  duty: "number",
  phase_anchor: "number",
  air_s: "number",
  rise_m: "number",
  slide_mps: "number",
  speed_error_mps: "number",
  turn_deg: "number",
  symmetry: "number",
  footfall: "text",
  seam: "text",
  wind_up_s: "number",
  recovery_s: "number",
  speed_before_mps: "number",
  speed_after_mps: "number",
  cycle_from_s: "number",
  cycle_to_s: "number",
  travel_scale: "number",
} as const;

export type ClipRow = RowOf<typeof CLIP_COLUMNS>;

export function clipRow(character: Character, asset: ClipAsset, settings: Settings): ClipRow {
  const { clip, measure, stride, suggested } = asset.summary(settings);
  const { travel, cycle, gait, jump } = measure;
  const flight = longestAir(measure.air);
  return {
    file: asset.file,
    character: character.name,
    clip: asset.name,
    role: character.roleOf(asset),
    gait: travel && (gait?.name ?? (jump ? "jump" : "other")),
    loop: clip.loop,
    root_motion: clip.travels,
    duration_s: clip.duration,
    fps: clip.fps,
    cycles: cycle?.count ?? null,
    speed_mps: travel?.speed ?? (measure.stays ? 0 : null),
    // Straight back is 180, whichever side rounding falls on.
    heading_deg: travel && (round(travel.heading * DEGREES, 1) === -180 ? 180 : travel.heading * DEGREES),
    stride_m: stride,
    cadence_spm: cycle && (60 * asset.rig.legs.length) / cycle.period,
    duty: gait?.duty ?? null,
    phase_anchor: cycle?.anchor ?? null,
    air_s: flight ? lengthOf(flight) : null,
    rise_m: flight?.rise ?? null,
    slide_mps: measure.slide,
    speed_error_mps: measure.speedError,
    turn_deg: travel && travel.turn * DEGREES,
    symmetry: gait?.symmetry ?? null,
    footfall: footfallOf(measure, asset),
    seam: clip.seam,
    wind_up_s: jump?.windUp ?? null,
    recovery_s: jump?.recovery ?? null,
    speed_before_mps: jump?.speedBefore ?? null,
    speed_after_mps: jump?.speedAfter ?? null,
    cycle_from_s: suggested?.from ?? null,
    cycle_to_s: suggested?.to ?? null,
    travel_scale: asset.scale,
  };
}

/** The feet in the order that they land, each with its share of the cycle. */
function footfallOf({ gait }: Measure, { rig }: ClipAsset): string | null {
  const landings =
    gait?.footfall.flatMap((fraction, leg) =>
      fraction === null ? [] : [{ fraction: round(fraction, 2) % 1, foot: rig.legs[leg].name }],
    ) ?? [];
  return (
    landings
      .sort((a, b) => a.fraction - b.fraction)
      .map(({ foot, fraction }) => `${foot} ${fraction.toFixed(2)}`)
      .join(", ") || null
  );
}
