import { closeSync, existsSync, openSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Rig } from "../../animation/rig.ts";
import { traceWriter } from "../../exporters/trace.ts";
import type { Observer } from "../../locomotion/course/simulate.ts";
import type { Stream } from "../files/content.ts";
import { type WriteOptions, writeFiles } from "../files/write-files.ts";

/** Writes the trace of the run that `drive` makes, step by step, and gives what that gives. */
export function writeTrace<T>(
  path: string,
  rig: Rig,
  drive: (observe: Observer) => T,
  options: Pick<WriteOptions, "sources" | "force">,
): T {
  let result: T | undefined;
  const stream: Stream = (write) => {
    result = drive(traceWriter(rig, write));
  };
  const stats = existsSync(path) ? statSync(path) : null;
  if (stats && !stats.isFile() && !stats.isDirectory()) {
    // A pipe or a device is written to, and not replaced.
    const device = openSync(path, "w");
    stream((chunk) => writeFileSync(device, chunk));
    closeSync(device);
  } else {
    const file = stats ? realpathSync(path) : path;
    writeFiles(dirname(file), [{ path: basename(file), stream, once: true }], { ...options, owner: { kind: "trace" } });
  }
  console.error(`Wrote ${path}`);
  return result as T;
}
