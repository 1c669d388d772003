import { get, set } from "idb-keyval";
import type { Table } from "../../tables/table.ts";
import type { Store } from "./store.ts";

export type SweepName = "sweep" | "encounter_sweep";

const keyOf = ({ site, character }: Store, name: SweepName): string =>
  `gaitbench:${site?.id}:${name}:${name === "sweep" ? character?.name : ""}`;

/** Each page is its own document, so a sweep waits in IndexedDB for the Query page. */
export const keepSweep = (store: Store, name: SweepName, table: Table): Promise<void> => set(keyOf(store, name), table);

export const lastSweep = (store: Store, name: SweepName): Promise<Table | undefined> =>
  get<Table>(keyOf(store, name)).catch(() => undefined);
