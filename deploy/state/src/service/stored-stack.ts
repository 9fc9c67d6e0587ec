import { isDeepStrictEqual } from "node:util";
import { Limiter } from "@purlin/support";
import { stackExists } from "../backend/checkpoint-file.js";
import type { CancelOutcome, Migration, ServicePreview, StackState } from "../backend/model.js";
import type { StoredStack, UpdateIntent } from "../backend/model.js";
import { EMPTY_DEPLOYMENT } from "../checkpoint/deployment.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import type { SecretsProvider } from "../secrets/model.js";
import type { Hold } from "./hold.js";
import { endPreview, takeLease } from "./lease.js";
import { lockStack } from "./locked-stack.js";
import type { ServicePlace } from "./place.js";
import { deploymentAt, fetchDeployment, fetchHistory, fetchStack, findStack, isHeld } from "./read.js";
import { refusalOf } from "./refusal.js";
import { latestKey, rekeyCopies } from "./rekey.js";
import { cancelTeamLock } from "./team-lock.js";
import { cancelUpdate } from "./version-watch.js";
import { ownKey, toWireDeployment } from "./wire.js";

type Tags = Record<string, string>;

async function create(place: ServicePlace, secretsProvider?: SecretsProvider, migration?: Migration): Promise<void> {
  const { client, path, ref } = place;
  const state = await toWireDeployment({ ...EMPTY_DEPLOYMENT, secretsProvider, migration });
  try {
    await client.call("POST", path.slice(0, path.lastIndexOf("/")), { body: { stackName: ref.name, state } });
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal?.statusCode !== 409) throw error;
    // Only Purlin's server knows a repeat for what it is.
    const mayBeOwn = refusal.isRepeat && !place.isTeamServer && (await fetchDeployment(place));
    if (!mayBeOwn || mayBeOwn.snapshot.resources.length > 0) throw stackExists(place);
  }
}

async function read(place: ServicePlace): Promise<StackState> {
  const deployment = await fetchDeployment(place);
  const { pendingOperations } = deployment.snapshot;
  if (pendingOperations.length === 0) return new DeploymentState(deployment);
  // Asked after the state, and then the state again: the run may have ended well in between.
  if (!(await findStack(place))?.currentOperation) return new DeploymentState(await fetchDeployment(place));
  return new DeploymentState(deployment, []);
}

async function cancel(place: ServicePlace, force: boolean): Promise<CancelOutcome[]> {
  const info = await fetchStack(place);
  if (!place.isTeamServer) return cancelUpdate(place, info);
  return info.purlin?.lock ? [await cancelTeamLock(place, info.purlin.lock, force)] : [];
}

async function readTags(place: ServicePlace): Promise<Tags> {
  return { ...(await fetchStack(place)).tags };
}

async function changeTags(place: ServicePlace, change: (tags: Tags) => Tags): Promise<void> {
  const { client, path, isTeamServer } = place;
  for (;;) {
    const from = await readTags(place);
    const to = change({ ...from });
    if (isDeepStrictEqual(from, to)) return;
    try {
      if (isTeamServer) await client.call("POST", `${path}/tags`, { body: { from, to } });
      else await client.call("PATCH", `${path}/tags`, { body: to });
      return;
    } catch (error) {
      if (refusalOf(error)?.reason !== "changed") throw error;
    }
  }
}

async function beginPreview(place: ServicePlace, intent: UpdateIntent): Promise<ServicePreview> {
  const lease = await takeLease(place, intent);
  return { ...lease.run, finish: (outcome) => endPreview(place, lease, outcome) };
}

export function storedStack(place: ServicePlace): StoredStack {
  const tagChanges = new Limiter(1);
  let latestHold: Hold | undefined;
  return {
    ref: place.ref,
    ownKey: ownKey(place),
    link: place.consoleUrl && `${place.consoleUrl}/${place.ref.fullName}`,
    exists: async () => (await findStack(place)) !== undefined,
    requireExisting: async () => void (await fetchStack(place)),
    create: (secretsProvider, migration) => create(place, secretsProvider, migration),
    read: () => read(place),
    async lock(options = {}) {
      const locked = await lockStack(place, options);
      latestHold = locked.hold;
      return locked;
    },
    isLocked: async () => isHeld(await findStack(place)),
    cancel: (options) => cancel(place, options?.force ?? false),
    // A service renames in one step.
    finishRename: async () => false,
    history: (query) => fetchHistory(place, query),
    stateAt: async (version) => new DeploymentState(await deploymentAt(place, version)),
    latestKey: (other, current) => latestKey(place, other, current),
    rekeyCopies: (keyring, secrets) => rekeyCopies(latestHold!, keyring, secrets),
    tags: () => readTags(place),
    changeTags: (change) => tagChanges.run(() => changeTags(place, change)),
    beginPreview: (intent) => beginPreview(place, intent),
  };
}
