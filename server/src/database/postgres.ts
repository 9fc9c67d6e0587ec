import { PostgresDialect, type Dialect } from "kysely";
import { Pool, TypeOverrides, types } from "pg";
import { MINUTE, SECOND } from "../time.js";

export function postgresDialect(url: string): Dialect {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    types: parsers,
    application_name: "purlin-server",
    connectionTimeoutMillis: 10 * SECOND,
    keepAlive: true,
    // A replica that freezes must not hold a stack's row for good.
    idle_in_transaction_session_timeout: 2 * MINUTE,
  });
  // A connection that breaks fails its query, if it has one, and is replaced.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
