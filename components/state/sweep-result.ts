import { signal } from "@preact/signals-core";
import type { Table } from "../../tables/table.ts";
import { keep, recall } from "../loading/kept.ts";
import type { Store } from "./store.ts";

/** Only the course's sweep is one character's. */
const keyOf = ({ site, character }: Store, name: string): string =>
  `${site?.id}:${name}:${name === "sweep" ? character?.name : ""}`;

/** Goes up whenever this page has kept one. */
export const sweepsKept = signal(0);

/** For the Query page, and for a note's queries. */
export async function keepSweep(store: Store, name: string, table: Table): Promise<void> {
  await keep(keyOf(store, name), table);
  sweepsKept.value++;
}

export const lastSweep = (store: Store, name: string): Promise<Table | undefined> => recall(keyOf(store, name));
