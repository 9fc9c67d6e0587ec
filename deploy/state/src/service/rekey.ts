// A stack's earlier states on a service, and the keys that they are under.
import { isSameKey } from "@purlin/protocol/secrets-providers";
import { isUserError } from "@purlin/support";
import type { HistoryEntry, RekeyOutcome } from "../backend/model.js";
import type { Deployment } from "../checkpoint/deployment.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { reencryptConfig } from "../secrets/config.js";
import { unlockLineage } from "../secrets/lineage.js";
import type { Keyring, SecretsManager, SecretsProvider } from "../secrets/model.js";
import type { RevisionList, RewriteRevisionRequest } from "../service-api.js";
import type { Hold } from "./hold.js";
import type { ServicePlace } from "./place.js";
import { fetchHistory, findDeployment } from "./read.js";
import { toWireConfig, toWireDeployment } from "./wire.js";

async function underNewKey(
  deployment: Deployment,
  entry: HistoryEntry | undefined,
  keyring: Keyring,
  secrets: SecretsManager,
): Promise<RewriteRevisionRequest> {
  const own = await keyring.open(deployment.secretsProvider!).unlock({ mayAsk: false });
  const snapshot = await new DeploymentState(deployment).snapshot(keyring);
  const earlierKeys = [own, ...(await unlockLineage(secrets)).values()];
  const config = entry?.config && (await reencryptConfig(entry.config, await secrets.unlock(), earlierKeys));
  return {
    state: await toWireDeployment({ ...deployment, snapshot }, secrets),
    config: config && toWireConfig(config),
  };
}

export async function rekeyCopies(
  { place, lock }: Hold,
  keyring: Keyring,
  secrets: SecretsManager,
): Promise<RekeyOutcome> {
  const { client, path } = place;
  const history = new Map((await fetchHistory(place)).map((entry) => [entry.version, entry]));
  // Pulumi's API has no way to rewrite them.
  if (!place.isTeamServer) return { moved: 0, left: history.size > 0 ? [`${client.address}${path}/updates`] : [] };
  const left: string[] = [];
  let moved = 0;
  for (const { revision, version } of (await client.call<RevisionList>("GET", `${path}/revisions`)).revisions) {
    const route = `revisions/${revision}`;
    try {
      const deployment = await findDeployment(place, route);
      if (!deployment?.secretsProvider || isSameKey(deployment.secretsProvider, secrets.provider)) continue;
      const body = await underNewKey(deployment, history.get(version ?? 0), keyring, secrets);
      await client.call("PUT", `${path}/${route}`, { body, lock });
      moved++;
    } catch (error) {
      if (!isUserError(error) || error.code === "backend/unavailable" || error.code === "state/lock-lost") throw error;
      left.push(`${client.address}${path}/${route}`);
    }
  }
  return { moved, left };
}

/** Of two keys, the one that the history shows first is the earlier. */
export async function latestKey(
  place: ServicePlace,
  other: SecretsProvider,
  current: SecretsProvider,
): Promise<SecretsProvider | undefined> {
  let hasSeenCurrent = false;
  for (const { version } of (await fetchHistory(place)).reverse()) {
    const provider = (await findDeployment(place, `export/${version}`))?.secretsProvider;
    if (isSameKey(provider, other)) return hasSeenCurrent ? provider : current;
    hasSeenCurrent ||= isSameKey(provider, current);
  }
  return undefined;
}
