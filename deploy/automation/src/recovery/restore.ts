import { isDeepStrictEqual } from "node:util";
import { splitUrn, type Urn } from "@purlin/protocol/urn";
import type { StackRef } from "@purlin/state";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import { renameStackUrns } from "../stacks/edits/rename.js";
import type { StackSession } from "../workspace/index.js";
import { carryPendingOperations } from "./carry-operations.js";
import { replacementRecord } from "./record.js";

export interface RestoreEffect {
  /** In the earlier state only. They may no longer exist. */
  readonly added: readonly Urn[];
  /** In the current state only. They go on running, unmanaged. */
  readonly forgotten: readonly Urn[];
  readonly changed: readonly Urn[];
}

export interface RestoreOptions {
  readonly lockTimeoutMs?: number;
  /** Called before saving. It throws to leave the state as it is. */
  readonly confirm: (effect: RestoreEffect) => Promise<void>;
}

function byIdentity({ resources }: Snapshot): Map<string, ResourceState> {
  // A resource with another ID is another object, even under the same URN.
  return new Map(resources.map((resource) => [JSON.stringify([resource.urn, resource.id]), resource]));
}

function effectOf(current: Snapshot, earlier: Snapshot): RestoreEffect {
  const [now, then] = [byIdentity(current), byIdentity(earlier)];
  const urnsOf = (map: typeof now, test: (key: string) => boolean): Urn[] =>
    [...map].filter(([key]) => test(key)).map(([, { urn }]) => urn);
  return {
    added: urnsOf(then, (key) => !now.has(key)),
    forgotten: urnsOf(now, (key) => !then.has(key)),
    changed: urnsOf(now, (key) => then.has(key) && !isDeepStrictEqual(now.get(key), then.get(key))),
  };
}

/** The history outlives `stack rename`. */
function underCurrentName(snapshot: Snapshot, { name, project }: StackRef): Snapshot {
  const [first] = snapshot.resources;
  const then = first && splitUrn(first.urn);
  const isCurrent = !then || (then.stack === name && then.project === (project ?? then.project));
  return isCurrent ? snapshot : renameStackUrns(snapshot, name, project);
}

/** Brings back the state that an update left. No resource is touched. Resolves with the address of a backup. */
export async function restoreStack(session: StackSession, version: number, options: RestoreOptions): Promise<string> {
  const { keyring } = session.workspace;
  const earlier = await session.stored.stateAt(version);
  const lock = { operation: "stack restore", timeoutMs: options.lockTimeoutMs, allowDamaged: true };
  return session.withLock(lock, async (locked) => {
    // This comes first: the stack's key also opens the keys before it, which the earlier state may be under.
    const own = await session.stateSecrets(locked.state);
    const restored = underCurrentName(await earlier.snapshot(keyring), session.ref);
    const current = await locked.state.snapshot(keyring);
    const snapshot = carryPendingOperations(current, restored);
    await options.confirm(effectOf(current, snapshot));
    const secrets = own ?? (earlier.secretsProvider && keyring.open(earlier.secretsProvider));
    const record = await replacementRecord(session, `Restored version ${version}`);
    return locked.save(snapshot, { secrets, record });
  });
}
