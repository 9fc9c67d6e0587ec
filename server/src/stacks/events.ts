// The engine's events, in Pulumi's JSON. They are shown to readers, so no secret leaves with them.
import { isObject, type JsonObject } from "@purlin/support";
import { inTransaction, type Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import { batchesOf } from "../database/values.js";
import { mapJson, type Resource } from "../state/model.js";
import type { Redactor } from "../state/redactor.js";
import { blankSecrets } from "../state/secret-marks.js";
import { describeUpdate } from "./history.js";
import { currentState, loadRevision, redactorFor } from "./revisions.js";
import { holdStack, type Stack } from "./rows.js";
import { holdRunning } from "./updates.js";

export const EVENTS_PER_PAGE = 2000;

export interface EngineEvent {
  readonly sequence: number;
  readonly summaryEvent?: { readonly resourceChanges?: Readonly<Record<string, number>> | null } | null;
  readonly [field: string]: unknown;
}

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

/** One that knows the secrets from before and after the update. */
function redactorOfUpdate(outer: Call, name: string, update: UpdateRow): Promise<Redactor> {
  return inTransaction(outer, async (call) => {
    const stack = await holdStack(call, name);
    const { revision } = update;
    const after = revision === null ? await currentState(call, stack) : await loadRevision(call, stack, revision);
    const before = await loadRevision(call, stack, revision === null ? stack.revision : Math.max(revision - 1, 0));
    return (await redactorFor(call, stack, after)).learnState(before).learnConfig(describeUpdate(update).config);
  });
}

const isResource = (value: JsonObject): boolean =>
  typeof value.urn === "string" && ["id", "inputs", "outputs"].some((field) => field in value);

/** Events are stored as they come, so nothing is sure of their fields. */
function asResource(value: JsonObject): Resource {
  const id = typeof value.id === "string" ? value.id : undefined;
  return { ...value, id, urn: String(value.urn), type: typeof value.type === "string" ? value.type : "" };
}

function redactEvent(event: EngineEvent, redactor: Redactor): EngineEvent {
  return mapJson(event, (value) => {
    if (!isObject(value)) return undefined;
    if (isResource(value)) return redactor.resource(asResource(value));
    if (typeof value.message === "string") return { ...value, message: redactor.message(value.message) };
    if (typeof value.error === "string") return { ...value, error: redactor.message(value.error) };
    return "config" in value || "before" in value ? redactor.properties(value) : undefined;
  }) as EngineEvent;
}

/** A page of those whose `sequence` is above `after`, in order. Batches arrive in any order, so a gap may yet be filled. */
export async function listEvents(call: Call, stack: Stack, update: UpdateRow, after = -1): Promise<EngineEvent[]> {
  const rows = await call.db
    .selectFrom("events")
    .select("event")
    .where("update_id", "=", update.id)
    .where("sequence", ">", after)
    .orderBy("sequence")
    .limit(EVENTS_PER_PAGE)
    .execute();
  if (rows.length === 0) return [];
  const redactor = await redactorOfUpdate(call, stack.name, update);
  return rows.map(({ event }) => redactEvent(JSON.parse(event) as EngineEvent, redactor));
}
