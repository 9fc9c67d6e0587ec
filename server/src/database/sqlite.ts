import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { SqliteAdapter, SqliteDialect, type Dialect, type DialectAdapter, type SqliteStatement } from "kysely";
import Libsql from "libsql";
import { LRUCache } from "lru-cache";

const SETTINGS = [
  "busy_timeout = 5000",
  "journal_mode = wal",
  // A commit must outlast a power cut, because the client goes on once it is answered.
  "synchronous = full",
  "foreign_keys = on",
  "case_sensitive_like = on",
  // A state that was encrypted anew must not linger in free pages.
  "secure_delete = on",
];

/** Kysely migrates SQLite outside a transaction, where a crash would leave half a schema. */
class AtomicMigrations extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class LibsqlDialect extends SqliteDialect {
  override createAdapter(): DialectAdapter {
    return new AtomicMigrations();
  }
}

export function sqliteDialect(file: string): Dialect {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // SQLite gives its other files the permissions of this one.
  closeSync(openSync(file, "a", 0o600));
  const connection = new Libsql(file);
  for (const setting of SETTINGS) connection.exec(`pragma ${setting}`);
  // A statement's native memory is freed only when it is collected, which the collector sees no need for.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    memoMethod: (text) => connection.prepare(text) as unknown as SqliteStatement,
  });
  const close = (): void => {
    connection.exec("pragma wal_checkpoint(truncate)");
    connection.close();
  };
  return new LibsqlDialect({ database: { prepare: (text) => statements.memo(text), close } });
}
