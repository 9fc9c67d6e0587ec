import { errorCode } from "@purlin/support";
import { EMPTY_DEPLOYMENT } from "../checkpoint/deployment.js";
import { formatCheckpoint } from "../checkpoint/document.js";
import { encryptingWith } from "../checkpoint/sealing.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { checkpointKeys, createCheckpoint } from "./checkpoint-file.js";
import { readHistory, stateAt } from "./history.js";
import { loadStack } from "./load.js";
import type { CancelOutcome, LockedStack, LockOptions, StoredStack } from "./model.js";
import { stackNotFound } from "./not-found.js";
import type { StackPlace } from "./place.js";
import { readTags, writeTags } from "./tags.js";

/** Commands that only read do not load the code that writes. */
async function lock(place: StackPlace, options: LockOptions = {}): Promise<LockedStack> {
  return (await import("./locked-stack.js")).lockStack(place, options);
}

async function cancel(place: StackPlace, force: boolean): Promise<CancelOutcome[]> {
  const outcomes = await (await import("../locks/cancel.js")).cancelRuns(place, force);
  if (outcomes.some(({ action }) => action === "asked-to-stop")) return outcomes;
  try {
    // Taking the lock folds in what a dead run left, before a tool that knows no journals can take the stack.
    await (await lock(place, { operation: "cancel", allowDamaged: true })).release();
  } catch (error) {
    if (errorCode(error) !== "stack/locked") throw error;
  }
  return outcomes;
}

export function storedStack(place: StackPlace): StoredStack {
  const exists = async (): Promise<boolean> => (await checkpointKeys(place)).length > 0;
  return {
    ref: place.ref,
    exists,
    async requireExisting() {
      if (!(await exists())) throw await stackNotFound(place);
    },
    create(secretsProvider) {
      const document = { deployment: { ...EMPTY_DEPLOYMENT, secretsProvider }, checkpointFields: {} };
      const json = formatCheckpoint(place.ref.fullName, document, encryptingWith(secretsProvider, undefined));
      return createCheckpoint(place, json);
    },
    read: async () => new DeploymentState((await loadStack(place)).document.deployment),
    lock: (options) => lock(place, options),
    async isLocked() {
      const locks = await (await import("../locks/acquire.js")).findLocks(place);
      return locks.some(({ liveness }) => liveness !== "dead");
    },
    cancel: (options) => cancel(place, options?.force ?? false),
    history: (options) => readHistory(place, options?.pageSize, options?.page),
    stateAt: (version) => stateAt(place, version),
    hadKey: async (provider) => (await import("./rekey.js")).hadKey(place, provider),
    rekeyCopies: async (keyring, secrets) => (await import("./rekey.js")).rekeyCopies(place, keyring, secrets),
    tags: () => readTags(place),
    setTags: (tags) => writeTags(place, tags),
  };
}
