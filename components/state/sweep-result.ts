import { get, set } from "idb-keyval";
import type { Table } from "../../tables/table.ts";
import type { Store } from "./store.ts";

/** Only the course's sweep is one character's. */
const keyOf = ({ site, character }: Store, name: string): string =>
  `gaitbench:${site?.id}:${name}:${name === "sweep" ? character?.name : ""}`;

/** Each page is its own document, so a sweep waits in IndexedDB for the Query page. */
export const keepSweep = (store: Store, name: string, table: Table): Promise<void> => set(keyOf(store, name), table);

export const lastSweep = (store: Store, name: string): Promise<Table | undefined> =>
  get<Table>(keyOf(store, name)).catch(() => undefined);
