import { AsyncDuckDB, type AsyncDuckDBConnection, VoidLogger } from "@duckdb/duckdb-wasm";
import type { Table } from "apache-arrow";
import { messageOf } from "../../core/errors.ts";
import { type Result, toResult } from "./result.ts";

/** Arrow IPC streams by table name. */
export type Tables = Record<string, Uint8Array>;

export interface TableInfo {
  name: string;
  rows: number;
  columns: { name: string; type: string }[];
}

export interface Database {
  tables: TableInfo[];
  query(sql: string): Promise<Result>;
  /** `values` take the places of the query's question marks. */
  arrow(sql: string, values: unknown[]): Promise<Table>;
  /** Adds these tables, each in the place of any other of its name. */
  replace(tables: Tables): Promise<void>;
}

/**
 * A DuckDB of its own, in a worker, that holds these tables and can reach nothing else.
 * Aborting `signal` ends it at once, even in the middle of a query, whose promise then never settles.
 */
export async function openDatabase(tables: Tables, signal?: AbortSignal): Promise<Database> {
  signal?.throwIfAborted();
  const connection = await connect(signal);
  const query = async (sql: string) => toResult(await connection.query(sql));
  // Extensions are downloads from another host.
  await query("SET autoinstall_known_extensions = false; SET autoload_known_extensions = false");
  const held = new Map<string, Uint8Array>();
  async function replace(next: Tables): Promise<void> {
    for (const [name, bytes] of Object.entries(next)) {
      if (held.get(name) === bytes) continue;
      if (held.has(name)) await query(`DROP TABLE IF EXISTS ${quote(name)}`);
      // A copy, because DuckDB transfers the buffer to its worker.
      await connection.insertArrowFromIPCStream(bytes.slice(), { name });
      held.set(name, bytes);
    }
  }
  async function arrow(sql: string, values: unknown[]): Promise<Table> {
    if (values.length === 0) return connection.query(sql);
    const statement = await connection.prepare(sql);
    return statement.query(...values).finally(() => statement.close());
  }
  await replace(tables);
  const infos: TableInfo[] = [];
  for (const name of Object.keys(tables)) {
    const [{ rows }] = (await query(`SELECT count(*) AS rows FROM ${quote(name)}`)).rows();
    const columns = (await query(`DESCRIBE ${quote(name)}`))
      .rows()
      .map((column) => ({ name: String(column.column_name), type: String(column.column_type) }));
    infos.push({ name, rows: Number(rows), columns });
  }
  await query("SET enable_external_access = false; SET lock_configuration = true");
  return { tables: infos, query, arrow, replace };
}

/** DuckDB-Wasm repeats the line at fault, and advises installing extensions, which cannot be done here. */
export function explain(error: unknown): string {
  return [...new Set(messageOf(error).trim().split("\n\n"))]
    .join("\n\n")
    .replace(/Please try installing.*/s, "Extensions are downloads from another host, so this page has none.");
}

/** A name as SQL, whatever it holds. */
export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

async function connect(signal?: AbortSignal): Promise<AsyncDuckDBConnection> {
  // The build puts these two beside the bundles.
  const worker = new Worker(import.meta.resolve("./duckdb-browser-eh.worker.js"));
  const wasm = import.meta.resolve("./duckdb-eh.wasm");
  signal?.addEventListener("abort", () => worker.terminate());
  // DuckDB leaves its promises pending for ever when its worker or its Wasm file fails to load.
  const failed = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () => reject(new Error("DuckDB's worker could not be loaded.")));
  });
  const duckdb = new AsyncDuckDB(new VoidLogger(), worker);
  await Promise.race([failed, instantiate(duckdb, wasm, signal)]);
  await duckdb.open({ query: { castBigIntToDouble: true, castDecimalToDouble: true, castTimestampToDate: true } });
  return duckdb.connect();
}

/** Fetched here, to see a failure, and to supply the content type that some static servers leave out. */
async function instantiate(duckdb: AsyncDuckDB, wasm: string, signal?: AbortSignal): Promise<void> {
  const response = await fetch(wasm, { signal });
  if (!response.ok) throw new Error(`DuckDB could not be downloaded (status ${response.status}).`);
  const url = URL.createObjectURL(new Blob([await response.arrayBuffer()], { type: "application/wasm" }));
  await duckdb.instantiate(url);
  URL.revokeObjectURL(url);
}
