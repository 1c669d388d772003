import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { describeMadeFor, madeFor } from "../../locomotion/transitions/made-for.ts";
import { tell } from "../output/printable.ts";
import { setFlags } from "./options.ts";

/** Offers the acceleration and braking that the clips were made for, where the user has set none. */
export function tellOfMadeFor(moveset: Moveset, settings: Settings): void {
  const offers = madeFor(moveset).filter(({ key }) => settings[key] === undefined);
  const flags = setFlags(Object.fromEntries(offers.map(({ key, value }) => [key, value])));
  if (offers.length > 0) tell(`note: ${describeMadeFor(offers)}; to move as the clips do, add ${flags}`);
}
