import type { BakedFile } from "../loaders/bake/baked-file.ts";
import type { RowOf } from "./table.ts";

export const RIG_COLUMNS = {
  file: "text",
  character: "text",
  height_m: "number",
  leg_m: "number",
  legs: "integer",
  metres_per_unit: "number",
  up: "text",
  facing_deg: "number",
  floor_m: "number",
  mesh: "boolean",
  joints: "integer",
  hips: "text",
  leg_bones: "text",
  unit_reason: "text",
  up_reason: "text",
  facing_reason: "text",
  floor_reason: "text",
  hips_reason: "text",
  legs_reason: "text",
} as const;

export function rigRow({ file, rig, guesses, mesh }: BakedFile, character: string): RowOf<typeof RIG_COLUMNS> {
  const { names } = rig.skeleton;
  const bones = rig.legs.map(
    ({ name, upper, lower, foot, toe }) =>
      `${name}: ${[...new Set([upper, lower, foot, toe])].map((joint) => names[joint]).join(" > ")}`,
  );
  return {
    file,
    character,
    height_m: rig.height,
    leg_m: rig.legLength,
    legs: rig.footless ? 0 : rig.legs.length,
    metres_per_unit: guesses.unit.value,
    up: guesses.up.value,
    facing_deg: guesses.facing.value,
    floor_m: guesses.floor.value,
    mesh: mesh !== null,
    joints: names.length,
    hips: names[rig.hips],
    leg_bones: bones.join("; "),
    unit_reason: guesses.unit.reason,
    up_reason: guesses.up.reason,
    facing_reason: guesses.facing.reason,
    floor_reason: guesses.floor.reason,
    hips_reason: guesses.hips,
    legs_reason: guesses.legs,
  };
}
