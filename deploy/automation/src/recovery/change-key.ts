import { holdsSecret, type StackFile } from "@purlin/project";
import { overriddenUrl } from "@purlin/protocol/secrets-providers";
import { isPassphraseUrl, isSameKey, passphraseIsSet, predecessorsOf, succeeding, withSuccessor } from "@purlin/state";
import type { LockedStack, RekeyOutcome, SecretsManager } from "@purlin/state";
import { moveFileTo } from "../config/stack-secrets.js";
import type { StackSession } from "../workspace/index.js";
import { currentProvider, ownKeyFor } from "../workspace/stack-keys.js";

export interface ChangeKeyOptions {
  readonly lockTimeoutMs?: number;
  /** Called when a new passphrase is needed. If it gives none, the user is asked. */
  readonly newPassphrase?: () => Promise<string | undefined>;
}

/** The stack's key, and then any other that its state or its file is under. */
async function unlockKeysInUse(
  session: StackSession,
  { state }: LockedStack,
  file: StackFile,
  newPassphrase: string | undefined,
): Promise<SecretsManager[]> {
  const { keyring } = session.workspace;
  const current = await currentProvider(session, file, state);
  // This says what is wrong with a file that has secrets and no key.
  if (!current) return [...file.config.values()].some(holdsSecret) ? [await session.secrets(file, state)] : [];
  // A run that was interrupted may have put the new passphrase in force already.
  const options = { alsoTry: newPassphrase };
  const inUse = [keyring.open(current)];
  await inUse[0]!.unlock(options);
  for (const provider of [state.secretsProvider, file.secretsProvider]) {
    if (!provider || isSameKey(provider, current)) continue;
    const other = keyring.open(provider);
    // If it guards a secret and cannot be had, reading that secret says so.
    const crypter = await other.unlock({ ...options, mayAsk: false }).catch(() => undefined);
    if (crypter) inUse.push(other);
  }
  return inUse;
}

/**
 * Config and state are saved apart, so the stack file is the point of commit: before and after it is written,
 * the key that it names opens both.
 */
async function moveStack(
  session: StackSession,
  locked: LockedStack,
  current: SecretsManager | undefined,
  next: SecretsManager,
): Promise<RekeyOutcome> {
  const { keyring } = session.workspace;
  const snapshot = await locked.state.snapshot(keyring);
  const moveFile = (file: StackFile): Promise<void> => moveFileTo(next, file, keyring, current?.provider);
  // A secret that cannot be read stops the change before anything is written.
  await moveFile(await session.openFile());
  if (current) await locked.save(snapshot, { secrets: await withSuccessor(current, next) });
  // The file is read afresh under its lock, so a secret that was set meanwhile moves too.
  await session.editFile(moveFile);
  await locked.save(snapshot, { secrets: next });
  return session.stored.rekeyCopies(keyring, next);
}

/** For a second run of a change to the passphrase in the variables, which by then looks like a change from it. */
async function finishChange(session: StackSession, current: SecretsManager): Promise<RekeyOutcome | undefined> {
  if (predecessorsOf(current.provider).size === 0) return undefined;
  const outcome = await session.stored.rekeyCopies(session.workspace.keyring, current);
  return outcome.moved > 0 ? outcome : undefined;
}

/** Encrypts config, state, history and backups with a new key. It can be interrupted anywhere and run again. */
export function changeSecretsProvider(
  session: StackSession,
  provider: string,
  options: ChangeKeyOptions = {},
): Promise<RekeyOutcome> {
  const { keyring, env, context } = session.workspace;
  const ownKey = ownKeyFor(session, provider);
  const url = overriddenUrl(provider, env);
  const lock = { operation: "stack change-secrets-provider", timeoutMs: options.lockTimeoutMs };
  return session.withLock(lock, async (locked) => {
    const file = await session.openFile();
    // The variables hold the old passphrase, unless the old key is of another kind.
    const oldKind = (locked.state.secretsProvider ?? file.secretsProvider)?.type;
    const usesVariables = oldKind !== "passphrase" && passphraseIsSet(env);
    const needsPassphrase = !ownKey && isPassphraseUrl(url) && !usesVariables;
    const passphrase = needsPassphrase ? await options.newPassphrase?.() : undefined;

    const inUse = await unlockKeysInUse(session, locked, file, passphrase);
    const [current] = inUse;
    if (current && needsPassphrase && passphrase === undefined && !context.promptSecret) {
      const outcome = await finishChange(session, current);
      if (outcome) return outcome;
    }
    const keyOptions = needsPassphrase ? { rotate: { passphrase } } : {};
    const created = ownKey ? keyring.open(ownKey) : await keyring.create(url, keyOptions);
    return moveStack(session, locked, current, await succeeding(inUse, created));
  });
}
