// Every state that a stack has had.
import type { RevisionList } from "@purlin/state/service-api";
import type { Call } from "../call.js";
import type { UpdateRow } from "../database/tables.js";
import { Refusal } from "../refusal.js";
import { EMPTY_STATE, resourcesOf, type State } from "../state/model.js";
import { pack, unpack } from "../state/packing.js";
import { Redactor } from "../state/redactor.js";
import { pointKeyAt } from "../state/rename.js";
import { replay, type JournalEntry } from "../state/replay.js";
import { configsOf } from "./history.js";
import { indexResources } from "./resource-index.js";
import { changeStack, type Stack } from "./rows.js";

export async function loadRevision({ db }: Call, stack: Stack, revision: number): Promise<State> {
  if (revision === 0) return EMPTY_STATE;
  const query = db.selectFrom("revisions").select("state").where("stack_id", "=", stack.id);
  const row = await query.where("revision", "=", revision).executeTakeFirst();
  if (!row) throw new Refusal(404, `Stack ${stack.name} has no revision ${revision}.`);
  const state = await unpack(row.state);
  return revision === stack.revision
    ? state
    : pointKeyAt(state, stack.name, JSON.parse(stack.former_names) as string[]);
}

/** What a running update has made of the state so far. Nothing, if it has saved nothing. Hold the stack first. */
async function stateOfUpdate(call: Call, stack: Stack, updateId: UpdateRow["id"]): Promise<State | undefined> {
  const { db } = call;
  const checkpoint = await db
    .selectFrom("checkpoints")
    .selectAll()
    .where("update_id", "=", updateId)
    .executeTakeFirst();
  const rows = await db
    .selectFrom("journal")
    .select("entry")
    .where("update_id", "=", updateId)
    .orderBy("sequence")
    .execute();
  if (!checkpoint && rows.length === 0) return undefined;
  const base = checkpoint ? await unpack(checkpoint.state) : await loadRevision(call, stack, stack.revision);
  const entries = rows.map(({ entry }) => JSON.parse(entry) as JournalEntry);
  return replay(base, entries, new Date());
}

/** With the steps of a running update. Hold the stack first. */
export async function currentState(call: Call, stack: Stack): Promise<State> {
  const running = stack.active_update === null ? undefined : await stateOfUpdate(call, stack, stack.active_update);
  return running ?? loadRevision(call, stack, stack.revision);
}

/** One that knows the secrets of `state`, and of every config that the stack has had: a copy can outlast its source. */
export async function redactorFor(call: Call, stack: Stack, state: State): Promise<Redactor> {
  const redactor = new Redactor(await call.keys.stackKey(call.db, stack));
  for (const config of await configsOf(call, stack)) redactor.learnConfig(config);
  return redactor.learnState(state);
}

/** Stores a state without making it the current one. */
export async function addRevision(call: Call, stack: Stack, state: State): Promise<number> {
  const revision = stack.last_revision + 1;
  const row = { stack_id: stack.id, revision, state: await pack(state) };
  await call.db.insertInto("revisions").values(row).execute();
  await changeStack(call, stack, { last_revision: revision });
  return revision;
}

/** The one way that a stack's state changes. `tokenId` is the writer's. */
export async function saveState(call: Call, stack: Stack, state: State, tokenId = call.caller.tokenId): Promise<void> {
  const revision = await addRevision(call, stack, state);
  await changeStack(call, stack, { revision, resource_count: resourcesOf(state).length, changed_by: tokenId ?? null });
  const redactor = await redactorFor(call, stack, state);
  await indexResources(call.db, stack, resourcesOf(state), redactor);
}

export async function listRevisions({ db }: Call, stack: Stack): Promise<RevisionList> {
  const stored = await db
    .selectFrom("revisions")
    .select("revision")
    .where("stack_id", "=", stack.id)
    .orderBy("revision")
    .execute();
  const updates = await db
    .selectFrom("updates")
    .select(["revision", "version"])
    .where("stack_id", "=", stack.id)
    .execute();
  const versions = new Map(updates.map(({ revision, version }) => [revision, version]));
  return { revisions: stored.map(({ revision }) => ({ revision, version: versions.get(revision) ?? undefined })) };
}
