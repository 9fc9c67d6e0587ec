// The end of an update, whether its client said so, died or was cancelled.
import type { CompleteUpdateExtras } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import type { State } from "../state/model.js";
import { maskStoredEvents } from "./event-masking.js";
import { currentState, saveState } from "./revisions.js";
import { changeStack, type Stack } from "./rows.js";

export type EndStatus = "succeeded" | "failed" | "cancelled";

export const UNLOCKED = { lock_id: null, lock: null, lock_seconds: null, lock_expires: null, stop_requested_by: null };

/** An update that saved nothing gets a revision too, since a change of key finds an update's config by its revision. */
async function foldJournal(call: Call, stack: Stack, update: UpdateRow, final: State | undefined): Promise<void> {
  await saveState(call, stack, final ?? (await currentState(call, stack)), update.token_id);
  await call.db.deleteFrom("journal").where("update_id", "=", update.id).execute();
  await call.db.deleteFrom("checkpoints").where("update_id", "=", update.id).execute();
  // A lock that Purlin took before the update outlasts it.
  await changeStack(call, stack, { active_update: null, ...(stack.lock_id === update.id && UNLOCKED) });
}

/** Hold the stack first. */
export async function endUpdate(
  call: Call,
  stack: Stack,
  update: UpdateRow,
  { status, state, resourceChanges }: CompleteUpdateExtras & { readonly status: EndStatus },
): Promise<void> {
  if (!update.dry_run) await foldJournal(call, stack, update, state);
  const ending = { status, end_time: Date.now(), revision: update.dry_run ? null : stack.revision };
  const counts = resourceChanges && { resource_changes: JSON.stringify(resourceChanges) };
  await call.db
    .updateTable("updates")
    .set({ ...ending, ...counts })
    .where("id", "=", update.id)
    .execute();
  await maskStoredEvents(call, stack, { ...update, ...ending });
  if (!update.dry_run) await audit(call, "update.end", stack.name, { id: update.id, version: update.version, status });
}
