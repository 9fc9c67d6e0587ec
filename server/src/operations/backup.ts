// A backup is gzipped lines of JSON: a header, then each row with its table, then an end mark.
// It is the same for both databases, so it also moves a server from one to the other.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline, Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { isUserError, messageOf } from "@purlin/support";
import { replaceFileFromStream } from "@purlin/support/files";
import { sql, type Kysely } from "kysely";
import { SERVER } from "../access/rights.js";
import { audit } from "../audit.js";
import { migrate, SCHEMA_VERSION } from "../database/migrate.js";
import { kindOf, openDatabase, withExistingDatabase } from "../database/open.js";
import type { Database, Tables } from "../database/tables.js";
import { batchesOf } from "../database/values.js";
import { UserError } from "../error-codes.js";
import type { StorageOptions } from "../options.js";

const FORMAT = "purlin-server-backup";
const END = "end";
const BYTES_AT_ONCE = 2 ** 22;

/** A table comes after those that it refers to. */
export const PRIMARY_KEYS: Readonly<Record<keyof Tables, readonly string[]>> = {
  settings: ["name"],
  stacks: ["id"],
  revisions: ["stack_id", "revision"],
  updates: ["id"],
  checkpoints: ["update_id"],
  journal: ["update_id", "sequence"],
  events: ["update_id", "sequence"],
  resources: ["key"],
  search_terms: ["term", "resource"],
  stack_references: ["stack_id", "target"],
  exports: ["stack_id", "token_id"],
  answers: ["key"],
  members: ["name"],
  grants: ["id"],
  tokens: ["id"],
  trusts: ["id"],
  policies: ["name"],
  audit: ["id"],
};
const WITH_LARGE_ROWS = ["revisions", "checkpoints", "policies"];

type Row = Record<string, unknown>;
type AnyDatabase = Kysely<Record<string, Row>>;

const untyped = (db: Database): AnyDatabase => db as unknown as AnyDatabase;

async function* pagesOf(db: AnyDatabase, table: string, key: readonly string[]): AsyncGenerator<Row[]> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  const size = WITH_LARGE_ROWS.includes(table) ? 4 : 500;
  const first = db.selectFrom(table).selectAll().orderBy(columns).limit(size);
  for (let rows = await first.execute(); rows.length > 0;) {
    yield rows;
    const last = rows.at(-1)!;
    rows = await first.where(sql<boolean>`(${columns}) > (${sql.join(key.map((column) => last[column]))})`).execute();
  }
}

async function* linesOf(db: Database): AsyncGenerator<string> {
  yield `${JSON.stringify({ format: FORMAT, schema: SCHEMA_VERSION })}\n`;
  for (const [table, key] of Object.entries(PRIMARY_KEYS)) {
    for await (const rows of pagesOf(untyped(db), table, key)) {
      yield rows.map((row) => `${JSON.stringify([table, row])}\n`).join("");
    }
  }
  yield `${JSON.stringify([END])}\n`;
}

async function countStacks(db: Database): Promise<number> {
  return (await db.selectFrom("stacks").select("id").where("name", "is not", null).execute()).length;
}

/** Reads one moment of the database, while servers go on using it. */
export function backUp(options: StorageOptions, file: string): Promise<number> {
  return withExistingDatabase(options, async (database) => {
    await audit({ db: database, caller: SERVER, address: "" }, "server.backup");
    return database.transaction().execute(async (db) => {
      if (kindOf(options) === "postgres") await sql`set transaction isolation level repeatable read`.execute(db);
      const zipped = pipeline(Readable.from(linesOf(db)), createGzip(), () => {});
      await replaceFileFromStream(file, zipped, { private: true });
      return countStacks(db);
    });
  });
}

function notRestored(file: string, reason: string, fix = "Nothing was changed. Try another backup."): UserError {
  return new UserError(`Could not restore ${file}: ${reason}`, { code: "server/backup", fix });
}

function schemaOf(file: string, header: string | undefined): number {
  const { format, schema } = JSON.parse(header ?? "{}") as { format?: string; schema: number };
  if (format !== FORMAT) throw notRestored(file, "it is not a backup of a Purlin server.");
  if (schema > SCHEMA_VERSION) throw notRestored(file, "a later version of the server made it.", "Use that version.");
  return schema;
}

/** Gives whether the end mark was there. */
async function insertRows(db: AnyDatabase, lines: AsyncIterable<string>): Promise<boolean> {
  let waiting = { table: END, rows: [] as Row[], bytes: 0 };
  for await (const line of lines) {
    const [table, row] = JSON.parse(line) as [string, Row];
    if (table !== waiting.table || waiting.bytes > BYTES_AT_ONCE) {
      for (const batch of batchesOf(waiting.rows)) await db.insertInto(waiting.table).values(batch).execute();
      waiting = { table, rows: [], bytes: 0 };
    }
    waiting.rows.push(row);
    waiting.bytes += line.length;
  }
  return waiting.table === END && waiting.rows.length === 1;
}

async function restoreLines(
  options: StorageOptions,
  file: string,
  lines: AsyncIterableIterator<string>,
): Promise<number> {
  const header = (await lines.next()).value as string | undefined;
  const database = await openDatabase(options, schemaOf(file, header));
  try {
    await database.transaction().execute(async (db) => {
      if (await db.selectFrom("settings").select("name").executeTakeFirst()) {
        throw notRestored(file, "a server has already run on that database.", "Restore into a new folder or database.");
      }
      if (!(await insertRows(untyped(db), lines))) throw notRestored(file, "it is cut short.");
      if (kindOf(options) === "postgres") await sql`select setval('audit_id_seq', max(id)) from audit`.execute(db);
    });
    await migrate(database, kindOf(options));
    await audit({ db: database, caller: SERVER, address: "" }, "server.restore");
    return await countStacks(database);
  } finally {
    await database.destroy();
  }
}

/** Into an empty database, whole or not at all. */
export async function restore(options: StorageOptions, file: string): Promise<number> {
  const input = pipeline(createReadStream(file), createGunzip(), () => {});
  try {
    return await restoreLines(options, file, createInterface({ input })[Symbol.asyncIterator]());
  } catch (error) {
    if (isUserError(error)) throw error;
    throw notRestored(file, error instanceof SyntaxError ? "it is damaged." : messageOf(error));
  } finally {
    input.destroy();
  }
}
