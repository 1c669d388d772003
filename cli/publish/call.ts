import { type Location, locate } from "../files/locate.ts";

/** Framework starts each data loader as a process with no arguments, so the call travels in this variable. */
export const CALL_VARIABLE = "GAITBENCH_CALL";

/** What the user asked `open` or `report` for. */
export interface Call {
  location: Location;
  /** The character that the pages open on. */
  character?: string;
  /** Under `report --character`, the only characters to publish. */
  only?: string[];
  /** Under `report`, the only notes to publish, by their names in notes/. */
  notes?: string[];
  set: Record<string, string>;
  /** True under `open`, where there is a server to save to. */
  live: boolean;
  /** True under `report --no-mesh`. */
  meshless?: boolean;
}

/** The call that this data loader serves. A loader run by hand gets the demo. */
export function readCall(): Call {
  const json = process.env[CALL_VARIABLE];
  return json ? JSON.parse(json) : { location: locate(), set: {}, live: false };
}
