import { existsSync } from "node:fs";
import { join } from "node:path";
import { redactUrl } from "@purlin/state";
import { isUserError, messageOf } from "@purlin/support";
import { Kysely, type Dialect } from "kysely";
import { UserError } from "../error-codes.js";
import type { StorageOptions } from "../options.js";
import { migrate } from "./migrate.js";
import type { Database, DatabaseKind, Tables } from "./tables.js";

const SQLITE_FILE = "purlin.db";

export function kindOf({ database }: StorageOptions): DatabaseKind {
  return database ? "postgres" : "sqlite";
}

async function dialectFor({ data, database }: StorageOptions): Promise<Dialect> {
  if (database && /^postgres(ql)?:\/\//.test(database))
    return (await import("./postgres.js")).postgresDialect(database);
  if (data && !database) return (await import("./sqlite.js")).sqliteDialect(join(data, SQLITE_FILE));
  throw new UserError(database ? "The database's URL must start with postgres://." : "The server needs a database.", {
    code: "server/invalid",
    fix: "Pass --data FOLDER for SQLite, or --database postgres://HOST/NAME.",
  });
}

/** Brings the schema up to `version`, which is the latest by default. */
export async function openDatabase(options: StorageOptions, version?: number): Promise<Database> {
  let db: Database | undefined;
  try {
    db = new Kysely<Tables>({ dialect: await dialectFor(options) });
    await migrate(db, kindOf(options), version);
    return db;
  } catch (cause) {
    await db?.destroy().catch(() => undefined);
    if (isUserError(cause)) throw cause;
    const place = options.database ? redactUrl(options.database) : options.data;
    throw new UserError(`Could not open the database at ${place}: ${messageOf(cause)}`, {
      code: "server/database",
      fix: "Check that it exists, and that this user may write to it.",
      cause,
    });
  }
}

/** For commands that work on a server's data, where a mistyped folder must not become a new database. */
export async function withExistingDatabase<Result>(
  options: StorageOptions,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const missing = new UserError("No server has run on that database.", {
    code: "server/database",
    fix: "Pass the same --data or --database as to `purlin serve`.",
  });
  if (options.data && !options.database && !existsSync(join(options.data, SQLITE_FILE))) throw missing;
  const db = await openDatabase(options);
  try {
    if (!(await db.selectFrom("settings").select("name").executeTakeFirst())) throw missing;
    return await work(db);
  } finally {
    await db.destroy();
  }
}
