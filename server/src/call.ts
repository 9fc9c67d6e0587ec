import type { Caller } from "./access/rights.js";
import type { Database } from "./database/tables.js";
import type { Keys } from "./keys/keys.js";

/** All that the work for one request may use. */
export interface Call {
  /** A transaction, unless the request only reads. */
  readonly db: Database;
  readonly keys: Keys;
  readonly caller: Caller;
  /** The caller's IP address. */
  readonly address: string;
  /** The address that people use, with no slash at its end. */
  readonly publicUrl: string;
}

/** Joins the transaction that the call is in, if there is one. */
export function inTransaction<Result>(call: Call, work: (call: Call) => Promise<Result>): Promise<Result> {
  if (call.db.isTransaction) return work(call);
  return call.db.transaction().execute((db) => work({ ...call, db }));
}
