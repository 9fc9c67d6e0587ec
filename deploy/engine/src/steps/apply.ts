import { containsUnknown } from "@purlin/protocol/values";
import type { OperationKey, OperationType, ResourceState } from "@purlin/state/snapshot";
import type { Entry } from "../planner/graph.js";
import { UnknownOutcome } from "../providers/errors.js";
import type { Applied, Manager } from "../providers/manager.js";
import { restoreSecrets } from "../providers/secrets.js";
import { NotBegun } from "../run/control.js";
import type { Placement } from "../run/ledger.js";
import type { Run } from "../run/run.js";
import { showViews, withViews } from "../views/report.js";
import { dropUnknowns, withOutputs } from "./outputs.js";
import { PartialFailure } from "./execute.js";

export function timestamp(): string {
  return new Date().toISOString();
}

export async function applyCreate(run: Run, manager: Manager, next: ResourceState, place: Placement): Promise<Entry> {
  await run.hooks.before("BeforeCreate", { next });
  let made: Entry | undefined;
  const entry = await run.hooks.retrying("create", { next }, async () => {
    // A second create would orphan an object that exists but is not ready.
    if (made) made = await updateOnce(run, manager, made, next);
    else made = await withViews(run, { call: "create", state: next }, () => createOnce(run, manager, next, place));
    return requireReady(made);
  });
  if (next.custom) await run.hooks.after("AfterCreate", { next: entry.state });
  return entry;
}

export async function applyUpdate(run: Run, manager: Manager, old: Entry, next: ResourceState): Promise<Entry> {
  const subject = { old: old.state, next };
  await run.hooks.before("BeforeUpdate", subject);
  let current = old;
  const entry = await run.hooks.retrying("update", subject, async () => {
    current = await updateOnce(run, manager, current, next);
    return requireReady(current);
  });
  if (next.custom) await run.hooks.after("AfterUpdate", { ...subject, next: entry.state });
  return entry;
}

/** With no manager, the object is left alone. One that is deleted ahead of its replacement keeps its entry. */
export async function applyDelete(
  run: Run,
  manager: Manager | undefined,
  entry: Entry,
  keepEntry: boolean,
  onDeleted?: () => Promise<unknown>,
): Promise<void> {
  const old = entry.state;
  await run.hooks.before("BeforeDelete", { old });
  const deleteObject = (deleter: Manager): Promise<Entry> =>
    withViews(run, { call: "delete", state: old, old: entry }, () => deleter.delete(old).then(() => entry));
  const { ends } = manager
    ? await run.hooks.retrying("delete", { old }, () =>
        callJournalled(run, manager, "deleting", old, () => deleteObject(manager)),
      )
    : { ends: undefined };
  showViews(run, entry, "delete");
  await onDeleted?.();
  if (keepEntry) await run.ledger.edit(entry, { ...old, pendingReplacement: true }, ends);
  else await run.ledger.remove(entry, ends);
  await run.hooks.after("AfterDelete", { old });
}

/** The resource with what its provider returned. */
export function withResult(run: Run, state: ResourceState, applied: Applied): ResourceState {
  const { masker, tracer } = run.reporter;
  const unknown = run.options.dryRun
    ? []
    : Object.keys(applied.outputs).filter((key) => containsUnknown(applied.outputs[key]!));
  const outputs = unknown.length > 0 ? dropUnknowns(applied.outputs) : applied.outputs;
  const result = tracer.markResource({ ...withOutputs(state, outputs), id: applied.id ?? state.id });
  masker.learn(result.outputs);
  // These are stored as plain text, and a provider's reasons may quote a secret.
  const faults = (applied.initErrors ?? []).map((reason) => masker.mask(reason));
  if (unknown.length > 0) faults.push(`the provider left these outputs unknown: ${unknown.join(", ")}`);
  return {
    ...result,
    initErrors: faults.length > 0 ? faults : undefined,
    refreshBeforeUpdate: applied.refreshBeforeUpdate,
  };
}

async function createOnce(run: Run, manager: Manager, next: ResourceState, place: Placement): Promise<Entry> {
  const { result, ends } = await callJournalled(run, manager, "creating", next, () => manager.create(next));
  const now = timestamp();
  const state = withResult(run, { ...next, created: now, modified: now }, result);
  try {
    return await run.ledger.add(state, place, ends);
  } catch (error) {
    const message = `The resource was created with the ID "${state.id}" just before saving failed.`;
    run.reporter.warn("engine/unsaved-create", message, state.urn);
    throw error;
  }
}

function updateOnce(run: Run, manager: Manager, entry: Entry, goal: ResourceState): Promise<Entry> {
  const next = { ...goal, id: entry.state.id, created: entry.state.created };
  return withViews(run, { call: "update", state: next, old: entry }, () => updateAndSave(run, manager, entry, next));
}

async function updateAndSave(run: Run, manager: Manager, entry: Entry, next: ResourceState): Promise<Entry> {
  const old = entry.state;
  const { result, ends } = await callJournalled(run, manager, "updating", next, () => manager.update(old, next));
  const state = withResult(run, { ...next, modified: timestamp() }, { ...result, id: result.newId ?? old.id });
  // After a partial failure the old inputs stay, so that the next update sees the same difference.
  const inputs = result.initErrors ? restoreSecrets(old.inputs, state.inputs, true) : state.inputs;
  return run.ledger.add({ ...state, inputs }, { supersedes: entry }, ends);
}

function requireReady(entry: Entry): Entry {
  if (entry.state.initErrors) throw new PartialFailure(entry.state.initErrors);
  return entry;
}

/**
 * Records the intent before the call. If we crash during it, the object may exist with no ID in the state,
 * and this record is the only way for the next run to know. The caller ends the operation along with its result.
 */
async function callJournalled<T>(
  run: Run,
  manager: Manager,
  type: OperationType,
  state: ResourceState,
  call: () => Promise<T>,
): Promise<{ result: T; ends?: OperationKey }> {
  if (!manager.changesTheWorld || run.options.dryRun) return { result: await call() };
  const ends = await run.ledger.beginOperation(type, state);
  if (run.control.killed) throw new NotBegun();
  try {
    return { result: await call(), ends };
  } catch (error) {
    if (!(error instanceof UnknownOutcome)) await run.ledger.endOperation(ends);
    else if (type === "creating") run.reporter.warn("engine/pending-create", MAYBE_CREATED, state.urn);
    throw error;
  }
}

const MAYBE_CREATED = "The object may have been created. The next update will ask you to settle that first.";
