// The engine's events, in Pulumi's JSON. They are shown to readers, so no secret leaves with them.
import { inTransaction, type Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import { batchesOf } from "../database/values.js";
import { blankSecrets } from "../state/secret-marks.js";
import { redactEvent, redactorOfUpdate, storedEvents, type EngineEvent } from "./event-masking.js";
import { holdStack, type Stack } from "./rows.js";
import { holdRunning } from "./updates.js";

export { EVENTS_PER_PAGE, type EngineEvent } from "./event-masking.js";

export async function saveEvents(call: Call, updateId: string, events: readonly EngineEvent[]): Promise<void> {
  const { db } = call;
  await holdRunning(call, updateId);
  for (const batch of batchesOf(events)) {
    const rows = batch.map((it) => ({
      update_id: updateId,
      sequence: it.sequence,
      event: JSON.stringify(blankSecrets(it)),
    }));
    await db
      .insertInto("events")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const counts = events.findLast((event) => event.summaryEvent)?.summaryEvent?.resourceChanges;
  if (!counts) return;
  await db
    .updateTable("updates")
    .set({ resource_changes: JSON.stringify(counts) })
    .where("id", "=", updateId)
    .execute();
}

/** A page of those whose `sequence` is above `after`, in order. Batches arrive in any order, so a gap may yet be filled. */
export async function listEvents(outer: Call, stack: Stack, update: UpdateRow, after = -1): Promise<EngineEvent[]> {
  const rows = await storedEvents(outer, update.id, after);
  if (rows.length === 0) return [];
  const redactor = await inTransaction(outer, async (call) => {
    return redactorOfUpdate(call, await holdStack(call, stack.name), update);
  });
  return rows.map(({ event }) => redactEvent(JSON.parse(event) as EngineEvent, redactor));
}
