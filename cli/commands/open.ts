import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../../core/errors.ts";
import { nearest } from "../../core/nearest.ts";
import { locate } from "../files/locate.ts";
import type { DataLoaders } from "../site/data-files.ts";
import { type CharacterOptions, characterOption, setOption } from "../support/options.ts";

interface Options extends CharacterOptions {
  port?: number;
  open: boolean;
}

export function register(program: Command, loaders: DataLoaders): void {
  program
    .command("open", { isDefault: true })
    .description("open the workbench in a browser (the default command)")
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .option("--port <n>", "the port on loopback; 0 picks any (default: the first free from 3000)", parsePort)
    .option("--no-open", "print the address without starting a browser")
    .addOption(characterOption())
    .addOption(setOption())
    .allowExcessArguments()
    .action(async (path: string | undefined, { character, set, port, open }: Options, { args }: Command) => {
      if (args.length > 1) throw tooMany(program, args[0]);
      const location = locate(path);
      const { serve } = await import("../live/serve.ts");
      await serve({ location, character, set, live: true }, loaders, { port, open });
    });
}

/** As the default command, this is what gets a misspelt one. */
function tooMany({ commands }: Command, first: string): UsageError {
  if (existsSync(first)) return new UsageError("Give one folder, or one file. Put a path that has spaces in quotes.");
  const names = commands.map((command) => command.name());
  return new UsageError(
    `"${first}" is neither a command nor a path. The nearest command is "${nearest(first, names)}".`,
  );
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}
