import type { Column } from "./column.ts";

export const file: Column<string> = {
  order: 1,
  type: "text",
  help: "Its file's path from the project's folder.",
  settled: true,
  value: (_, asset) => asset.file,
};

export const character: Column<string> = {
  order: 2,
  type: "text",
  help: "The character that it is listed under.",
  settled: true,
  value: (_, __, character) => character.name,
};

export const clip: Column<string> = {
  order: 3,
  type: "text",
  help: "Its name, or that of a named range.",
  settled: true,
  value: (_, asset) => asset.name,
};

export const role: Column<string> = {
  order: 4,
  type: "text",
  help: "What it is used as, such as the idle, the walk or the run. Only one clip has each role.",
  settled: true,
  value: (_, asset, character) => character.roleOf(asset),
};
