import type { Stamps } from "../baking/stamps-of.ts";

/** What a command printed, and the stamps of all that it read, our own code included. */
export interface Run {
  stamps: Stamps;
  messages: string[];
  output: string;
  status: number;
}

/** Prints again what these arguments last printed, and sets the exit status. False, with nothing done, if that may be out of date. */
export function replay(args: readonly string[]): boolean;

/** The entry of the cache from which `replay` would repeat a run. */
export function entryOf(args: readonly string[], run: Run): [key: string, bytes: Uint8Array];
