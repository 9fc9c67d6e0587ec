import { hasRole } from "../access/rights.js";
import { audit } from "../audit.js";
import { inTransaction, type Call } from "../call.js";
import { Refusal } from "../refusal.js";
import type { State } from "../state/model.js";
import { findUpdate } from "./history.js";
import { currentState, loadRevision, redactorFor } from "./revisions.js";
import { holdStack, type Stack } from "./rows.js";

/** The current state if it has neither. */
export interface WhichState {
  readonly version?: number;
  readonly revision?: number;
}

export interface StateAt {
  readonly state: State;
  readonly revision: number;
}

async function stateAt(call: Call, stack: Stack, which: WhichState): Promise<StateAt> {
  const update = which.version === undefined ? undefined : await findUpdate(call, stack, which.version);
  const revision = update ? update.revision : which.revision;
  if (typeof revision === "number") return { state: await loadRevision(call, stack, revision), revision };
  if (update && update.id !== stack.active_update) {
    throw new Refusal(404, `The state that update ${which.version} left was not kept.`);
  }
  return { state: await currentState(call, stack), revision: stack.revision };
}

async function redact(call: Call, stack: Stack, state: State): Promise<State> {
  return (await redactorFor(call, stack, state)).state(state);
}

/** For pages, which show no secret to anyone. Marked secrets are still ciphertext. */
export function viewState(outer: Call, name: string, which: WhichState = {}): Promise<State> {
  return inTransaction(outer, async (call) => {
    const stack = await holdStack(call, name);
    return redact(call, stack, (await stateAt(call, stack, which)).state);
  });
}

async function rememberExport({ db, caller }: Call, stack: Stack): Promise<void> {
  const seen = { revision: stack.revision, time: Date.now() };
  await db
    .insertInto("exports")
    .values({ stack_id: stack.id, token_id: caller.tokenId!, ...seen })
    .onConflict((conflict) => conflict.columns(["stack_id", "token_id"]).doUpdateSet(seen))
    .execute();
}

export function exportState(outer: Call, name: string, which: WhichState): Promise<StateAt> {
  return inTransaction(outer, async (call) => {
    const stack = await holdStack(call, name);
    const { state, revision } = await stateAt(call, stack, which);
    await audit(call, "stack.export", name, { version: which.version, revision });
    if (!hasRole(call.caller, "deployer", name)) return { state: await redact(call, stack, state), revision };
    if (revision === stack.revision) await rememberExport(call, stack);
    return { state, revision };
  });
}
