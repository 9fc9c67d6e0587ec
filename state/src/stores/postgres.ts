// Pulumi's table: one row for each object, with its bytes in base64 inside a JSON column.
import type * as Pg from "pg";
import { errorCode } from "@purlin/support";
import { loadPeer } from "../clients/peers.js";
import { CONNECTION_PARAMETERS, connectionOptions } from "../clients/postgres.js";
import { ServiceUrl } from "../clients/url.js";
import type { StateContext } from "../environment.js";
import {
  ABSENT,
  type Condition,
  type ListedObject,
  type ObjectStore,
  type Revision,
  type StoredObject,
} from "./model.js";

const NO_SUCH_TABLE = "42P01";
/** What the loser of a race to create the table is told. */
const ALREADY_MADE = ["23505", "42P07", "42710"];
const REVISION = "md5(data::text) AS revision";
const QUERY_TIMEOUT_MS = 2 * 60_000;

class PostgresStore implements ObjectStore {
  private readonly table: string;

  constructor(
    private readonly pool: Pg.Pool,
    private readonly tableName: string,
    private readonly prefix: string,
    private readonly server: string,
  ) {
    this.table = `"${tableName}"`;
  }

  address(key: string): string {
    return `${this.server}/${this.prefix}${key}?table=${this.tableName}`;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    const sql = `SELECT data->>'data' AS base64, ${REVISION} FROM ${this.table} WHERE key = $1`;
    const [row] = await this.rowsOrNone<{ base64: string; revision: string }>(sql, [this.prefix + key]);
    return row && { bytes: Buffer.from(row.base64, "base64"), revision: row.revision };
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    const values = [this.prefix + key, JSON.stringify({ data: bytes.toString("base64") })];
    const insert = `INSERT INTO ${this.table} (key, data) VALUES ($1, $2) ON CONFLICT (key) DO`;
    const assign = "SET data = $2, updated_at = now()";
    let sql = condition === ABSENT ? `${insert} NOTHING` : `${insert} UPDATE ${assign}`;
    if (typeof condition === "string") {
      sql = `UPDATE ${this.table} ${assign} WHERE key = $1 AND md5(data::text) = $3`;
      values.push(condition);
    }
    const write = (): Promise<Pg.QueryResult<{ revision: string }>> =>
      this.pool.query(`${sql} RETURNING ${REVISION}`, values);
    const { rows } = await write().catch(async (error: unknown) => {
      if (errorCode(error) !== NO_SUCH_TABLE) throw error;
      await this.createTable();
      return write();
    });
    return rows[0]?.revision;
  }

  async list(prefix: string): Promise<ListedObject[]> {
    const pattern = `${(this.prefix + prefix).replace(/[\\%_]/g, "\\$&")}%`;
    const sql = `SELECT key, updated_at FROM ${this.table} WHERE key LIKE $1`;
    const rows = await this.rowsOrNone<{ key: string; updated_at: Date }>(sql, [pattern]);
    return rows.map((row) => ({ key: row.key.slice(this.prefix.length), modified: row.updated_at.getTime() }));
  }

  async delete(key: string): Promise<void> {
    await this.rowsOrNone(`DELETE FROM ${this.table} WHERE key = $1`, [this.prefix + key]);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  /** The table is made by the first write, so that reading needs no right to create one. */
  private async rowsOrNone<Row extends Pg.QueryResultRow>(sql: string, values: string[]): Promise<Row[]> {
    try {
      return (await this.pool.query<Row>(sql, values)).rows;
    } catch (error) {
      if (errorCode(error) === NO_SUCH_TABLE) return [];
      throw error;
    }
  }

  private async createTable(): Promise<void> {
    const columns = "key text PRIMARY KEY, data json NOT NULL, updated_at timestamptz NOT NULL DEFAULT now()";
    try {
      await this.pool.query(
        `CREATE TABLE IF NOT EXISTS ${this.table} (${columns});` +
          `CREATE INDEX IF NOT EXISTS "${this.tableName}_key_prefix_idx" ON ${this.table} (key text_pattern_ops)`,
      );
    } catch (error) {
      if (!ALREADY_MADE.includes(errorCode(error) ?? "")) throw error;
    }
  }
}

export function openStore(text: string, context: StateContext): ObjectStore {
  const url = new ServiceUrl(text);
  url.allowOnly([...CONNECTION_PARAMETERS, "table"]);
  // Pulumi does not quote the name, so the server folds it to lower case.
  const table = (url.get("table") ?? "pulumi_state").toLowerCase();
  if (!/^[a-z_][a-z\d_]*$/.test(table)) {
    throw url.error("has a table name that is not letters, digits and underscores.", "Name a schema with search_path.");
  }
  const options = connectionOptions(url, context);
  const { Pool } = loadPeer<typeof Pg>(["pg"], "postgres://", context);
  const pool = new Pool({ ...options, allowExitOnIdle: true, keepAlive: true, query_timeout: QUERY_TIMEOUT_MS });
  // An idle connection that breaks is replaced on the next query.
  pool.on("error", () => {});
  // Pulumi takes the URL's path for a folder as well as for the database.
  const prefix = url.path ? `${url.path}/` : "";
  return new PostgresStore(pool, table, prefix, `postgres://${options.host}:${options.port}`);
}
