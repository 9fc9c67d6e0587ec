// Ends what dead clients left, and drops what has no more use. Every replica runs it, and they do not clash.
import { SERVER } from "../access/rights.js";
import { inTransaction, type Call } from "../call.js";
import { clearExpiredLock } from "../stacks/locks.js";
import { holdStack } from "../stacks/rows.js";
import { DAY, MINUTE, SECOND } from "../time.js";

const INTERVAL = 15 * SECOND;
/** After an outage of the server or the database, live clients get this long to renew their locks. */
const GRACE = 3 * MINUTE;
const PREVIEW_LIFE = 30 * DAY;

async function clearExpiredLocks(outer: Call): Promise<void> {
  const expired = await outer.db.selectFrom("stacks").select("id").where("lock_expires", "<", Date.now()).execute();
  for (const { id } of expired) {
    await inTransaction(outer, async (call) => clearExpiredLock(call, await holdStack(call, id, "id")));
  }
}

async function endAbandonedPreviews({ db }: Call): Promise<void> {
  const heldLocks = db.selectFrom("stacks").select("lock_id").where("lock_expires", ">", Date.now());
  await db
    .updateTable("updates")
    .set({ status: "failed", end_time: Date.now() })
    .where("status", "=", "running")
    .where("lease_expires", "<", Date.now())
    .where((row) => row.or([row("lock_id", "is", null), row("lock_id", "not in", heldLocks)]))
    .execute();
}

async function dropSpentRows({ db }: Call): Promise<void> {
  const yesterday = Date.now() - DAY;
  await db.deleteFrom("answers").where("time", "<", yesterday).execute();
  await db.deleteFrom("exports").where("time", "<", yesterday).execute();
  await db.deleteFrom("tokens").where("kind", "in", ["session", "ci"]).where("expires", "<", yesterday).execute();
  await db.deleteFrom("updates").where("status", "=", "not started").where("start_time", "<", yesterday).execute();
  await db
    .deleteFrom("updates")
    .where("dry_run", "=", 1)
    .where("start_time", "<", Date.now() - PREVIEW_LIFE)
    .execute();
}

export async function sweep(services: Pick<Call, "db" | "keys">): Promise<void> {
  const call = { db: services.db, keys: services.keys, caller: SERVER, address: "", publicUrl: "" };
  await clearExpiredLocks(call);
  await endAbandonedPreviews(call);
  await dropSpentRows(call);
}

/** Gives the function that stops it. */
export function startSweeper(
  services: Pick<Call, "db" | "keys">,
  report: (error: unknown) => void,
): () => Promise<void> {
  let upSince = Date.now();
  let running: Promise<void> | undefined;
  const round = async (): Promise<void> => {
    try {
      if (Date.now() - upSince > GRACE) await sweep(services);
      else await services.db.selectFrom("settings").select("name").execute();
    } catch (error) {
      upSince = Date.now();
      report(error);
    }
  };
  const timer = setInterval(() => {
    running ??= round().finally(() => (running = undefined));
  }, INTERVAL);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
