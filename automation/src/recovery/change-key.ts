import { decryptAt, holdsSecret } from "@purlin/state/config";
import { isPassphraseUrl, withSuccessor, type NewKeyOptions } from "@purlin/state/secrets";
import { passphraseIsSet } from "@purlin/state/secrets/passphrase";
import type { StackSession } from "../workspace/index.js";

export interface ChangeKeyOptions {
  readonly lockTimeoutMs?: number;
  /** Called when a new passphrase is needed. If it gives none, the user is asked. */
  readonly newPassphrase?: () => Promise<string | undefined>;
}

/**
 * Encrypts config and state with a new key. The two are saved apart, so the stack file is the point of commit:
 * before and after it is written, the key that it names opens both.
 */
export function changeSecretsProvider(
  session: StackSession,
  url: string,
  options: ChangeKeyOptions = {},
): Promise<void> {
  const { keyring, env } = session.workspace;
  const lock = { operation: "stack change-secrets-provider", timeoutMs: options.lockTimeoutMs };
  return session.withLock(lock, async (locked) => {
    const file = await session.openFile();
    const named = file.secretsProvider ?? locked.state.secretsProvider;
    const hasSecretConfig = [...file.config.values()].some(holdsSecret);
    const current = named || hasSecretConfig ? await session.secrets(file, locked.state) : undefined;
    const crypter = await current?.unlock();
    const snapshot = await locked.state.snapshot(keyring);

    // The variables hold the old passphrase, unless the old key is of another kind.
    const usesVariables = named?.type !== "passphrase" && passphraseIsSet(env);
    const asksPassphrase = isPassphraseUrl(url) && !usesVariables;
    const keyOptions: NewKeyOptions = asksPassphrase ? { rotate: { passphrase: await options.newPassphrase?.() } } : {};
    const next = await keyring.create(url, keyOptions);
    const nextCrypter = await next.unlock();
    file.rewriteSecrets((ciphertext, at) => nextCrypter.encrypt(decryptAt(crypter!, ciphertext, () => at)));
    file.setSecretsProvider(next.provider);

    if (current) await locked.save(snapshot, { secrets: await withSuccessor(current, next) });
    await file.save();
    await locked.save(snapshot, { secrets: next });
  });
}
