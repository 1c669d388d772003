import { setFlagsFromString } from "node:v8";

/**
 * For a command that drives a course only a few times. It is over before V8's optimiser has inlined the controller
 * into each of its callers, and runs unoptimised meanwhile. With less to inline, fast code comes sooner.
 */
export function expectShortRun(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}
