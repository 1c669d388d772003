import { PlugPoint } from "../../core/plug-point.ts";
import type { Table } from "../../tables/table.ts";
import type { Store } from "./store.ts";

export interface Example {
  title: string;
  sql: string;
  /** A table that only some projects have. */
  needs?: string;
}

/** What a feature adds to the Query page. */
export interface QueryTables {
  /** A line about each, by name. */
  descriptions: Record<string, string>;
  examples: Example[];
  /** None, for a project that does not use the feature. */
  tables(store: Store): Promise<[name: string, table: Table][]>;
}

export const QUERY_TABLES = new PlugPoint<QueryTables>("tables for the Query page");
