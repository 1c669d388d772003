import type { Command } from "commander";
import { characterOption, formatOption, pathArgument, runs } from "../../../cli/support/options.ts";

export function declareWardrobe(program: Command): void {
  program
    .command("wardrobe")
    .description("measure, for each clip, how much skin pokes through the garments worn")
    .addArgument(pathArgument())
    .option("--outfit <name>", "measure one of the character's named outfits instead")
    .addOption(formatOption())
    .addOption(characterOption())
    .action(runs(() => import("./run.ts")));
}
