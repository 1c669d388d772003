import type { Comparing } from "../../project/site.ts";
import type { Location } from "../files/locate.ts";

/** What the user asked `open` or `report` for. */
export interface Call extends Comparing {
  location: Location;
  /** The character that the pages open on. */
  character?: string;
  /** Under `report --character`, the only characters to publish. */
  only?: string[];
  set: Record<string, string>;
  /** True under `open`, where there is a server to save to. */
  live: boolean;
  /** True under `report --no-mesh`. */
  meshless?: boolean;
}
