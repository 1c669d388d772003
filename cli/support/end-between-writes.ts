import { constants } from "node:os";

/** Writes are synchronous, so with a listener Ctrl+C waits for the one in hand, and leaves no temporary files. */
export function endBetweenWrites(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
