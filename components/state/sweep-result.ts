import type { Table } from "../../tables/table.ts";
import { keep, recall } from "../loading/kept.ts";
import type { Store } from "./store.ts";

/** Only the course's sweep is one character's. */
const keyOf = ({ site, character }: Store, name: string): string =>
  `${site?.id}:${name}:${name === "sweep" ? character?.name : ""}`;

/** For the Query page. */
export const keepSweep = (store: Store, name: string, table: Table): Promise<void> => keep(keyOf(store, name), table);

export const lastSweep = (store: Store, name: string): Promise<Table | undefined> => recall(keyOf(store, name));
