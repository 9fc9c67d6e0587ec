// An update is created, started, saved to under its lease, and completed. Each call may be repeated.
import type { CompleteUpdateExtras, WireRecord } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import { batchesOf } from "../database/values.js";
import { Refusal } from "../refusal.js";
import type { State } from "../state/model.js";
import { pack } from "../state/packing.js";
import type { JournalEntry } from "../state/replay.js";
import { refusePlainSecrets } from "../state/secret-marks.js";
import { SECOND, toSeconds } from "../time.js";
import { endUpdate, type EndStatus } from "./ending.js";
import { findUpdate, newUpdateRow } from "./history.js";
import { extendLock, lockLost, requestStop, requireFree, requireLock, setLock } from "./locks.js";
import { changeStack, findStack, holdStack, type Stack, type Tags } from "./rows.js";

/** The Pulumi CLI assumes this, whatever it is told. */
export const LEASE_SECONDS = 300;

export interface Lease {
  readonly token: string;
  readonly tokenExpiration: number;
}

export interface Started extends Lease {
  readonly version: number;
}

const leaseEnd = (): number => Date.now() + LEASE_SECONDS * SECOND;

function leaseFor({ keys }: Call, updateId: string): Lease {
  return { token: keys.sign("lease", updateId), tokenExpiration: toSeconds(leaseEnd()) };
}

async function changeUpdate({ db }: Call, update: UpdateRow, changes: Partial<UpdateRow>): Promise<void> {
  await db.updateTable("updates").set(changes).where("id", "=", update.id).execute();
  Object.assign(update, changes);
}

export async function createUpdate(
  call: Call,
  name: string,
  { dryRun, ...intent }: Omit<WireRecord, "result" | "startTime"> & { readonly dryRun: boolean },
): Promise<string> {
  const row = { ...newUpdateRow(call, await findStack(call, name), intent), dry_run: Number(dryRun) };
  await call.db.insertInto("updates").values(row).execute();
  return row.id;
}

async function takeStackFor(call: Call, stack: Stack, update: UpdateRow, lockId: string | undefined): Promise<void> {
  if (lockId === undefined) {
    await requireFree(call, stack);
    await setLock(call, stack, update.id, { operation: update.kind, seconds: LEASE_SECONDS });
  } else {
    requireLock(stack, lockId);
  }
  await changeStack(call, stack, { version: stack.version + 1, active_update: update.id, last_update: update.id });
  await changeUpdate(call, update, { version: stack.version, lock_id: stack.lock_id });
}

export async function startUpdate(
  call: Call,
  name: string,
  id: string,
  { lockId, tags }: { readonly lockId?: string; readonly tags?: Tags | null },
): Promise<Started> {
  const stack = await holdStack(call, name);
  const update = await findUpdate(call, stack, id);
  if (update.token_id !== call.caller.tokenId) throw new Refusal(403, "Only whoever created an update may start it.");
  if (update.status === "not started") {
    if (update.dry_run) await changeUpdate(call, update, { lease_expires: leaseEnd(), lock_id: lockId ?? null });
    else await takeStackFor(call, stack, update, lockId);
    await changeUpdate(call, update, { status: "running", start_time: Date.now() });
    if (tags && !update.dry_run) await changeStack(call, stack, { tags: JSON.stringify(tags) });
    const details = { id, kind: update.kind, version: update.version ?? undefined };
    await audit(call, update.dry_run ? "preview.start" : "update.start", name, details);
  }
  if (update.status !== "running") throw lockLost(stack);
  return { ...leaseFor(call, id), version: update.version ?? stack.version + 1 };
}

interface HeldUpdate {
  readonly stack: Stack;
  readonly update: UpdateRow;
}

/** The update is read again once its stack is held, since it may have ended during the wait. */
async function holdUpdate(call: Call, id: string): Promise<HeldUpdate> {
  const row = await call.db.selectFrom("updates").select("stack_id").where("id", "=", id).executeTakeFirst();
  if (!row) throw new Refusal(404, `There is no update ${id}.`);
  const stack = await holdStack(call, row.stack_id, "id");
  return { stack, update: await findUpdate(call, stack, id) };
}

/** Every call under the lease shows that the client lives, and so extends it. */
export async function holdRunning(call: Call, id: string): Promise<UpdateRow> {
  const { stack, update } = await holdUpdate(call, id);
  if (update.status !== "running") throw lockLost(stack);
  if (update.dry_run) await changeUpdate(call, update, { lease_expires: leaseEnd() });
  else await extendLock(call, stack, update.lock_id!);
  return update;
}

export async function renewLease(call: Call, id: string): Promise<Lease> {
  await holdRunning(call, id);
  return leaseFor(call, id);
}

async function holdForSaving(call: Call, id: string, saved: unknown): Promise<void> {
  refusePlainSecrets(saved);
  const update = await holdRunning(call, id);
  if (update.dry_run) throw new Refusal(400, "A preview cannot change the state.");
}

export async function saveCheckpoint(call: Call, id: string, state: State): Promise<void> {
  const packed = await pack(state);
  await holdForSaving(call, id, state);
  await call.db.deleteFrom("journal").where("update_id", "=", id).execute();
  await call.db
    .insertInto("checkpoints")
    .values({ update_id: id, state: packed })
    .onConflict((conflict) => conflict.column("update_id").doUpdateSet({ state: packed }))
    .execute();
}

export async function saveJournalEntries(call: Call, id: string, entries: readonly JournalEntry[]): Promise<void> {
  await holdForSaving(call, id, entries);
  for (const batch of batchesOf(entries)) {
    await call.db
      .insertInto("journal")
      .values(batch.map((entry) => ({ update_id: id, sequence: entry.sequenceID, entry: JSON.stringify(entry) })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function completeUpdate(
  call: Call,
  id: string,
  outcome: CompleteUpdateExtras & { readonly status: EndStatus },
): Promise<void> {
  refusePlainSecrets(outcome.state);
  const { stack, update } = await holdUpdate(call, id);
  // The status alone does not tell a repeat from an update that the server gave up on, which also failed.
  if (update.completed_by_client) return;
  if (update.status !== "running") throw lockLost(stack);
  await endUpdate(call, stack, update, outcome);
  await changeUpdate(call, update, { completed_by_client: 1 });
}

/** Purlin is asked to stop, and saves its work in flight. The Pulumi CLI cannot be asked, so its next save is refused. */
export async function cancelUpdate(call: Call, name: string, id: string): Promise<void> {
  const stack = await holdStack(call, name);
  const update = await findUpdate(call, stack, id);
  if (update.status === "cancelled") return;
  if (update.status !== "running") throw new Refusal(409, `No update is running on stack ${name}.`);
  if (!update.dry_run && stack.lock_id !== id) return requestStop(call, stack, stack.lock_id!);
  await audit(call, "update.cancel", name, { id });
  await endUpdate(call, stack, update, { status: "cancelled" });
}
