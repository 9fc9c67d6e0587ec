// The Pulumi CLI sends events that may hold copies of secrets in the clear.
import { isObject, type JsonObject } from "@purlin/support";
import type { Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import { mapJson, type Resource } from "../state/model.js";
import type { Redactor } from "../state/redactor.js";
import { describeUpdate } from "./history.js";
import { currentState, loadRevision, redactorFor } from "./revisions.js";
import type { Stack } from "./rows.js";

export const EVENTS_PER_PAGE = 2000;

export interface EngineEvent {
  readonly sequence: number;
  readonly summaryEvent?: { readonly resourceChanges?: Readonly<Record<string, number>> | null } | null;
  readonly [field: string]: unknown;
}

/** One that knows the secrets from before and after the update. Hold the stack first. */
export async function redactorOfUpdate(call: Call, stack: Stack, update: UpdateRow): Promise<Redactor> {
  const { revision } = update;
  const after = revision === null ? await currentState(call, stack) : await loadRevision(call, stack, revision);
  const before = await loadRevision(call, stack, revision === null ? stack.revision : Math.max(revision - 1, 0));
  return (await redactorFor(call, stack, after)).learnState(before).learnConfig(describeUpdate(update).config);
}

const isResource = (value: JsonObject): boolean =>
  typeof value.urn === "string" && ["id", "inputs", "outputs"].some((field) => field in value);

/** Events are stored as they come, so nothing is sure of their fields. */
function asResource(value: JsonObject): Resource {
  const id = typeof value.id === "string" ? value.id : undefined;
  return { ...value, id, urn: String(value.urn), type: typeof value.type === "string" ? value.type : "" };
}

export function redactEvent(event: EngineEvent, redactor: Redactor): EngineEvent {
  return mapJson(event, (value) => {
    if (!isObject(value)) return undefined;
    if (isResource(value)) return redactor.resource(asResource(value));
    if (typeof value.message === "string") return { ...value, message: redactor.message(value.message) };
    if (typeof value.error === "string") return { ...value, error: redactor.message(value.error) };
    return "config" in value || "before" in value ? redactor.properties(value) : undefined;
  }) as EngineEvent;
}

/** A page of those whose `sequence` is above `after`, in order. */
export function storedEvents(
  { db }: Call,
  updateId: string,
  after: number,
): Promise<{ sequence: number; event: string }[]> {
  return db
    .selectFrom("events")
    .select(["sequence", "event"])
    .where("update_id", "=", updateId)
    .where("sequence", ">", after)
    .orderBy("sequence")
    .limit(EVENTS_PER_PAGE)
    .execute();
}

/** Once an update has ended. Later the server may no longer know its secrets, as after a change of the stack's key. */
export async function maskStoredEvents(call: Call, stack: Stack, update: UpdateRow): Promise<void> {
  const redactor = await redactorOfUpdate(call, stack, update);
  if (!redactor.knowsSecrets) return;
  let page = await storedEvents(call, update.id, -1);
  while (page.length > 0) {
    for (const { sequence, event } of page) {
      const masked = JSON.stringify(redactEvent(JSON.parse(event) as EngineEvent, redactor));
      if (masked === event) continue;
      const change = call.db.updateTable("events").set({ event: masked });
      await change.where("update_id", "=", update.id).where("sequence", "=", sequence).execute();
    }
    page = await storedEvents(call, update.id, page.at(-1)!.sequence);
  }
}
