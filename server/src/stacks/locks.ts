// A stack has one holder: a lock that Purlin took, or an update of the Pulumi CLI. A lock that has expired may be
// taken away, but until then it still works, so that a client rides out a server that was down.
import type { LockInfo, LockRequest, LockStatus } from "@purlin/state/service-api";
import { SERVER } from "../access/rights.js";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { Refusal } from "../refusal.js";
import { SECOND, toRfc3339 } from "../time.js";
import { endUpdate, UNLOCKED } from "./ending.js";
import { findUpdate } from "./history.js";
import { changeStack, findStack, holdStack, type Stack } from "./rows.js";

/** Renewals come often, to hear of a request to stop. Few of them need to be written. */
const RENEW_AFTER_SHARE = 0.2;

export function liveLock({ lock, lock_expires }: Stack): LockInfo | undefined {
  return lock !== null && lock_expires! > Date.now() ? (JSON.parse(lock) as LockInfo) : undefined;
}

export function lockLost(stack: Stack): Refusal {
  const message = `This run no longer holds stack ${stack.name}: it was cancelled, or was silent for too long.`;
  return new Refusal(409, message, { reason: "lock-lost" });
}

/** An update that runs under the lock keeps the steps that it saved. */
async function freeStack(call: Call, stack: Stack): Promise<void> {
  if (stack.active_update !== null) {
    await endUpdate(call, stack, await findUpdate(call, stack, stack.active_update), { status: "failed" });
  }
  await changeStack(call, stack, UNLOCKED);
}

export async function clearExpiredLock(call: Call, stack: Stack): Promise<void> {
  if (stack.lock === null || liveLock(stack)) return;
  const asServer = { ...call, caller: SERVER, address: "" };
  await audit(asServer, "lock.expire", stack.name, { holder: (JSON.parse(stack.lock) as LockInfo).actor });
  await freeStack(asServer, stack);
}

/** Holds a stack in order to change it: under the lock `lockId`, or else while nobody has one. */
export async function holdForChange(call: Call, name: string, lockId: string | undefined): Promise<Stack> {
  const stack = await holdStack(call, name);
  if (lockId === undefined) await requireFree(call, stack);
  else requireLock(stack, lockId);
  return stack;
}

/** No update may be running under it, since its journal counts on the state that it started from. */
export function requireLock(stack: Stack, lockId: string): void {
  if (stack.lock_id !== lockId) throw lockLost(stack);
  if (stack.active_update !== null) throw locked(stack, JSON.parse(stack.lock!) as LockInfo);
}

function locked(stack: Stack, lock: LockInfo): Refusal {
  const message = `Stack ${stack.name} is held by ${lock.actor}, for ${lock.operation}, since ${lock.since}.`;
  return new Refusal(409, message, { reason: "locked", lock });
}

export async function requireFree(call: Call, stack: Stack): Promise<void> {
  const lock = liveLock(stack);
  if (lock) throw locked(stack, lock);
  await clearExpiredLock(call, stack);
}

export async function setLock(call: Call, stack: Stack, id: string, request: LockRequest): Promise<void> {
  const { operation, owner, seconds } = request;
  const lock: LockInfo = { id, actor: call.caller.actor, operation, since: toRfc3339(Date.now()), owner };
  const times = { lock_seconds: seconds, lock_expires: Date.now() + seconds * SECOND };
  await changeStack(call, stack, { lock_id: id, lock: JSON.stringify(lock), ...times });
}

function statusOf(stack: Stack): LockStatus {
  return { revision: stack.revision, stopRequestedBy: stack.stop_requested_by ?? undefined };
}

export async function takeLock(call: Call, name: string, id: string, request: LockRequest): Promise<LockStatus> {
  const stack = await holdStack(call, name);
  if (stack.lock_id !== id) await requireFree(call, stack);
  await setLock(call, stack, id, request);
  return statusOf(stack);
}

export async function extendLock({ db }: Call, stack: Stack, id: string): Promise<void> {
  if (stack.lock_id !== id) throw lockLost(stack);
  const life = stack.lock_seconds! * SECOND;
  const expires = Date.now() + life;
  if (expires - stack.lock_expires! < life * RENEW_AFTER_SHARE) return;
  const extension = db.updateTable("stacks").set({ lock_expires: expires }).where("id", "=", stack.id);
  if (!(await extension.where("lock_id", "=", id).returning("id").executeTakeFirst())) throw lockLost(stack);
}

export async function renewLock(call: Call, name: string, id: string): Promise<LockStatus> {
  const stack = await findStack(call, name);
  await extendLock(call, stack, id);
  if (stack.stop_requested_by !== null) {
    const lock = JSON.stringify({ ...(JSON.parse(stack.lock!) as LockInfo), stopSeen: true });
    await call.db.updateTable("stacks").set({ lock }).where("id", "=", stack.id).where("lock_id", "=", id).execute();
  }
  return statusOf(stack);
}

export async function releaseLock(call: Call, name: string, id: string): Promise<void> {
  const stack = await holdStack(call, name);
  if (stack.lock_id !== id) return;
  const { actor } = JSON.parse(stack.lock!) as LockInfo;
  const isByForce = actor !== call.caller.actor || stack.active_update !== null;
  if (isByForce) await audit(call, "lock.remove", name, { holder: actor });
  await freeStack(call, stack);
}

export async function requestStop(call: Call, stack: Stack, id: string): Promise<void> {
  if (stack.lock_id !== id || stack.stop_requested_by !== null) return;
  await changeStack(call, stack, { stop_requested_by: call.caller.actor });
  await audit(call, "update.cancel", stack.name, { id: stack.active_update ?? undefined });
}
