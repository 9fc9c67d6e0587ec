// States that replace a stack's own outside an update.
import { isDeepStrictEqual } from "node:util";
import type {
  AddHistoryRequest,
  RewriteRevisionRequest,
  StateWrite,
  WriteStatesResponse,
} from "@purlin/state/service-api";
import { requireRole } from "../access/rights.js";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { Refusal } from "../refusal.js";
import { resourcesOf, type State } from "../state/model.js";
import { pack } from "../state/packing.js";
import { refusePlainSecrets } from "../state/secret-marks.js";
import { MINUTE } from "../time.js";
import { addFinishedUpdate, recordOfNow } from "./history.js";
import { holdForChange } from "./locks.js";
import { addRevision, loadRevision, saveState } from "./revisions.js";
import { holdStack, parseStackName, type Stack } from "./rows.js";

const LONGEST_EDIT = 60 * MINUTE;

export interface ImportOptions {
  readonly lockId: string | undefined;
  /** The client says that it has just read the state, in order to change it. */
  readonly isEdit: boolean;
}

/**
 * The Pulumi CLI edits a state by an export and an import, and holds nothing between them. Someone who imports over
 * their own later update means to go back, so that passes.
 */
async function wouldUndoUnseenChange({ db, caller }: Call, stack: Stack, isEdit: boolean): Promise<boolean> {
  const forget = db.deleteFrom("exports").where("stack_id", "=", stack.id).where("token_id", "=", caller.tokenId!);
  const seen = await forget.returningAll().executeTakeFirst();
  if (!seen || seen.revision === stack.revision) return false;
  return isEdit || (stack.changed_by !== caller.tokenId && Date.now() - seen.time < LONGEST_EDIT);
}

/** A refusal that is given, not thrown, keeps the transaction: here, so that a second try passes. */
export async function importState(
  call: Call,
  name: string,
  state: State,
  { lockId, isEdit }: ImportOptions,
): Promise<{ updateId: string } | Refusal> {
  refusePlainSecrets(state);
  const stack = await holdForChange(call, name, lockId);
  if (lockId === undefined && (await wouldUndoUnseenChange(call, stack, isEdit))) {
    const message = `Stack ${name} has changed since you read it, and this would undo that. Check it, and run the command again.`;
    return new Refusal(409, message, { reason: "changed" });
  }
  await saveState(call, stack, state);
  await audit(call, "stack.import", name, { revision: stack.revision });
  return { updateId: await addFinishedUpdate(call, stack, recordOfNow("import")) };
}

export async function writeStates(call: Call, writes: readonly StateWrite[]): Promise<WriteStatesResponse> {
  const names = writes.map(({ stack }) => parseStackName(stack));
  for (const name of names) requireRole(call.caller, "deployer", name);
  refusePlainSecrets(writes);
  // In one order, or two such calls could wait for each other.
  for (const name of names.toSorted()) await holdStack(call, name);
  const previousRevisions: number[] = [];
  for (const { stack: name, lock, state, record } of writes) {
    const stack = await holdForChange(call, name, lock);
    previousRevisions.push(stack.revision);
    await saveState(call, stack, state);
    if (record) await addFinishedUpdate(call, stack, record);
    await audit(call, "stack.import", name, { revision: stack.revision });
  }
  return { previousRevisions };
}

export async function addHistory(call: Call, stack: Stack, { update, state }: AddHistoryRequest): Promise<void> {
  if (update.version <= stack.version) return;
  refusePlainSecrets(state);
  await addFinishedUpdate(call, stack, update, state ? await addRevision(call, stack, state) : null);
  await audit(call, "history.add", stack.name, { version: update.version });
}

function identitiesIn(state: State): string[][] {
  return resourcesOf(state).map(({ urn, id = "" }) => [urn, id]);
}

export async function rewriteRevision(
  call: Call,
  stack: Stack,
  revision: number,
  { state, config }: RewriteRevisionRequest,
): Promise<void> {
  const { db } = call;
  refusePlainSecrets(state);
  if (!isDeepStrictEqual(identitiesIn(state), identitiesIn(await loadRevision(call, stack, revision)))) {
    throw new Refusal(400, "An earlier state may be encrypted anew, but must keep its resources.");
  }
  const which = { stack_id: stack.id, revision };
  await db
    .updateTable("revisions")
    .set({ state: await pack(state) })
    .where((row) => row.and(which))
    .execute();
  if (config) {
    await db
      .updateTable("updates")
      .set({ config: JSON.stringify(config) })
      .where((row) => row.and(which))
      .execute();
  }
  await audit(call, "history.rewrite", stack.name, { revision });
}
