import { Command, CommanderError } from "commander";
import { readManifest } from "../cli/files/package-root.ts";
import { causeOf } from "../cli/files/system-error.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { COMMANDS } from "./commands.ts";

const START = `
If your character's feet slide, start with:
  gaitbench open PATH    to see why, in a Unity or Godot project or a folder of clips
  gaitbench fix PATH     to get the numbers to change in that project`;

/**
 * Runs one command line and sets the exit status. A command reports partial failure through `process.exitCode`.
 * `buildSite` lets a checkout bring the pages up to date, for the commands that need them.
 */
export async function main(args: string[], buildSite: () => Promise<void> | undefined): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", endOnFailedOutput);
  try {
    await createProgram()
      .hook("preAction", (_, command) => (["open", "report"].includes(command.name()) ? buildSite() : undefined))
      .parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = explain(error);
  }
}

export function createProgram(): Command {
  const { description, version } = readManifest();
  // Commands inherit these settings, so they come before the commands.
  const program = new Command("gaitbench")
    .description(description)
    .version(version)
    .addHelpText("after", START)
    .showHelpAfterError("Run with --help for the commands and their options.")
    .hook("preAction", async () => void (await import("../features/install/node/command-line.ts")))
    .exitOverride();
  for (const declare of COMMANDS) declare(program);
  return program;
}

/** Prints an expected error and gives its exit status. Anything else is a bug, and keeps its stack. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { syscall, path, dest = path } = Object(error);
  if (syscall) {
    console.error(`error: Cannot ${dest ? `use ${dest}` : `${syscall} a file`}: ${causeOf(error)}.`);
    return 1;
  }
  if (!(error instanceof InputError)) throw error;
  console.error(`error: ${error.message}`);
  return error instanceof UsageError ? 2 : 1;
}

function endOnFailedOutput(error: NodeJS.ErrnoException): void {
  // `gaitbench measure | head` closes the pipe early, which is no fault.
  if (error.code === "EPIPE") process.exit();
  console.error(`error: Cannot write the output: ${causeOf(error)}.`);
  process.exit(1);
}
