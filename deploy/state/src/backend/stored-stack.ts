import { errorCode } from "@purlin/support";
import { EMPTY_DEPLOYMENT } from "../checkpoint/deployment.js";
import { formatCheckpoint } from "../checkpoint/document.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { hashOf } from "../journal/format.js";
import type { FoundLock } from "../locks/acquire.js";
import type { SecretsProvider } from "../secrets/model.js";
import type { PendingOperation } from "../snapshot/index.js";
import { checkpointKeys, createCheckpoint, fetchCheckpoint, prepareCheckpoint } from "./checkpoint-file.js";
import { readHistory, stateAt } from "./history.js";
import { loadStack } from "./load.js";
import type { CancelOutcome, LockedStack, LockOptions, Migration, StackRef, StackState, StoredStack } from "./model.js";
import { stackNotFound } from "./not-found.js";
import type { StackPlace } from "./place.js";
import { changeTags, readTags } from "./tags.js";
import { findParts, hidesStack, isCommitted, type PreparedPart } from "./transaction.js";

// Commands that only read do not load the code that writes.
async function lock(place: StackPlace, options: LockOptions = {}): Promise<LockedStack> {
  return (await import("./locked-stack.js")).lockStack(place, options);
}

async function liveLocks(place: StackPlace): Promise<FoundLock[]> {
  return (await import("../locks/acquire.js")).findLiveLocks(place);
}

async function clearAway(place: StackPlace): Promise<void> {
  return (await import("./settle.js")).settleUnlocked(place);
}

async function hasCheckpoint(place: StackPlace): Promise<boolean> {
  return (await checkpointKeys(place)).length > 0;
}

/** The part of an unfinished rename by which the stack's checkpoint does not count. */
async function hidingPart(place: StackPlace): Promise<PreparedPart | undefined> {
  for (const part of await findParts(place)) {
    if (!hidesStack(part, await isCommitted(place, part.transactionId))) continue;
    const file = await fetchCheckpoint(place);
    if (file && hashOf(file.bytes) === part.base) return part;
  }
  return undefined;
}

async function create(place: StackPlace, secretsProvider?: SecretsProvider, migration?: Migration): Promise<void> {
  if (await hidingPart(place)) await clearAway(place);
  const document = { deployment: { ...EMPTY_DEPLOYMENT, secretsProvider, migration }, checkpointFields: {} };
  const json = await formatCheckpoint(place.ref.fullName, document);
  await createCheckpoint(place, await prepareCheckpoint(place, json));
}

function describeOperation({ type, resource }: PendingOperation): string {
  return `${type} ${resource.urn}`;
}

async function read(place: StackPlace, isSecondLook = false): Promise<StackState> {
  const { document, earlierOperations } = await loadStack(place);
  const { deployment } = document;
  const { pendingOperations } = deployment.snapshot;
  if (pendingOperations.length === 0) return new DeploymentState(deployment);
  const locks = await liveLocks(place);
  // The run may have ended well just now.
  if (locks.length === 0) return isSecondLook ? new DeploymentState(deployment) : read(place, true);
  // Pulumi records the operations that it has in flight in the checkpoint, and Purlin in the journal.
  const isPulumiRunning = locks.some(({ owner }) => owner && !owner.purlin);
  const earlier = new Set(isPulumiRunning ? [] : earlierOperations.map(describeOperation));
  const interrupted = pendingOperations.filter((operation) => earlier.has(describeOperation(operation)));
  return new DeploymentState(deployment, interrupted);
}

async function cancel(place: StackPlace, force: boolean): Promise<CancelOutcome[]> {
  const outcomes = await (await import("../locks/cancel.js")).cancelRuns(place, force);
  if (outcomes.some(({ action }) => action === "asked-to-stop")) return outcomes;
  try {
    // Taking the lock folds in what a dead run left, before a tool that knows no journals can take the stack.
    await (await lock(place, { operation: "cancel", allowDamaged: true })).release();
  } catch (error) {
    // What it left may be a rename, after which this stack is gone.
    if (errorCode(error) !== "stack/locked" && errorCode(error) !== "stack/not-found") throw error;
  }
  return outcomes;
}

/** Once a rename has selected the new stack, running it again names that stack twice. */
async function finishArrival(place: StackPlace): Promise<boolean> {
  const arrival = (await findParts(place)).find(({ kind }) => kind === "renamed-from");
  if (!arrival || !(await isCommitted(place, arrival.transactionId))) return false;
  await clearAway(place);
  return true;
}

async function finishRename(place: StackPlace, to: StackRef, onCommit: () => Promise<void>): Promise<boolean> {
  if (to.fullName === place.ref.fullName) return finishArrival(place);
  const part = await hidingPart(place);
  const newName = part?.kind === "renamed-to" ? (await place.bucket.get(part.key))?.bytes.toString() : undefined;
  if (newName !== to.fullName) return false;
  await onCommit();
  await clearAway(place);
  return true;
}

export function storedStack(place: StackPlace): StoredStack {
  return {
    ref: place.ref,
    exists: async () => (await hasCheckpoint(place)) && !(await hidingPart(place)),
    async requireExisting() {
      // The old name of an unfinished rename passes, so that the rename can be run again. Reading it fails.
      if (!(await hasCheckpoint(place))) throw await stackNotFound(place);
    },
    create: (secretsProvider, migration) => create(place, secretsProvider, migration),
    read: () => read(place),
    lock: (options) => lock(place, options),
    isLocked: async () => (await liveLocks(place)).length > 0,
    cancel: (options) => cancel(place, options?.force ?? false),
    finishRename: (to, onCommit) => finishRename(place, to, onCommit),
    history: (query) => readHistory(place, query),
    stateAt: (version) => stateAt(place, version),
    latestKey: async (other, current) => (await import("./key-order.js")).latestKey(place, other, current),
    rekeyCopies: async (keyring, secrets) => (await import("./rekey.js")).rekeyCopies(place, keyring, secrets),
    tags: () => readTags(place),
    changeTags: (change) => changeTags(place, change),
  };
}
