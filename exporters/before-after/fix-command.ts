import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Engine } from "../../locomotion/game/game.ts";

/** No shell reads anything between double quotes but these, and a name with one is left for the user to type. */
export const shellWord = (name: string): string => (/["$`\\%!\p{Cc}]/u.test(name) ? "NAME" : `"${name}"`);

/** The command that makes some changes, to be run in the game's folder. */
export function fixCommand({ keep, character, tried }: { keep: Keep; character?: string; tried: boolean }): string {
  const words = [
    "gaitbench fix .",
    keep !== "speeds" && `--keep ${keep}`,
    character !== undefined && `--character ${shellWord(character)}`,
    tried && "--tried",
    "--write",
  ];
  return words.filter(Boolean).join(" ");
}

/** What `export` calls each engine's foot lock, and the folder of a game that it goes into. */
export const LOCK_EXPORTS: Record<Engine, { to: string; out: string }> = {
  godot: { to: "godot-lock", out: "addons/gaitbench" },
  unity: { to: "unity-lock", out: "Assets/Gaitbench" },
};
