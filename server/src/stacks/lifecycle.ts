// Making, renaming, removing and restoring stacks.
import type { RenameExtras } from "@purlin/state/service-api";
import { requireRole } from "../access/rights.js";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { newId } from "../ids.js";
import { holdRecord } from "../keys/keys.js";
import { refuseEscapeFromPolicy } from "../policies.js";
import { Refusal } from "../refusal.js";
import type { State } from "../state/model.js";
import { pointKeyAt, renameInState } from "../state/rename.js";
import { refusePlainSecrets } from "../state/secret-marks.js";
import { UNLOCKED } from "./ending.js";
import { addFinishedUpdate, recordOfNow } from "./history.js";
import { holdForChange } from "./locks.js";
import { currentState, saveState } from "./revisions.js";
import { changeStack, parseStackName, type Stack, type Tags } from "./rows.js";

/** Whoever takes a name first holds the master key's record, so two cannot take the same. */
async function requireUnusedName({ db }: Call, name: string): Promise<void> {
  await holdRecord(db);
  if (!(await db.selectFrom("stacks").select("id").where("name", "=", name).executeTakeFirst())) return;
  // The Pulumi CLI looks for these words.
  throw new Refusal(409, `Stack ${name} already exists.`, { reason: "exists" });
}

export async function createStack(
  call: Call,
  name: string,
  { tags, state }: { readonly tags?: Tags | null; readonly state?: State | null },
): Promise<void> {
  requireRole(call.caller, "deployer", parseStackName(name));
  refusePlainSecrets(state);
  await requireUnusedName(call, name);
  const counters = { version: 0, revision: 0, last_revision: 0, resource_count: 0 };
  const key = await call.keys.newStackKey(call.db);
  const row = { id: newId(), name, key, former_names: "[]", tags: JSON.stringify(tags ?? {}), ...counters };
  const stack = await call.db.insertInto("stacks").values(row).returningAll().executeTakeFirstOrThrow();
  if (state) await saveState(call, stack as Stack, state);
  await audit(call, "stack.create", name);
}

export async function renameStack(
  call: Call,
  from: string,
  to: string,
  { lockId, given }: { readonly lockId?: string; readonly given?: RenameExtras },
): Promise<void> {
  requireRole(call.caller, "deployer", parseStackName(to));
  await refuseEscapeFromPolicy(call, from, to);
  refusePlainSecrets(given);
  await requireUnusedName(call, to);
  const stack = await holdForChange(call, from, lockId);
  const state = given?.state ?? renameInState(await currentState(call, stack), from, to);
  const formerNames = [...(JSON.parse(stack.former_names) as string[]), from];
  await changeStack(call, stack, { name: to, former_names: JSON.stringify(formerNames) });
  await saveState(call, stack, pointKeyAt(state, to, [from]));
  const record = given ? given.record : recordOfNow("rename");
  if (record) await addFinishedUpdate(call, stack, record);
  await audit(call, "stack.rename", from, { to });
  await audit(call, "stack.rename", to, { from });
}

export interface RemoveOptions {
  readonly lockId?: string;
  readonly force: boolean;
  /** Erases it for good, with the stacks that had its name before. */
  readonly purge: boolean;
}

export async function removeStack(call: Call, name: string, { lockId, force, purge }: RemoveOptions): Promise<void> {
  if (purge) requireRole(call.caller, "admin", name);
  const stack = await holdForChange(call, name, lockId);
  if (stack.resource_count > 0 && !force) {
    // The Pulumi CLI looks for exactly this text.
    throw new Refusal(400, "Bad Request: Stack still contains resources.", { reason: "not-empty" });
  }
  await audit(call, "stack.remove", name, { resources: stack.resource_count, purge });
  await changeStack(call, stack, { name: null, removed_name: name, removed_at: Date.now(), ...UNLOCKED });
  if (purge) await call.db.deleteFrom("stacks").where("removed_name", "=", name).execute();
}

/** Brings back the stack that was last removed under this name. */
export async function restoreStack(call: Call, name: string): Promise<void> {
  await requireUnusedName(call, name);
  const removed = call.db.selectFrom("stacks").selectAll().where("removed_name", "=", name);
  const stack = await removed.orderBy("removed_at", "desc").limit(1).executeTakeFirst();
  if (!stack) throw new Refusal(404, `No stack ${name} has been removed.`);
  await changeStack(call, stack, { name, removed_name: null, removed_at: null });
  await audit(call, "stack.restore", name);
}
