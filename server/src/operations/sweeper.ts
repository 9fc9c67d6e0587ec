// Ends what dead clients left, and drops what has no more use. Every replica runs it, and they do not clash.
import { sql } from "kysely";
import { SERVER } from "../access/rights.js";
import { inTransaction, type Call } from "../call.js";
import { clearExpiredLock } from "../stacks/locks.js";
import { holdStack } from "../stacks/rows.js";
import { DAY, SECOND } from "../time.js";

const INTERVAL = 15 * SECOND;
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

/** While the server or the database was down, no client could renew its lock, so each gets its full time again. */
export async function renewAllLocks({ db }: Pick<Call, "db">): Promise<void> {
  const lock_expires = sql<number>`cast(${Date.now()} as bigint) + lock_seconds * 1000`;
  await db.updateTable("stacks").set({ lock_expires }).where("lock_expires", "is not", null).execute();
}

/** Gives the function that stops it. */
export function startSweeper(
  services: Pick<Call, "db" | "keys">,
  report: (error: unknown) => void,
): () => Promise<void> {
  let wasDown = false;
  let running: Promise<void> | undefined;
  const round = async (): Promise<void> => {
    const isUp = await services.db
      .selectFrom("settings")
      .select("name")
      .execute()
      .then(Boolean, () => false);
    if (isUp && wasDown) await renewAllLocks(services);
    wasDown = !isUp;
    if (isUp) await sweep(services);
  };
  const timer = setInterval(() => {
    running ??= round()
      .catch(report)
      .finally(() => (running = undefined));
  }, INTERVAL);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
