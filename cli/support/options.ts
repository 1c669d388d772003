import { Argument, InvalidArgumentError, Option } from "commander";
import { InputError, UsageError } from "../../core/errors.ts";
import { DEFAULT_SEED, MOST_SEED } from "../../math/random.ts";
import { FORMATS } from "../output/formats.ts";

/** What `characterOption`, `presetOption` and `setOption` add to a command's options. */
export interface CharacterOptions {
  preset?: string;
  character?: string;
  set: Record<string, string>;
}

/** An action that loads its module only when it is called, so that a command pays for no other's code. */
export const runs =
  <Args extends unknown[]>(load: () => Promise<{ run(...args: Args): Promise<void> }>) =>
  async (...args: Args): Promise<void> =>
    (await load()).run(...args);

export function pathArgument(): Argument {
  return new Argument("[path]", "a Unity or Godot project, a folder of clips, or one file (default: the demo)");
}

export function characterOption(): Option {
  return new Option("--character <name>", "the character to use, where there are several");
}

export function presetOption(): Option {
  return new Option("--preset <name>", "use one of the character's presets instead of its saved values");
}

export function setOption(example = "jump.boost=0.6"): Option {
  return new Option("--set <key=value>", `set a parameter, such as ${example}; repeatable (see docs/parameters.md)`)
    .argParser(collectSetting)
    .default({}, "none");
}

/** Values as the flags that would set them. */
export const setFlags = (values: object): string =>
  Object.entries(values)
    .map(([key, value]) => `--set ${key}=${value}`)
    .join(" ");

export function forceOption(): Option {
  return new Option(
    "--force",
    "replace files that Gaitbench did not write, or that were changed since; never a source",
  );
}

export function courseOption(): Option {
  return new Option(
    "--course <name-or-file>",
    "the moves to test: standard, slopes, barrage, directions, starts-and-stops, crouching, or a JSON file (see docs/courses.md)",
  ).default("standard");
}

export function seedOption(): Option {
  return new Option("--seed <n>", `the same seed gives the same result (default: ${DEFAULT_SEED})`).argParser(
    (text) => {
      if (/^\d+$/.test(text) && Number(text) <= MOST_SEED) return Number(text);
      throw new InvalidArgumentError(`Give a whole number from 0 to ${MOST_SEED}.`);
    },
  );
}

/** For an option that may be given several times. */
export const collect = (text: string, previous: string[] = []): string[] => [...previous, text];

/** Reads what was given to `flag`. Anything wrong with it is a wrong call. */
export function readFlag<T>(flag: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new UsageError(`${flag}: ${error.message}`) : error;
  }
}

export function formatOption(): Option {
  return new Option("--format <format>", "how to print the table").choices(FORMATS).default("table");
}

function collectSetting(text: string, previous: Record<string, string>): Record<string, string> {
  const at = text.indexOf("=");
  const key = text.slice(0, Math.max(at, 0)).trim();
  const value = text.slice(at + 1).trim();
  if (!key || !value) throw new InvalidArgumentError("Write it as KEY=VALUE, such as jump.boost=0.6.");
  return { ...previous, [key]: value };
}
