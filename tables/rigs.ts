import type { Rig } from "../animation/rig.ts";
import type { BakedFile } from "../loaders/bake/baked-file.ts";
import type { Character } from "../project/library/character.ts";
import { type Cell, type Columns, type Table, tableOf } from "./table.ts";

const COLUMNS: [name: string, type: Columns[string], value: (file: BakedFile, owner: Character) => Cell][] = [
  ["file", "text", ({ file }) => file],
  ["character", "text", (_, owner) => owner.name],
  ["height_m", "number", ({ rig }) => rig.height],
  ["leg_m", "number", ({ rig }) => rig.legLength],
  ["legs", "integer", ({ rig }) => (rig.footless ? 0 : rig.legs.length)],
  ["metres_per_unit", "number", ({ guesses }) => guesses.unit.value],
  ["up", "text", ({ guesses }) => guesses.up.value],
  ["facing_deg", "number", ({ guesses }) => guesses.facing.value],
  ["floor_m", "number", ({ guesses }) => guesses.floor.value],
  ["mesh", "boolean", ({ mesh }) => mesh !== null],
  ["joints", "integer", ({ rig }) => rig.skeleton.names.length],
  ["hips", "text", ({ rig }) => rig.skeleton.names[rig.hips]],
  ["leg_bones", "text", ({ rig }) => legBones(rig).join("; ")],
  ["unit_reason", "text", ({ guesses }) => guesses.unit.reason],
  ["up_reason", "text", ({ guesses }) => guesses.up.reason],
  ["facing_reason", "text", ({ guesses }) => guesses.facing.reason],
  ["floor_reason", "text", ({ guesses }) => guesses.floor.reason],
  ["hips_reason", "text", ({ guesses }) => guesses.hips],
  ["legs_reason", "text", ({ guesses }) => guesses.legs],
];

export function rigsTable(characters: readonly Character[]): Table {
  const rows = characters.flatMap((owner) =>
    owner.files.map((file) => Object.fromEntries(COLUMNS.map(([name, , value]) => [name, value(file, owner)]))),
  );
  return tableOf(Object.fromEntries(COLUMNS.map(([name, type]) => [name, type])), rows);
}

const legBones = ({ legs, skeleton: { names } }: Rig): string[] =>
  legs.map(
    ({ name, upper, lower, foot, toe }) =>
      `${name}: ${[...new Set([upper, lower, foot, toe])].map((joint) => names[joint]).join(" > ")}`,
  );
