// Pulumi's table: one row for each object, with its bytes in base64 inside a JSON column.
import { errorCode, type StateContext } from "@purlin/support";
import type * as Pg from "pg";
import { PostgresServer } from "../clients/postgres/server.js";
import { CONNECTION_PARAMETERS } from "../clients/postgres/settings.js";
import { ServiceUrl } from "../clients/url.js";
import { UserError } from "../error-codes.js";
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
/** Base64 goes in pieces, because Node has no string over 512 MB. A piece is whole groups in both forms. */
const PIECE_BYTES = 3 * 2 ** 22;
const PIECE_CHARACTERS = 4 * 2 ** 22;
/** In base64, this is just under the 1 GB that PostgreSQL allows a value. */
const LARGEST_OBJECT_MB = 750;

interface Piece {
  readonly start: number;
  readonly base64: string;
  readonly revision: Revision;
}

function rowData(bytes: Buffer): Buffer {
  const pieces = [Buffer.from('{"data":"')];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    pieces.push(Buffer.from(bytes.toString("base64", start, start + PIECE_BYTES), "latin1"));
  }
  return Buffer.concat([...pieces, Buffer.from('"}')]);
}

function tooLarge(address: string): UserError {
  return new UserError(`Could not write ${address}: PostgreSQL holds no state over ${LARGEST_OBJECT_MB} MB.`, {
    code: "backend/too-large",
    fix: "Set PULUMI_DIY_BACKEND_GZIP=true to store it compressed, and run the command again. Nothing is lost.",
  });
}

class PostgresStore implements ObjectStore {
  private readonly table: string;

  constructor(
    private readonly server: PostgresServer,
    private readonly tableName: string,
    private readonly prefix: string,
  ) {
    this.table = `"${tableName}"`;
  }

  address(key: string): string {
    return `${this.server.address}/${this.prefix}${key}?table=${this.tableName}`;
  }

  async get(key: string): Promise<StoredObject | undefined> {
    // One statement, so that all pieces are of one revision. OFFSET keeps the JSON from being parsed for each.
    const sql = `
      SELECT start, encode(substring(content FROM start FOR ${PIECE_CHARACTERS}), 'escape') AS base64, revision
      FROM (SELECT convert_to(data->>'data', 'UTF8') AS content, ${REVISION} FROM ${this.table} WHERE key = $1 OFFSET 0) AS found,
        generate_series(1, greatest(length(content), 1), ${PIECE_CHARACTERS}) AS start`;
    const pieces = await this.rowsOrNone<Piece>(sql, [this.prefix + key]);
    const [first] = pieces.sort((left, right) => left.start - right.start);
    const bytes = Buffer.concat(pieces.map(({ base64 }) => Buffer.from(base64, "base64")));
    return first && { bytes, revision: first.revision };
  }

  async put(key: string, bytes: Buffer, condition?: Condition): Promise<Revision | undefined> {
    if (bytes.length > LARGEST_OBJECT_MB * 2 ** 20) throw tooLarge(this.address(key));
    const values = [this.prefix + key, rowData(bytes)];
    const insert = `INSERT INTO ${this.table} (key, data) VALUES ($1, $2) ON CONFLICT (key) DO`;
    const assign = "SET data = $2, updated_at = now()";
    let sql = condition === ABSENT ? `${insert} NOTHING` : `${insert} UPDATE ${assign}`;
    if (typeof condition === "string") {
      sql = `UPDATE ${this.table} ${assign} WHERE key = $1 AND md5(data::text) = $3`;
      values.push(condition);
    }
    const write = (): Promise<Pg.QueryResult<{ revision: string }>> =>
      this.server.query(`${sql} RETURNING ${REVISION}`, values);
    const { rows } = await write().catch(async (error: unknown) => {
      if (errorCode(error) !== NO_SUCH_TABLE) throw error;
      await this.createTable();
      return write();
    });
    return rows[0]?.revision;
  }

  async list(prefix: string): Promise<ListedObject[]> {
    const pattern = `${(this.prefix + prefix).replace(/[\\%_]/g, "\\$&")}%`;
    const sql = `SELECT key, updated_at, extract(epoch FROM updated_at)::text AS stamp FROM ${this.table} WHERE key LIKE $1`;
    const rows = await this.rowsOrNone<{ key: string; updated_at: Date; stamp: string }>(sql, [pattern]);
    return rows.map((row) => ({
      key: row.key.slice(this.prefix.length),
      modified: row.updated_at.getTime(),
      stamp: row.stamp,
    }));
  }

  async delete(key: string, revision?: Revision): Promise<void> {
    const sql = `DELETE FROM ${this.table} WHERE key = $1`;
    if (revision === undefined) await this.rowsOrNone(sql, [this.prefix + key]);
    else await this.rowsOrNone(`${sql} AND md5(data::text) = $2`, [this.prefix + key, revision]);
  }

  close(): Promise<void> {
    return this.server.close();
  }

  /** The table is made by the first write, so that reading needs no right to create one. */
  private async rowsOrNone<Row extends Pg.QueryResultRow>(sql: string, values: string[]): Promise<Row[]> {
    try {
      return (await this.server.query<Row>(sql, values)).rows;
    } catch (error) {
      if (errorCode(error) === NO_SUCH_TABLE) return [];
      throw error;
    }
  }

  private async createTable(): Promise<void> {
    const columns = "key text PRIMARY KEY, data json NOT NULL, updated_at timestamptz NOT NULL DEFAULT now()";
    try {
      await this.server.query(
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
  // Pulumi takes the URL's path for a folder as well as for the database.
  const prefix = url.path ? `${url.path}/` : "";
  return new PostgresStore(new PostgresServer(url, context), table, prefix);
}
