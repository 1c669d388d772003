// Each page is its own document, so what is costly to make again waits in IndexedDB for the next.

import { del, get, set } from "idb-keyval";

/** undefined takes it out. */
export const keep = (key: string, value: unknown): Promise<void> =>
  value === undefined ? del(`gaitbench:${key}`) : set(`gaitbench:${key}`, value);

/** undefined too where the browser allows no storage. */
export const recall = <Kept>(key: string): Promise<Kept | undefined> =>
  get<Kept>(`gaitbench:${key}`).catch(() => undefined);
