import type { Engine } from "../../locomotion/game/game.ts";
import type { Survey } from "./rule.ts";

const NAMES: Record<Engine, string> = { unity: "Unity", godot: "Godot" };

/** A sentence to add to a fix, on the setting that does it in the game's engine. Empty outside a game. */
export function inEngine({ character }: Survey, ways: Partial<Record<Engine, string>>): string {
  const engine = character.original.library?.game?.engine;
  return engine && ways[engine] ? ` In ${NAMES[engine]}, ${ways[engine]}.` : "";
}

/** Where Unity keeps a clip's import settings. */
export const ANIMATION_TAB = "on the model's Animation tab";

/** Another, on Gaitbench's own way to do it. `flag` is the export's option, where it takes one. */
export const byExport = (flag?: string): string =>
  ` Or let Gaitbench do it, with "gaitbench export --to gltf${flag ? ` ${flag}` : ""}".`;
