// Which key a stack is under. Its file and its state each name one, and the two are saved apart.
import { ciphertextsIn, holdsSecret, undecryptableAt, type StackFile } from "@purlin/project";
import { isMadeWith, isSameKey, overriddenUrl, providerUrl } from "@purlin/protocol/secrets-providers";
import { fingerprint, predecessorsOf, reencryptAll, successorOf, unlockLineage, withLineageOf } from "@purlin/state";
import type { Crypter, Keyring, SecretsManager, SecretsProvider, StoredStack } from "@purlin/state";
import { isUserError, type Env } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { adoptMergedSecrets } from "./merged-secrets.js";

export interface KeySources {
  readonly file: StackFile;
  /** The key that the state names. */
  readonly inState?: SecretsProvider;
  /** The key that a service keeps for the stack. No file names it. */
  readonly ownKey?: SecretsProvider;
  /** Asked only if the file and the state differ. */
  readonly stored?: Pick<StoredStack, "latestKey">;
}

export interface StackSecretsOptions extends KeySources {
  readonly keyring: Keyring;
  /** The provider that `stack init` was asked for. */
  readonly url?: string;
  readonly env: Env;
  /** Changes and saves the file as it now is, under its lock. */
  readonly edit: (change: (file: StackFile) => Promise<SecretsManager>) => Promise<SecretsManager>;
}

/** The file's key as in Pulumi, unless the stack has left that key behind. */
export async function currentProvider({
  file,
  inState,
  ownKey,
  stored,
}: KeySources): Promise<SecretsProvider | undefined> {
  const inFile = file.secretsProvider;
  if (!inState) return inFile ?? (file.secretsProviderUrl ? undefined : ownKey);
  const next = successorOf(inState)?.provider;
  if (!inFile) return next?.type === "service" ? next : inState;
  if (isSameKey(inFile, inState)) return withLineageOf(inFile, inState);
  if (next && isSameKey(inFile, next)) return withLineageOf(inFile, next);
  if (predecessorsOf(inState).has(fingerprint(inFile))) return inState;
  return (await stored?.latestKey(inFile, inState)) ?? inFile;
}

function firstSecret(file: StackFile): string | undefined {
  return [...file.config].find(([, value]) => holdsSecret(value))?.[0];
}

/** The key of the file's own secrets. */
async function unlockFile(file: StackFile, provider: SecretsProvider, keyring: Keyring): Promise<Crypter> {
  try {
    return await keyring.open(provider).unlock();
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    throw new UserError(`The secrets here are under a key that the stack no longer has. ${cause.problem}`, {
      code: "secrets/other-key",
      at: { file: file.path },
      fix: "Take the latest file from version control, or set PURLIN_PREVIOUS_PASSPHRASE to the earlier passphrase.",
      cause,
    });
  }
}

/** Encrypts the file's secrets with another key and names that one. `unnamed` is their key if the file names none. */
export async function moveFileTo(
  secrets: SecretsManager,
  file: StackFile,
  keyring: Keyring,
  unnamed: SecretsProvider | undefined,
): Promise<void> {
  const from = file.secretsProvider ?? unnamed;
  if (from && !isSameKey(from, secrets.provider) && firstSecret(file) !== undefined) {
    const crypter = await secrets.unlock();
    const earlier = await unlockFile(file, from, keyring);
    const lineage = await unlockLineage(secrets);
    const renewed = await reencryptAll(crypter, [earlier, ...lineage.values()], ciphertextsIn(file.config.values()));
    file.rewriteSecrets((ciphertext, at) => {
      const moved = renewed.get(ciphertext);
      if (moved === undefined) throw undecryptableAt(at);
      return moved;
    });
  }
  file.setSecretsProvider(secrets.provider);
}

function refuseOtherKey(file: StackFile, existing: SecretsProvider | undefined): void {
  const secretKey = firstSecret(file);
  const changeIt = "Keep that provider for now, and then move with `purlin stack change-secrets-provider`.";
  if (secretKey !== undefined) {
    const problem = existing ? `is encrypted by ${providerUrl(existing)}` : "is encrypted, but the file names no key";
    const restoreIt =
      "Restore `encryptionsalt` or `encryptedkey` from version control, or remove the value and set it again.";
    throw new UserError(`${secretKey} ${problem}.`, {
      code: "secrets/other-key",
      at: file.locate(secretKey),
      fix: existing ? changeIt : restoreIt,
    });
  }
  // The file may be from before the change, and ask for the very service that the stack was taken from.
  if (existing && predecessorsOf(existing).size > 0) {
    throw new UserError(`The file asks for another provider, but the stack was moved to ${providerUrl(existing)}.`, {
      code: "secrets/other-key",
      at: { file: file.path },
      fix: `Take the latest file from version control, or remove \`secretsprovider\`. ${changeIt}`,
    });
  }
}

/** The provider that a new key must come from, or nothing if the stack's own will do. */
function providerToMake(
  { file, url, env }: StackSecretsOptions,
  existing: SecretsProvider | undefined,
): string | undefined {
  const askedByFile = file.secretsProvider ? undefined : file.secretsProviderUrl;
  const asked = !url || url === "default" ? askedByFile : url;
  const named = asked ?? (existing?.type === "cloud" ? providerUrl(existing) : undefined);
  const wanted = named && overriddenUrl(named, env);
  if (existing && (!wanted || isMadeWith(existing, wanted))) return undefined;
  const isOverridden = existing !== undefined && wanted !== named;
  if (!isOverridden) refuseOtherKey(file, existing);
  return wanted ?? "passphrase";
}

/** Looks at the file again, because another command may have made the key meanwhile. */
function makeKey(options: StackSecretsOptions): Promise<SecretsManager> {
  const { keyring } = options;
  return options.edit(async (file) => {
    const existing = await currentProvider({ ...options, file });
    const url = providerToMake({ ...options, file }, existing);
    if (existing && url === undefined) return keyring.open(existing);
    const secrets = await keyring.create(url);
    await moveFileTo(secrets, file, keyring, existing);
    return secrets;
  });
}

/**
 * The key to encrypt with. A stack with none gets a new one, saved in its file.
 * A file from before a change of key is brought up to date in memory, so that nothing is saved under the old key.
 */
export async function stackSecrets(options: StackSecretsOptions): Promise<SecretsManager> {
  const { file, keyring } = options;
  const existing = await currentProvider(options);
  const current = existing && keyring.open(existing);
  const url = providerToMake(options, existing);
  const secrets = current && url === undefined ? current : await makeKey(options);
  const isFileBehind = !isSameKey(file.secretsProvider ?? existing, secrets.provider);
  if (isFileBehind) await moveFileTo(secrets, file, keyring, existing);
  else await adoptMergedSecrets(secrets, file);
  return secrets;
}
