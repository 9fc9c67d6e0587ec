// Puts the config of the latest update back in the stack's file.
import { ciphertextsIn, holdsSecret, mapSecrets, type ConfigValue, type StackFile } from "@purlin/project";
import { isInLineage, isSameKey, predecessorsOf, reencryptAll, successorOf, unlockLineage } from "@purlin/state";
import type { HistoryEntry, SecretsProvider } from "@purlin/state";
import { isUserError } from "@purlin/support";
import { backUpFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";
import { providerAt } from "../workspace/stack-keys.js";

const RAN_WITH_CONFIG = ["update", "refresh", "destroy", "resource-import"];
const RAN_WITHOUT_CONFIG = ["import", "rename", "preview"];

type Convert = (ciphertext: string) => ConfigValue;

function underEarlierKey({ version }: HistoryEntry, cause?: unknown): UserError {
  return new UserError(`The secrets of update ${version} are under an earlier key of the stack, which did not open.`, {
    code: "secrets/other-key",
    fix: "Set PURLIN_PREVIOUS_PASSPHRASE to the passphrase of that time, or get access to its key service.",
    cause,
  });
}

/** The file is what is being mended, so the state's key counts, unless the stack has moved on to the file's. */
async function providerToKeep(
  session: StackSession,
  { secretsProvider: inFile }: StackFile,
): Promise<SecretsProvider | undefined> {
  const inState = (await session.read()).secretsProvider;
  if (!inFile || !inState || isSameKey(inFile, inState)) return inState ?? inFile;
  const next = successorOf(inState)?.provider;
  if (next && isSameKey(next, inFile)) return next;
  return isInLineage(inFile, inState) ? inState : ((await session.stored.latestKey(inFile, inState)) ?? inState);
}

/** Brings the update's secrets under the key that the stack has now. */
async function converterFor(session: StackSession, update: HistoryEntry, current: SecretsProvider): Promise<Convert> {
  const { keyring } = session.workspace;
  const then = await providerAt(session, update.version);
  // A change of key moves an entry and its state one after the other, so after one the state proves nothing.
  const wasNeverChanged = isSameKey(then, current) && predecessorsOf(current).size === 0;
  if (wasNeverChanged) return (secure) => ({ secure });
  const secrets = keyring.open(current);
  const crypter = await secrets.unlock();
  const lineage = await unlockLineage(secrets);
  const earlier = await keyring
    .open(then ?? current)
    .unlock()
    .catch((error: unknown) => Promise.reject(isUserError(error) ? underEarlierKey(update, error) : error));
  const renewed = await reencryptAll(
    crypter,
    [earlier, ...lineage.values()],
    ciphertextsIn(update.config?.values() ?? []),
  );
  return (ciphertext) => {
    const secure = renewed.get(ciphertext);
    if (secure === undefined) throw underEarlierKey(update);
    return { secure };
  };
}

/** A damaged or unknown entry ends the search, because an update before it may have had other config. */
async function latestUpdate({ stored, ref }: StackSession): Promise<HistoryEntry> {
  for (let page = 1; ; page++) {
    const [entry] = await stored.history({ pageSize: 1, page, mustBeWhole: true });
    if (!entry) {
      throw new UserError(`The stack ${ref.name} has no update to take config from.`, { code: "config/no-update" });
    }
    if (RAN_WITH_CONFIG.includes(entry.kind)) return entry;
    if (RAN_WITHOUT_CONFIG.includes(entry.kind)) continue;
    throw new UserError(
      `Version ${entry.version} of the history is of the unknown kind ${JSON.stringify(entry.kind)}.`,
      {
        code: "config/no-update",
        fix: "Upgrade Purlin, or restore that entry from a copy.",
      },
    );
  }
}

async function takeLatestConfig(session: StackSession, file: StackFile): Promise<void> {
  const latest = await latestUpdate(session);
  const config = latest.config ?? new Map<string, ConfigValue>();
  const provider = await providerToKeep(session, file);
  const hasSecrets = [...config.values()].some(holdsSecret);
  const convert = provider && hasSecrets ? await converterFor(session, latest, provider) : undefined;
  if (provider) file.setSecretsProvider(provider);
  for (const key of file.config.keys()) {
    if (!config.has(key)) file.remove(key);
  }
  for (const [key, value] of config) file.set(key, [], convert ? mapSecrets(value, convert) : value);
}

/** The stack keeps its key. Resolves with where the file before is kept, unless `force` is set. */
export function refreshConfig(session: StackSession, { force = false } = {}): Promise<string | undefined> {
  return session.editFile(async (file) => {
    await takeLatestConfig(session, file);
    return force ? undefined : backUpFile(file.path);
  });
}
